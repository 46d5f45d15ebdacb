#!/usr/bin/python3
"""Paints the pictures under sets/pictures from noise and arithmetic. Needs python3-numpy and python3-pil."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Callable

import numpy as np
from PIL import Image, ImageColor

Field = np.ndarray[Any, Any]

WIDTH, HEIGHT = 1920, 1080
# One unit is the picture's height; y runs down.
X, Y = np.meshgrid(np.arange(WIDTH, dtype=np.float32) / HEIGHT, np.arange(HEIGHT, dtype=np.float32) / HEIGHT)


def noise(x: Field, y: Field, seed: int) -> Field:
    """Gradient noise, about -0.7 to 0.7."""
    angles = np.random.default_rng(seed).uniform(0, 2 * np.pi, 65536).astype(np.float32)
    cosines, sines = np.cos(angles), np.sin(angles)
    left, top = np.floor(x), np.floor(y)
    dx, dy = x - left, y - top
    column, row = left.astype(np.int32), top.astype(np.int32)

    def corner(i: int, j: int) -> Field:
        at = ((row + j) & 255) * 256 + ((column + i) & 255)
        return np.asarray(cosines[at] * (dx - i) + sines[at] * (dy - j))

    u, v = (t * t * t * (t * (t * 6 - 15) + 10) for t in (dx, dy))
    return mix(mix(corner(0, 0), corner(1, 0), u), mix(corner(0, 1), corner(1, 1), u), v)


def fbm(x: Field, y: Field, seed: int, octaves: int = 7, gain: float = 0.5, ridged: bool = False) -> Field:
    total: Field = np.zeros_like(x + y)
    for octave in range(octaves):
        layer = noise(x, y, seed + octave)
        total += gain**octave * (0.5 - 2 * np.abs(layer) if ridged else layer)
        x, y = 1.7 * x - 1.1 * y + 5.2, 1.1 * x + 1.7 * y + 1.3
    return np.asarray(total)


def mix(a: Any, b: Any, amount: Any) -> Field:
    return np.asarray(a + (b - a) * amount)


def step(low: float, high: float, value: Field) -> Field:
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def rgb(color: str) -> Field:
    return np.asarray(np.array(ImageColor.getrgb(color), np.float32) / 255)


def ramp(value: Field, colors: str) -> Field:
    """Maps 0 to 1 onto evenly spaced colours."""
    stops = np.array([rgb(color) for color in colors.split()])
    return np.stack([np.interp(value, np.linspace(0, 1, len(stops)), stops[:, c]) for c in range(3)], -1)


def over(picture: Field, paint: Field, mask: Field) -> Field:
    return mix(picture, paint, mask[..., None])


def glow(mask: Field, color: str) -> Field:
    return np.asarray(mask[..., None] * rgb(color))


def stars(seed: int, count: int) -> Field:
    random = np.random.default_rng(seed)
    sky = np.zeros((HEIGHT + 80, WIDTH + 80, 3), np.float32)
    dx, dy = np.meshgrid(np.arange(-40, 40), np.arange(-40, 40))
    for _ in range(count):
        power = min(0.12 * (1 + random.pareto(1.3)), 9)
        spread = (dx**2 + dy**2) / (0.6 + 0.5 * power)
        shine = power * (np.exp(-spread) + 0.02 / (1 + spread / 6) ** 1.5) * step(40, 20, np.hypot(dx, dy))
        x, y = random.integers(WIDTH), random.integers(HEIGHT)
        sky[y:y + 80, x:x + 80] += shine[..., None] * mix(rgb("#ffd9b0"), rgb("#b8d4ff"), random.random())
    return sky[40:-40, 40:-40]


def nebula(seed: int, gas: str, rim: str) -> Field:
    warp_x, warp_y = fbm(X * 1.6, Y * 1.6, seed, 6), fbm(X * 1.6, Y * 1.6, seed + 20, 6)
    x, y = X + 0.28 * warp_x, Y + 0.28 * warp_y
    body = 0.52 + 0.62 * fbm(x * 1.5, y * 1.5, seed + 40, 8, 0.56) - 0.3 * ((X - 0.9) ** 2 / 2 + (Y - 0.5) ** 2)
    threads = step(0.1, 0.9, fbm(x * 2.4, y * 2.4, seed + 60, 7, 0.55, ridged=True))
    dust = step(0.02, 0.42, fbm(x * 2.2, y * 2.2, seed + 80, 8, 0.6))
    light = ramp(body, gas) + glow(threads**2 * step(0.1, 0.7, body) * 0.7, rim)
    return np.asarray(light * (1 - 0.82 * dust)[..., None] + stars(seed, 2200) * (1 - 0.7 * dust)[..., None])


def sky_with_sun(seed: int, colors: str, sun: tuple[float, float], sun_color: str) -> Field:
    distance = np.hypot(X - sun[0], Y - sun[1])
    sky = ramp(Y / 0.6, colors)
    far = 1 / (0.75 - np.minimum(Y, 0.62))
    clouds = step(0.0, 0.55, fbm((X - 0.9) * far * 0.9, far * 3.2, seed, 7, 0.56)) * step(0.55, 0.3, Y)
    sky = over(sky, ramp(Y / 0.6 + 0.45 * np.exp(-distance * 1.5), colors), clouds * 0.85)
    return np.asarray(sky + glow(0.55 * np.exp(-distance * 6) + step(0.037, 0.033, distance), sun_color))


def ridges(picture: Field, seed: int, colors: str, haze: str, count: int, top: float = 0.5) -> Field:
    """Mountain ranges, far to near, each standing in the mist of its valley."""
    for index in range(count):
        near = index / (count - 1)
        line = X[:1] * (2.6 - 1.3 * near) + 7 * index
        peaks = fbm(line, line * 0 + 0.4, seed + 9 * index, 8, 0.47, True)
        crest = top + 0.4 * near**1.4 - (0.055 + 0.06 * near) * peaks
        if near > 0.6:
            crest = crest - 0.014 * near * np.abs(noise(X[:1] * 210 / near, line * 0 + 0.5, index)) * 2
        gullies = fbm(X * 9 + Y * 4, Y * 5, seed + index, 5, 0.58, ridged=True)
        rock = ramp(np.clip(near - 0.05 * gullies, 0, 1), colors)
        mist = step(0.0, 0.2, Y - crest + 0.05 * fbm(X * 2.5, Y * 9, seed + 50 + index, 4)) * (0.72 - 0.5 * near)
        picture = over(picture, over(rock, rgb(haze), mist), step(-0.001, 0.001, Y - crest))
    return picture


def dusk() -> Field:
    sky = sky_with_sun(3, "#141845 #47307a #b5508a #ff8f66 #ffd9a0", (1.12, 0.44), "#ffe6b8")
    return ridges(sky, 11, "#d9788a #8f4d86 #4d3370 #231c48 #0a0a1e", "#f59a8c", 6)


def morning() -> Field:
    sky = sky_with_sun(8, "#1c5a80 #4a9bb0 #a9d6cc #fdeec4", (0.55, 0.3), "#fff4d6")
    return ridges(sky, 77, "#8fbfc0 #4f939c #256672 #0f3c46 #04191f", "#e2efd9", 7, 0.46)


def aurora() -> Field:
    sky = ramp(Y / 0.7, "#02040f #06132e #0b3248") + stars(5, 1800)
    for index in range(4):
        across = X + (Y - 0.6) * (X - 0.9) * 0.35
        hem = 0.24 + 0.08 * index + 0.22 * fbm(across * 1.1, X * 0 + index + 0.3, 30 + index, 3)
        rays = np.clip(0.55 + 0.8 * fbm(across * 26, Y * 0.8 + index, 40 + index, 4, 0.6), 0, 1)
        height = np.maximum(hem - Y, 0)
        strength = step(0.02, -0.02, Y - hem) * np.exp(-height * 11 / (0.4 + rays)) * (0.45 + 0.55 * rays)
        patch = step(-0.3, 0.35, noise(across * 1.7, X * 0 + 0.5, 50 + index))
        sky += ramp(height * 4.5, "#52ffb0 #22d8a8 #7a55e8 #d040c0") * (strength * patch * 0.85)[..., None]
    land = ridges(sky, 23, "#17384c #0e2434 #071420 #03080f #010308", "#1b5560", 2, 0.63)
    shore = int(HEIGHT * 0.7)
    depth = np.maximum(Y - 0.7, 0)
    ripple = noise(X * 5 / (depth + 0.2), 22 / (depth + 0.06), 7) * depth * 55
    rows = np.clip(2 * shore - Y * HEIGHT * 1.0 - depth * 500 + ripple, 0, shore).astype(int)
    return over(land, land[rows, np.arange(WIDTH)] * 0.68 + rgb("#020a14"), step(0.699, 0.701, Y))


def dunes() -> Field:
    picture = sky_with_sun(14, "#16305c #5a5f96 #e08f78 #ffd08a", (0.42, 0.4), "#fff0c0")
    for index in range(8):
        near = index / 7
        line = X[:1] * (3.2 - 2.1 * near) + 3.1 * index
        crest = 0.5 + 0.4 * near**1.6 - (0.02 + 0.15 * near) * fbm(line, line * 0 + 0.5, 90 + index, 2, 0.25)
        below = Y - crest
        slope = np.gradient(crest[0])[None] * HEIGHT
        shifted = np.clip((X + below * 1.4 + 0.06 * np.sin(below * 22)) * HEIGHT, 0, WIDTH - 1).astype(int)
        shade = step(-0.03, 0.06, slope[0][shifted])
        ripples = np.sin((below * 3 + X * 0.5 + 0.07 * fbm(X * 6, Y * 9, index, 3)) * 130 / (0.25 + near)) * near
        tone = 0.88 - 0.55 * shade - 1.1 * below + 0.035 * ripples + 0.04 * noise(X * 500, Y * 500, 1)
        sand = ramp(tone, "#241430 #5e2c44 #b85a3c #f09a50 #ffd08a")
        sand = over(sand, rgb("#f0a878"), X * 0 + 0.6 * (1 - near) ** 2)
        picture = over(picture, sand, step(-0.001, 0.001, below))
    return picture


def agate(seed: int, colors: str, vein: str) -> Field:
    x = X + 0.42 * fbm(X * 1.3, Y * 1.3, seed, 4)
    y = Y + 0.42 * fbm(X * 1.3, Y * 1.3, seed + 10, 4)
    level = fbm(x * 1.3, y * 1.3, seed + 20, 6, 0.42)
    bands = fbm(level * 11, level * 0 + 0.5, seed + 30, 5, 0.68)
    veins = step(0.03, 0.0, np.abs(noise(level * 7, level * 0 + 0.3, seed))) * (0.7 + noise(X * 160, Y * 160, 2))
    return np.asarray(ramp(0.46 + 0.55 * level + 0.42 * bands, colors) + glow(veins * 0.8, vein))


def cracks(scale: float, seed: int) -> Field:
    """Distance to the nearest border between random cells."""
    x = X * scale + 0.35 * fbm(X * 4, Y * 4, seed, 6, 0.55)
    y = Y * scale + 0.35 * fbm(X * 4, Y * 4, seed + 9, 6, 0.55)
    points = np.random.default_rng(seed).random((2, 64, 64)).astype(np.float32)
    distances = []
    for i, j in np.ndindex(3, 3):
        column, row = np.floor(x).astype(int) + i - 1, np.floor(y).astype(int) + j - 1
        distances.append(np.hypot(column + points[0, row, column] - x, row + points[1, row, column] - y))
    nearest = np.sort(np.stack(distances), axis=0)
    return np.asarray(nearest[1] - nearest[0])


def lava() -> Field:
    warmth = step(-0.5, 0.5, fbm(X * 1.6, Y * 1.6, 5, 3))
    heat = np.exp(-cracks(4.5, 3) * (22 - 15 * warmth)) + 0.5 * np.exp(-cracks(15, 4) * 14) * warmth
    rock = fbm(X * 14, Y * 14, 6, 6, 0.62)
    relief = np.clip(0.09 + 0.55 * np.gradient(rock, axis=0), 0, 1)
    fire = ramp(heat * (0.62 + 0.3 * warmth + 0.25 * rock), "#0a0406 #54090a #c22c08 #ff8418 #ffe9a0")
    return np.asarray(fire + glow(relief, "#a89098"))


def ice() -> Field:
    depth = 0.36 + 0.5 * fbm(X * 1.5, Y * 1.5, 21, 8, 0.55)
    for scale, seed, strength in ((2.2, 31, 0.42), (5.0, 32, 0.22), (13.0, 33, 0.13)):
        border = cracks(scale, seed)
        fade = step(-0.35, 0.3, fbm(X * 2, Y * 2, seed, 3))
        depth += strength * fade * (np.exp(-border * 150 / scale**0.5) + 0.6 * np.exp(-border * 7))
    return np.asarray(ramp(depth, "#020a20 #083468 #1478ac #6cd0e4 #f2ffff") + stars(9, 500) * 0.5)


def moon() -> Field:
    x, y = (X - WIDTH / HEIGHT / 2) / 0.47, (Y - 0.5) / 0.47
    z = np.sqrt(np.clip(1 - x * x - y * y, 0, 1))
    u, v = x / (1 + z) * 2, y / (1 + z) * 2
    ground = 0.02 * fbm(u * 5, v * 5, 1, 7, 0.55)
    random = np.random.default_rng(4)
    for _ in range(170):
        radius = min(0.018 * (1 + random.pareto(1.5)), 0.2)
        ring = np.hypot(u - random.uniform(-1.7, 1.7), v - random.uniform(-1.7, 1.7)) / radius
        ground += radius * (0.09 * np.exp(-((ring - 1) * 4) ** 2) - 0.16 * step(1, 0.4, ring))
    down, across = np.gradient(ground * 500)
    light = np.clip(-0.5 * (x - across) - 0.3 * (y - down) + 0.8 * z, 0, 1.1)
    seas = 1 - 0.4 * step(-0.05, 0.25, fbm(u * 1.2, v * 1.2, 12, 8, 0.58))
    distance = np.hypot(x, y)
    space = stars(2, 900) + glow(0.5 * np.exp(-np.abs(distance - 1) * 4), "#5a78c8")
    return over(space, ramp(light * seas, "#080a18 #4c5470 #a8acb8 #fff8e8"), step(1.002, 0.998, distance))


PICTURES: dict[str, Callable[[], Field]] = {
    "landscapes/dusk": dusk,
    "landscapes/aurora": aurora,
    "landscapes/dunes": dunes,
    "landscapes/morning": morning,
    "nebulae/ember": lambda: nebula(100, "#05020c #300a38 #9c1f48 #f7702c #ffe6b0", "#ffb070"),
    "nebulae/lagoon": lambda: nebula(230, "#01040e #082450 #0f7890 #58dcc0 #f4ffe6", "#80c8ff"),
    "nebulae/orchid": lambda: nebula(345, "#03020f #1a1464 #6a2cb4 #e860c0 #ffe8f4", "#70b0ff"),
    "textures/agate": lambda: agate(7, "#03101c #07405a #10909c #a0e4d8 #fffaf0", "#ffb84a"),
    "textures/amethyst": lambda: agate(52, "#0c041c #3c1268 #9038a8 #f08cb0 #fff0e0", "#ffd080"),
    "textures/ice": ice,
    "textures/lava": lava,
    "moon": moon,
}


def main() -> None:
    folder = Path(__file__).resolve().parent.parent / "sets" / "pictures"
    for name, paint in PICTURES.items():
        file = folder / f"{name}.jpg"
        file.parent.mkdir(parents=True, exist_ok=True)
        pixels = np.clip(paint() * 255 + np.random.default_rng(0).random((HEIGHT, WIDTH, 1)), 0, 255)
        Image.fromarray(pixels.astype(np.uint8)).save(file, quality=88, optimize=True)
        print(file)


if __name__ == "__main__":
    main()
