"""The network and its input. src/audio/band_meter.cpp and src/audio/music_network.cpp do the same, a step at a time."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from signals import RATE

STEP_SAMPLES = 480
STEP_SECONDS = STEP_SAMPLES / RATE
LONG_WINDOW, SHORT_WINDOW = 2048, 512
LONG_BANDS, SHORT_BANDS = 72, 24
QUIETEST_PEAK = 1e-6
PEAK_FALL_A_STEP = 0.0014  # Of the power's natural logarithm: 0.3 dB a second.
FLOOR_SHARE = 1e-6

INPUTS = 2 * (LONG_BANDS + 2 * SHORT_BANDS)
CHANNELS = 96
DILATIONS = (1, 2, 4, 8, 16, 1, 2, 4, 8, 16, 32, 64, 128, 256, 3, 12, 48, 1)
BLOCKS_BEFORE_LAGS = 5
LAGS, KEY_CHANNELS = 160, 16
LAG_SECONDS = (1.0, 5.0)
PHASES, COUNTS, TEMPOS, EVENTS = 32, 32, 64, 6
SLOWEST_BPM, FASTEST_BPM = 72.0, 204.0
OUTPUTS = PHASES + COUNTS + TEMPOS + EVENTS

# In the order of the file. Each matrix has a row for each of its inputs.
SHAPES = {
    "input": (INPUTS, CHANNELS),
    "input_bias": (CHANNELS,),
    "taps": (len(DILATIONS), 3 * CHANNELS, CHANNELS),
    "taps_bias": (len(DILATIONS), CHANNELS),
    "mix": (len(DILATIONS), CHANNELS, CHANNELS),
    "keys": (CHANNELS, KEY_CHANNELS),
    "lags": (len(LAG_SECONDS) * LAGS, CHANNELS),
    "output": (CHANNELS, OUTPUTS),
    "output_bias": (OUTPUTS,),
}
Weights = dict[str, Tensor]


@dataclass
class Logits:
    """Each has a row for each step of each sound."""

    phase: Tensor  # The place in the beat.
    count: Tensor  # The beat of the eight-bar phrase.
    tempo: Tensor
    events: Tensor  # The labels from MUSIC on.


@functools.cache
def band_filters(window: int, bands: int, device: torch.device) -> Tensor:
    """Triangles from 20 Hz to 11 kHz. They are evenly spaced at the low end, and by ratios above."""
    knee = 150 if window == LONG_WINDOW else 200
    edges = np.geomspace(20 + knee, 11000 + knee, bands + 2) - knee
    hertz = np.fft.rfftfreq(window, 1 / RATE)
    triangles = np.stack([np.interp(hertz, edges[band:band + 3], [0, 1, 0]) for band in range(bands)], axis=1)
    return torch.tensor(triangles, dtype=torch.float32, device=device)


def band_powers(sound: Tensor, window: int, bands: int, hop: int) -> Tensor:
    """Each window ends with its hop, so nothing later is heard. The bands add up to the mean square."""
    frames = functional.pad(sound, (window - hop, 0)).unfold(-1, window, hop)
    spectrum = torch.fft.rfft(frames * torch.hann_window(window, device=sound.device))
    powers: Tensor = spectrum.abs().square() @ band_filters(window, bands, sound.device)
    return powers * (16 / (3 * window * window))


def delayed(steps: Tensor, count: int) -> Tensor:
    return functional.pad(steps, (0, 0, count, 0))[:, :steps.shape[1]]


def features_of(sound: Tensor) -> Tensor:
    """The level of each band against the recent peak of the whole, and its rise."""
    sound = sound[:, :sound.shape[1] // STEP_SAMPLES * STEP_SAMPLES]
    long = band_powers(sound, LONG_WINDOW, LONG_BANDS, STEP_SAMPLES)
    short = band_powers(sound, SHORT_WINDOW, SHORT_BANDS, STEP_SAMPLES // 2)
    fall = PEAK_FALL_A_STEP * torch.arange(long.shape[1], device=sound.device)
    peak = torch.exp(torch.cummax(torch.log(long.sum(-1) + QUIETEST_PEAK) + fall, 1).values - fall)

    def level(powers: Tensor) -> Tensor:
        return torch.log1p(powers / (FLOOR_SHARE * peak[..., None])) / 8

    long, early, late = level(long), level(short[:, 0::2]), level(short[:, 1::2])
    rises = [long - delayed(long, 1), early - delayed(late, 1), late - early]
    return torch.cat([long, early, late, *(4 * rise.clamp(min=0) for rise in rises)], -1)


def normalised(steps: Tensor) -> Tensor:
    return functional.layer_norm(steps, steps.shape[-1:])


@functools.cache
def averaging(steps: int, seconds: float, device: torch.device) -> Tensor:
    """A matrix that takes the running average with that time constant."""
    share = STEP_SECONDS / seconds
    age = torch.arange(steps, device=device)[:, None] - torch.arange(steps, device=device)
    return (share * torch.exp(math.log(1 - share) * age.clamp(min=0))).tril()


def likeness_by_lag(keys: Tensor) -> Tensor:
    """How like each step is to each of the LAGS before it, averaged over time. That shows the tempo."""
    sounds, steps, _ = keys.shape
    spare = -steps % LAGS
    padded = functional.pad(keys, (0, 0, LAGS, spare))
    now = padded[:, LAGS:].reshape(sounds, -1, LAGS, KEY_CHANNELS)
    products = now @ padded.unfold(1, 2 * LAGS, LAGS)
    places = torch.arange(LAGS, device=keys.device)
    earlier = (LAGS + places[:, None] - (places + 1)).expand(*products.shape[:-1], LAGS)
    likeness = products.gather(-1, earlier).reshape(sounds, -1, LAGS)[:, :steps] / KEY_CHANNELS
    return torch.cat([averaging(steps, seconds, keys.device) @ likeness for seconds in LAG_SECONDS], -1)


def run_network(weights: Weights, features: Tensor) -> Logits:
    """Each block adds to the state what it makes of this step and of two earlier ones."""
    state = features @ weights["input"] + weights["input_bias"]
    blocks = zip(DILATIONS, weights["taps"].unbind(), weights["taps_bias"].unbind(), weights["mix"].unbind())
    for index, (dilation, taps, bias, mix) in enumerate(blocks):
        if index == BLOCKS_BEFORE_LAGS:
            keys = normalised(normalised(state) @ weights["keys"])
            state = state + normalised(likeness_by_lag(keys)) @ weights["lags"]
        now = normalised(state).to(features.dtype)
        heard = torch.cat([now, delayed(now, dilation), delayed(now, 2 * dilation)], -1)
        state = state + torch.relu(functional.linear(heard, taps.T, bias)) @ mix
    outputs = (normalised(state) @ weights["output"] + weights["output_bias"]).float()
    return Logits(*outputs.split([PHASES, COUNTS, TEMPOS, EVENTS], -1))


def fresh_weights(device: torch.device) -> Weights:
    weights = {}
    for name, shape in SHAPES.items():
        spread = 0 if name.endswith("bias") else (0.3 if name in ("mix", "lags", "output") else 1) / shape[-2] ** 0.5
        weights[name] = (spread * torch.randn(shape, device=device)).requires_grad_()
    return weights


def save_weights(weights: Weights, file: Path) -> None:
    """Each array is one 32-bit float, its unit, and then a 16-bit integer for each value. All are little-endian."""
    with file.open("wb") as stream:
        for name in SHAPES:
            values = weights[name].detach().cpu().numpy()
            unit = np.float32(np.abs(values).max() / 32767)
            stream.write(unit.tobytes() + np.round(values / unit).astype("<i2").tobytes())
