"""What all parts of the training share: the sample rate, and plain operations on sound."""

from __future__ import annotations

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float32]
RATE = 24000


def read_ogg(file: Path) -> Signal:
    raw = subprocess.run(["oggdec", "-Q", "-R", "-o", "-", file], capture_output=True, check=True).stdout
    return np.asarray(np.frombuffer(raw, np.int16) / np.float32(32768), np.float32)


def seconds_of(samples: int) -> Signal:
    return np.asarray(np.arange(samples, dtype=np.float32) / np.float32(RATE), np.float32)


def at_speed(sound: Signal, speed: float, most_samples: int = 10**9) -> Signal:
    """Faster is higher, as on a turntable."""
    places = np.arange(min(int((len(sound) - 1) / speed), most_samples), dtype=np.float32) * np.float32(speed)
    whole = np.minimum(places.astype(np.int32), len(sound) - 2)
    before = sound[whole]
    return np.asarray(before + (sound[whole + 1] - before) * (places - np.floor(places)), np.float32)


def add_at(track: Signal, sound: Signal, start: int, gain: float = 1) -> None:
    """Whatever lies outside the track is left out."""
    first, last = max(start, 0), min(start + len(sound), len(track))
    if first < last:
        track[first:last] += np.float32(gain) * sound[first - start:last - start]


def loudness(sound: Signal) -> float:
    """The root mean square of the louder tenths of a second, so that rests do not count."""
    powers = np.mean(sound[:len(sound) // 2400 * 2400].reshape(-1, 2400)[:, ::3] ** 2, axis=1)
    heard = powers[powers >= 0.01 * powers.max()]
    return float(np.sqrt(np.percentile(heard, 80))) + 1e-6


def from_decibels(decibels: float) -> float:
    return float(10 ** (decibels / 20))
