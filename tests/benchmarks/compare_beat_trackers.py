#!/usr/bin/python3
"""Scores portalvj's beat tracker and aubio's on the same synthesised recordings. docs/performance.md has results.

Needs python3-numpy, and python3-aubio for aubio's columns.
"""

from __future__ import annotations

import argparse
import io
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Callable, Iterator

import numpy as np

from beat_music import STYLES, Recording, Signal, no_music, two_tracks, whole_track

RATES = (44100, 48000, 44100, 48000, 96000)
MOST_BPM_OFF = 0.5
MOST_MILLISECONDS_OFF = 30
SECONDS_TO_LOCK = 10
# A tracker has settled once it is right for this long without a break.
SETTLED_SECONDS = 5
NO_MUSIC_SECONDS = 120


@dataclass
class Readings:
    """What a tracker says every 20 ms, from the sound up to then. Tempo and beat are NaN while it says nothing."""

    times: Signal
    bpm: Signal
    beats: Signal


def run_portalvj(program: str, samples: Signal, rate: int, loads: dict[int, list[float]]) -> Readings:
    result = subprocess.run([program, str(rate)], input=samples.tobytes(), capture_output=True, check=True)
    loads[rate].append(float(result.stderr.split()[0]) * rate / len(samples))
    times, bpm, beats = np.loadtxt(io.BytesIO(result.stdout)).T
    return Readings(times, bpm, beats)


