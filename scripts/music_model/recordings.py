"""Labels real recordings with the half-trained network, where its readings over the whole track agree.

Game music is mostly made in a sequencer, so one tempo fits a whole track. What the network hears in the clear parts
then gives the truth for the hard parts too, and for the same track in a bad room.
"""

from __future__ import annotations

import math

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import ndimage
from torch.nn import functional

from arrangement import passage_labels, plan_passages
from modules import Excerpt
from network import COUNTS, PHASES, STEP_SAMPLES, STEP_SECONDS, Logits, Weights, features_of, run_network
from signals import RATE, Signal
from song import LABEL_TIMES, SONG_SECONDS, Grid, Label, Song, labels_on_grid, to_song

SLOWEST_BPM, FASTEST_BPM = 84, 182
LONGEST_SAMPLES = 81 * RATE
MOST_SONGS_A_MODULE = 5
FFT_STEPS = 1 << 17


def hear(weights: Weights, sound: Signal) -> Logits:
    with torch.no_grad():
        samples = torch.from_numpy(sound).to(weights["input"].device)
        # One length for all, since each new one costs the device a preparation.
        samples = functional.pad(samples / (4 * samples.abs().max()), (0, LONGEST_SAMPLES - len(sound)))
        logits = run_network(weights, features_of(samples[None]))
        return Logits(*(part[:, :len(sound) // STEP_SAMPLES] for part in vars(logits).values()))


def times_of(logits: Logits) -> NDArray[np.float64]:
    return np.asarray((np.arange(logits.phase.shape[1]) + 1) * STEP_SECONDS, np.float64)


def steady_grid(logits: Logits) -> Grid | None:
    """The place in the beat is a turning pointer, so a steady tempo is one sharp peak in its spectrum."""
    pointer = logits.phase[0].softmax(-1).cpu().numpy() @ np.exp(2j * np.pi * np.arange(PHASES) / PHASES)
    spectrum = np.fft.fft(pointer, FFT_STEPS) / len(pointer)
    tempos = np.fft.fftfreq(FFT_STEPS, STEP_SECONDS) * 60
    best = int(np.argmax(np.abs(spectrum) * (tempos > SLOWEST_BPM) * (tempos < FASTEST_BPM)))
    bpm, turn = float(tempos[best]), float(np.angle(spectrum[best])) / math.tau
    grid = Grid(bpm=bpm, first_beat=STEP_SECONDS - turn * 60 / bpm)
    agreement = (pointer * np.exp(-2j * np.pi * grid.beats_at(times_of(logits)))).real
    worst_third = min(float(part.mean()) for part in np.array_split(agreement, 3))
    return grid if agreement.mean() > 0.45 and worst_third > 0.15 else None


def with_bars(grid: Grid, logits: Logits, sound: Signal) -> tuple[Grid, int]:
    """The grid with beat 0 on a bar line, if that is sure, and the beats up to which its count is known."""
    beats = np.floor(grid.beats_at(times_of(logits))).astype(int)
    in_bar = logits.count[0].softmax(-1).cpu().numpy().reshape(-1, COUNTS // 4, 4).sum(1)
    votes = np.stack([in_bar[np.arange(len(beats)), (beats - first) % 4] for first in range(4)], 1)
    first = int(votes.mean(0).argmax())
    is_sure = all(half.mean(0)[first] > 0.5 for half in np.array_split(votes, 2))
    # A loop that starts with sound on its very first beat starts with a bar.
    starts_on_beat = abs(grid.first_beat) < 0.04 and np.std(sound[:RATE // 10]) > 0.1 * np.std(sound)
    if starts_on_beat and (first == 0 or not is_sure):
        return grid, 4
    return Grid(grid.bpm, grid.time_of(first)), 4 if is_sure else 1


def label_passages(labels: Signal, logits: Logits, start_seconds: float) -> None:
    """Marks where the kick surely plays, and where it surely does not. Nothing is said of the rest."""
    events = logits.events[0].sigmoid().cpu().numpy()

    def around(values: Signal) -> NDArray[np.float64]:
        """The mean over eight seconds."""
        means = ndimage.uniform_filter1d(values, 400)
        return np.asarray(np.interp(LABEL_TIMES + start_seconds, times_of(logits), means), np.float64)

    calm = around(events[:, Label.CALM - Label.MUSIC])
    kicks = around((events[:, Label.KICK - Label.MUSIC] > 0.7).astype(np.float32))
    has_drums, has_none = (calm < 0.2) & (kicks > 0.01), (calm > 0.92) & (kicks < 0.003)
    labels[has_drums, Label.CALM] = labels[has_drums | has_none, Label.DROP] = 0
    labels[has_none, Label.CALM] = 1


def calm_share(logits: Logits) -> float:
    return float(logits.events[0, :, Label.CALM - Label.MUSIC].sigmoid().mean())


def with_breakdowns(excerpt: Excerpt, backing: Signal) -> Song:
    """The module, with its own drums muted for some passages."""
    grid, passages = excerpt.grid, plan_passages(excerpt.grid, breakdown_share=0.5)
    sound = excerpt.whole.copy()
    kick_beats: list[float] = []
    for passage in passages:
        passage.build_beats = 0
        last_with_drums = passage.start if passage.is_breakdown else passage.end - passage.fill_beats
        first, last = (max(grid.sample_of(beat - 0.02), 0) for beat in (last_with_drums, passage.end))
        sound[first:last] = backing[first:last]
        kick_beats += range(passage.start, last_with_drums)
    labels = passage_labels(grid, passages, kick_beats, known_beats=16, knows_each_kick=False)
    labels[:, Label.BUILD] = labels[:, Label.TENSION] = np.nan
    return to_song(sound, labels)


def label_module(weights: Weights, excerpt: Excerpt) -> list[Song]:
    """It also gives breakdowns, if its kick plays all through and is among the instruments that were muted."""
    logits = hear(weights, excerpt.whole)
    labels = labels_on_grid(excerpt.grid, known_beats=16)
    label_passages(labels, logits, 0)
    songs = [to_song(excerpt.whole, labels)]
    if excerpt.backing is not None and calm_share(logits) < 0.1 and calm_share(hear(weights, excerpt.backing)) > 0.7:
        songs += [with_breakdowns(excerpt, excerpt.backing) for _ in range(MOST_SONGS_A_MODULE - 1)]
    return songs


def label_recording(weights: Weights, sound: Signal) -> list[Song]:
    """Its start and its end as two songs, or none if no steady beat is heard."""
    logits = hear(weights, sound)
    grid = steady_grid(logits)
    if grid is None:
        return []
    grid, known_beats = with_bars(grid, logits, sound)
    songs = []
    for start in (0, max(len(sound) // RATE - SONG_SECONDS, 0)):
        labels = labels_on_grid(Grid(grid.bpm, grid.first_beat - start), known_beats)
        label_passages(labels, logits, start)
        labels[LABEL_TIMES + start > len(sound) / RATE] = np.nan
        songs.append(to_song(sound[start * RATE:], labels))
    return songs
