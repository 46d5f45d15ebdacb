"""The drums and instruments that made-up songs are played on: recorded ones, and synthesised ones."""

from __future__ import annotations

import json
import random
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import signal

from signals import RATE, Signal, at_speed, read_ogg, seconds_of

TURN = np.float32(2 * np.pi)
VOICE_SAMPLES = 2 * RATE
LOOPS_WITH_KICK = "amen|breakbeat|compus|garzul|mika|industrial"


def noise(samples: int) -> Signal:
    return np.random.default_rng(random.getrandbits(32)).standard_normal(samples, np.float32)


def between(low: float, high: float) -> float:
    """Even on a logarithmic scale, as suits times and frequencies."""
    return float(low * (high / low) ** random.random())


def chance(share: float) -> bool:
    return random.random() < share


def filtered(sound: Signal, kind: str, hertz: float | list[float], order: int = 2) -> Signal:
    sections = signal.butter(order, hertz, kind, fs=RATE, output="sos").astype(np.float32)
    # The offset keeps the filter's state out of the subnormal numbers, which are slow.
    return np.asarray(signal.sosfilt(sections, sound + np.float32(1e-9)), np.float32)


def falling(samples: int, seconds: float) -> Signal:
    return np.asarray(np.exp(-np.minimum(seconds_of(samples) / np.float32(seconds), 30)), np.float32)


def at_full_scale(sound: Signal) -> Signal:
    return np.asarray(sound / (np.abs(sound).max() + np.float32(1e-9)), np.float32)


def driven(sound: Signal, drive: float) -> Signal:
    return at_full_scale(np.tanh(at_full_scale(sound) * np.float32(drive)))


def swept_tone(samples: int, start_hertz: float, end_hertz: float, sweep_seconds: float) -> Signal:
    hertz = end_hertz + (start_hertz - end_hertz) * falling(samples, sweep_seconds)
    return np.asarray(np.sin(TURN * np.cumsum(hertz) / RATE), np.float32)


def synthesised_drum(kind: str) -> Signal:
    samples = RATE // 2
    if kind == "kick":
        body = swept_tone(samples, between(110, 700), between(38, 70), between(0.008, 0.05))
        click = noise(samples) * falling(samples, between(0.002, 0.015)) * between(0.01, 0.5)
        return driven(body * falling(samples, between(0.03, 0.22)) + click, between(0.5, 8))
    if kind == "snare":
        body = swept_tone(samples, between(200, 400), between(150, 260), 0.02) * falling(samples, between(0.02, 0.07))
        rattle = filtered(noise(samples), "highpass", between(300, 2500)) * falling(samples, between(0.02, 0.15))
        return driven(body * random.random() * 2 + rattle, between(0.5, 3))
    if kind in ("tom", "percussion"):
        hertz = between(90, 250) if kind == "tom" else between(250, 2500)
        return swept_tone(samples, hertz * between(1, 2), hertz, 0.05) * falling(samples, between(0.015, 0.12))
    seconds = {"hat": between(0.006, 0.04), "open_hat": between(0.04, 0.2)}.get(kind, between(0.25, 0.8))
    samples = int(5 * seconds * RATE)
    return filtered(noise(samples), "highpass", between(2000, 8000)) * falling(samples, seconds)


def beep(hertz: float) -> Signal:
    times = seconds_of(int(between(0.03, 0.15) * RATE))
    return np.asarray(np.sin(TURN * hertz * times) * np.minimum(times, times[::-1]).clip(max=0.002) * 500, np.float32)


def synthesised_voice(hertz: float) -> Signal:
    """A bright wave that fades into a darker one, as under a filter's envelope, in one to three detuned copies."""
    harmonics = np.arange(1, 1025)
    shape = random.choice([harmonics**-1.0, harmonics % 2 / harmonics, harmonics % 2 / harmonics**2.0,
                           np.abs(np.sin(harmonics * between(0.3, 1.5))) / harmonics,
                           np.abs(noise(1024)) / harmonics ** between(0.5, 2)])
    resonance = between(0.1, 6)

    def wave(cutoff: float) -> Signal:
        ratio = harmonics * hertz / cutoff
        gains = shape * (1 + resonance * np.exp(-20 * np.log(ratio) ** 2)) / np.sqrt(1 + ratio**6)
        return np.fft.irfft(np.r_[0, gains * (harmonics * hertz < 9000)] * -1j).astype(np.float32)

    cutoff = between(1.5 * hertz, 9000)
    bright, dark = wave(cutoff * between(1, 8)), wave(cutoff)
    opening = falling(VOICE_SAMPLES, between(0.03, 0.6))
    sound = np.zeros(VOICE_SAMPLES, np.float32)
    for copy in range(random.choice([1, 1, 2, 3])):
        cycles = seconds_of(VOICE_SAMPLES) * np.float32(hertz * (1 + copy * between(0.001, 0.01)))
        places = ((cycles + copy * random.random()) * 2048).astype(np.int32) & 2047
        sound += dark[places] + (bright[places] - dark[places]) * opening
    return at_full_scale(sound)