def run_aubio(samples: Signal, rate: int, window: int, hop: int) -> Readings:
    """aubio gives the times of beats and a tempo. Between beats, the count runs on from the last at that tempo."""
    import aubio

    scale = round(rate / 48000)
    hop *= scale
    tracker = aubio.tempo("default", window * scale, hop, rate)
    last_beat_time = np.nan
    rows = []
    for block in samples[: len(samples) // hop * hop].reshape(-1, hop):
        if tracker(block)[0]:
            last_beat_time = tracker.get_last_s()
        tempo = tracker.get_bpm()
        rows.append((tempo if tempo > 0 else np.nan, last_beat_time))
    times = np.arange(0.02, len(rows) * hop / rate, 0.02)
    bpm, last_beat_times = np.array(rows)[(times * rate / hop).astype(int) - 1].T
    return Readings(times, bpm, (times - last_beat_times) * bpm / 60)


class Errors:
    """How far off each reading is. With `forgiving`, half and double tempo count as right."""

    def __init__(self, readings: Readings, recording: Recording, forgiving: bool) -> None:
        self.times = readings.times
        true_bpm = np.interp(self.times, recording.times, 60 * np.gradient(recording.beats, recording.times))
        # The true count steps back at a cut, so that moment has no tempo.
        true_bpm[true_bpm <= 0] = np.nan
        true_beats = np.interp(self.times, recording.times, recording.beats)
        factor = 2 ** np.clip(np.round(np.log2(true_bpm / readings.bpm)), -1, 1) if forgiving else 1
        self.bpm = np.abs(readings.bpm * factor - true_bpm)
        # At double tempo, every second beat rightly falls between two true ones.
        spacing = np.minimum(factor, 1)
        beats_off = (readings.beats * factor - true_beats + spacing / 2) % spacing - spacing / 2
        self.milliseconds = np.abs(beats_off) * 60000 / true_bpm
        self.tempo_right = self.bpm <= MOST_BPM_OFF
        self.beat_right = self.milliseconds <= MOST_MILLISECONDS_OFF
        self.right = self.tempo_right & self.beat_right

    def between(self, start: float, end: float) -> Signal:
        return np.asarray((self.times >= start) & (self.times < end))

    def seconds_to_settle(self, start: float, end: float) -> float:
        """Infinite if it does not settle before `end`."""
        for time in self.times[self.between(start, end - SETTLED_SECONDS) & self.right]:
            if self.right[self.between(time, time + SETTLED_SECONDS)].all():
                return float(time - start)
        return np.inf


def count(passes: list[bool]) -> str:
    return f"{sum(passes)} of {len(passes)}"


def spread(values: list[float] | Signal, digits: int) -> str:
    """The median and the 95th percentile. A missing reading counts as the worst."""
    figures = np.percentile(np.where(np.isnan(values), np.inf, values), [50, 95], method="higher")
    return "; ".join(f"{figure:.{digits}f}" if np.isfinite(figure) else "never" for figure in figures)


def score_whole_tracks(tracks: list[tuple[Errors, dict[str, float]]]) -> Iterator[tuple[str, str]]:
    locks, moves, slips, holds, steady_parts, drops = [], [], [], [], [], []
    for errors, marks in tracks:
        locks.append(errors.seconds_to_settle(0, marks["move start"]))
        moves.append(errors.seconds_to_settle(marks["move end"], marks["breakdown start"]))
        slips.append(errors.milliseconds[errors.between(marks["move start"], marks["move end"] + 8)].max())
        holds.append(bool(errors.right[errors.between(marks["breakdown start"], marks["breakdown end"])].all()))
        drops.append(errors.right[errors.between(marks["breakdown end"], np.inf)])
        steady_parts.append((errors, errors.between(SECONDS_TO_LOCK, marks["move start"])))

    def steady(field: str) -> Signal:
        return np.asarray(np.concatenate([getattr(errors, field)[part] for errors, part in steady_parts]))

    yield "Locks within 10 s", count([seconds <= SECONDS_TO_LOCK for seconds in locks])
    yield "Seconds to lock", spread(locks, 1)
    yield "Steady: always right", count([bool(errors.right[part].all()) for errors, part in steady_parts])
    yield "Steady: readings within 0.5 BPM", f"{steady('tempo_right').mean():.1%}"
    yield "Steady: readings within 30 ms", f"{steady('beat_right').mean():.1%}"
    yield "Steady: BPM off", spread(steady("bpm"), 2)
    yield "Steady: ms off", spread(steady("milliseconds"), 0)
    yield "Pitch move: right within 10 s of its end", count([seconds <= SECONDS_TO_LOCK for seconds in moves])
    yield "Pitch move: seconds from its end", spread(moves, 1)
    yield "Pitch move: most ms off", spread(slips, 0)
    yield "Breakdown: always right", count(holds)
    yield "After the breakdown: readings right", f"{np.concatenate(drops).mean():.1%}"


def score_changes(tracks: list[tuple[Errors, dict[str, float]]]) -> Iterator[tuple[str, str]]:
    changes = [errors.seconds_to_settle(marks["cut"], np.inf) for errors, marks in tracks]
    yield "New track: right within 10 s", count([seconds <= SECONDS_TO_LOCK for seconds in changes])
    yield "New track: seconds", spread(changes, 1)


def print_table(title: str, columns: dict[str, dict[str, str]]) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |")
    print("|---" * (len(columns) + 1) + "|")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |", flush=True)


Tracker = Callable[[Signal, int], Readings]
Synthesiser = Callable[[int, str, float, int, float], Recording]
Results = dict[str, list[tuple[Errors, dict[str, float]]]]


def run_trackers(trackers: dict[str, Tracker], synthesise: Synthesiser, seeds: range, crowd: list[float]) -> Results:
    """Styles and rates take turns, and the tempos are spread evenly from 90 to 175 BPM."""
    results: Results = defaultdict(list)
    for index, (seed, bpm) in enumerate(zip(seeds, np.linspace(90, 175, len(seeds)))):
        decibels = np.random.default_rng([seed, 1]).uniform(crowd[0], crowd[1])
        recording = synthesise(seed, STYLES[index % len(STYLES)], bpm, RATES[index % len(RATES)], decibels)
        for name, tracker in trackers.items():
            readings = tracker(recording.samples.astype(np.float32), recording.rate)
            results[name].append((Errors(readings, recording, forgiving=name != "portalvj"), recording.marks))
    return results


def compare_without_music(trackers: dict[str, Tracker], seeds: range) -> None:
    locks = defaultdict(list)
    for seed in seeds:
        samples = no_music(seed, 48000, NO_MUSIC_SECONDS).astype(np.float32)
        for name, tracker in trackers.items():
            locks[name].append(bool(np.isfinite(tracker(samples, 48000).beats).any()))
    print_table("No music", {name: {"Gives a beat": count(locked)} for name, locked in locks.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of portalvj-beat-tracking")
    parser.add_argument("--seed", type=int, default=5000, help="of the first recording")
    parser.add_argument("--tracks", type=int, default=90, help="a third as many have a cut, and a sixth no music")
    parser.add_argument("--crowd", type=float, nargs=2, default=[-18, -3], help="its range in dB against the music")
    parser.add_argument("--aubio", nargs="*", default=["1024/512", "512/64"], help="settings, as WINDOW/HOP")
    options = parser.parse_args()
    if options.tracks < 6:
        parser.error("--tracks must be at least 6")

    loads: dict[int, list[float]] = defaultdict(list)
    trackers: dict[str, Tracker] = {"portalvj": partial(run_portalvj, options.program, loads=loads)}
    if options.aubio and not find_spec("aubio"):
        parser.error("aubio is missing: install python3-aubio, or give --aubio with no settings")
    for setting in options.aubio:
        window, hop = map(int, setting.split("/"))
        trackers[f"aubio {setting}"] = partial(run_aubio, window=window, hop=hop)

    seeds = range(options.seed, options.seed + options.tracks)
    whole = run_trackers(trackers, whole_track, seeds, options.crowd)
    print_table("All styles", {name: dict(score_whole_tracks(tracks)) for name, tracks in whole.items()})
    for index, style in enumerate(STYLES):
        every_third = slice(index, None, len(STYLES))
        print_table(style, {name: dict(score_whole_tracks(tracks[every_third])) for name, tracks in whole.items()})
    changes = run_trackers(trackers, two_tracks, seeds[: len(seeds) // 3], options.crowd)
    print_table("Cuts", {name: dict(score_changes(tracks)) for name, tracks in changes.items()})
    compare_without_music(trackers, seeds[: len(seeds) // 6])
    print()
    for rate, shares in sorted(loads.items()):
        print(f"portalvj at {rate} Hz takes {np.median(shares):.2%} of a core")


if __name__ == "__main__":
    main()
