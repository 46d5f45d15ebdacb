"""A piece of sound, with what is true of each moment."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from signals import RATE, Signal

SONG_SECONDS = 56
SONG_SAMPLES = SONG_SECONDS * RATE
LABELS_A_SECOND = 100
LABEL_TIMES = np.arange(SONG_SECONDS * LABELS_A_SECOND) / LABELS_A_SECOND
PHRASE_BEATS = 32


class Label(IntEnum):
    """The columns of a song's labels. NaN stands for what is not known."""

    COUNT = 0  # Beats since the phrase began.
    BPM = 1
    KNOWN_BEATS = 2  # The count is right up to multiples of this: 1 for beats alone, 4 with bars, 16 or 32.
    MUSIC = 3  # 0 for silence, speech and noise.
    KICK = 4  # 1 just after a kick.
    CALM = 5  # 1 where the kick stays away for four bars or more.
    BUILD = 6  # 1 under a riser or a roll.
    TENSION = 7  # From 0 to 1 through a build.
    DROP = 8  # 1 in the first beat after a calm passage.


@dataclass
class Song:
    sound: NDArray[np.int16]
    labels: Signal


@dataclass
class Grid:
    bpm: float
    first_beat: float  # The time of beat 0 in seconds, which may lie before the sound.

    def time_of(self, beat: float) -> float:
        return self.first_beat + beat * 60 / self.bpm

    def sample_of(self, beat: float) -> int:
        return round(self.time_of(beat) * RATE)

    def samples_in(self, beats: float) -> int:
        return round(beats * 60 / self.bpm * RATE)

    def beats_at(self, times: NDArray[np.float64]) -> NDArray[np.float64]:
        return (times - self.first_beat) * self.bpm / 60

    def last_beat(self) -> float:
        return (SONG_SECONDS - self.first_beat) * self.bpm / 60


def unknown_labels() -> Signal:
    return np.full((len(LABEL_TIMES), len(Label)), np.nan, np.float32)


def labels_on_grid(grid: Grid, known_beats: int) -> Signal:
    labels = unknown_labels()
    labels[:, Label.COUNT] = grid.beats_at(LABEL_TIMES) % PHRASE_BEATS
    labels[:, Label.BPM] = grid.bpm
    labels[:, Label.KNOWN_BEATS] = known_beats
    labels[:, Label.MUSIC] = 1
    return labels


def to_song(sound: Signal, labels: Signal) -> Song:
    whole = np.zeros(SONG_SAMPLES, np.float32)
    whole[:len(sound)] = sound[:SONG_SAMPLES]
    return Song(sound=(whole * np.float32(30000 / (np.abs(whole).max() + 1e-6))).astype(np.int16), labels=labels)