def pitch_of(sound: Signal) -> float:
    """In hertz: the first strong repeat in the autocorrelation."""
    part = sound[2400:7200]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(part, 16384)) ** 2)[:800]
    start = int(np.argmax(likeness < 0)) + 1
    peaks = signal.find_peaks(likeness[start:], height=0.85 * likeness[start:].max(initial=0))[0]
    return RATE / float(start + peaks[0]) if len(peaks) else 440.0


@dataclass
class Voice:
    """An instrument: one note of it, which is played faster or slower for the others."""

    sound: Signal
    hertz: float
    attack_seconds: float
    decay_seconds: float
    release_seconds: float

    def note(self, pitch: float, seconds: float) -> Signal:
        samples = int((min(seconds, 8) + 3 * self.release_seconds) * RATE) + 2
        sound = at_speed(self.sound, hertz_of(pitch) / self.hertz, samples)
        while len(sound) < samples and self.decay_seconds > 1:
            sound = np.concatenate([sound, sound[:len(sound) // 3:-1]])[:samples]
        times = seconds_of(len(sound))
        fall = times / np.float32(self.decay_seconds) + np.maximum(times - seconds, 0) / self.release_seconds
        rise = np.minimum(times / self.attack_seconds, 1)
        return np.asarray(sound * rise * np.exp(-np.minimum(fall, 30)), np.float32)


def hertz_of(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


class Sounds:
    """Every call gives another sound, by chance."""

    def __init__(self, material: Path) -> None:
        self.by_kind: dict[str, list[Signal]] = defaultdict(list)
        for name in ("drums", "others"):
            bank = read_ogg(material / f"{name}.ogg")
            for entry in json.loads((material / f"{name}.json").read_text()):
                has_kick = entry["kind"] == "loop" and re.search(LOOPS_WITH_KICK, entry["name"])
                sound = bank[entry["start"]:entry["start"] + entry["length"]]
                self.by_kind["break" if has_kick else entry["kind"]].append(sound)
        self.pitched = self.by_kind["pitched"] + 5 * self.by_kind["bass"]
        self.pitches = np.array([pitch_of(sound) for sound in self.pitched])

    def recorded(self, kind: str) -> Signal:
        return random.choice(self.by_kind[kind])

    def drum(self, kind: str) -> Signal:
        sound = synthesised_drum(kind) if chance(0.3) else at_speed(self.recorded(kind), between(0.8, 1.3))
        if kind == "kick" and chance(0.03):
            sound = beep(between(45, 110))
        if kind in ("kick", "snare") and chance(0.2):
            layer = at_full_scale(self.drum(kind))[:len(sound)]
            sound = at_full_scale(sound) + np.pad(layer, (0, len(sound) - len(layer)))
        if chance(0.3) and kind != "cymbal":
            sound = sound * falling(len(sound), between(0.04, 0.3))
        if chance(0.15):
            sound = filtered(sound, "lowpass", between(300, 5000) if kind == "kick" else between(2500, 9000))
        sound = sound * np.minimum(seconds_of(len(sound))[::-1] * 50, 1)
        return driven(sound, between(1, 6) if chance(0.3) else 0.3)

    def voice(self, pitch: float, is_held: bool, recorded_share: float) -> Voice:
        sound, hertz = None, hertz_of(pitch)
        if chance(recorded_share):
            nearest = np.argsort(np.abs(np.log(self.pitches / hertz)))[:250]
            index = random.choice(nearest.tolist())
            sound, hertz = self.pitched[index], float(self.pitches[index])
        return Voice(
            sound=synthesised_voice(hertz) if sound is None else sound,
            hertz=hertz,
            attack_seconds=between(0.005, 0.5) if is_held else between(0.001, 0.012),
            decay_seconds=between(2, 50) if is_held else between(0.1, 8),
            release_seconds=between(0.01, 0.3 if is_held else 0.08),
        )
