#!/usr/bin/python3
"""Scores how the music that make_music.py has built is heard. docs/performance.md has the results.

    score_music.py FOLDER build/portalvj-beat-tracking [--whole-song]
    score_music.py FOLDER aubio
"""

import argparse
import io
import json
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

RATE = 44100
RIGHT_SECONDS = 0.07
# The first seconds count only towards the time to lock.
UNSCORED_SECONDS = 10
LOCK_BEATS = 8
BARS_TO_NOTICE = 2
CALM, DROP = 2, 4


@dataclass
class Heard:
    beats: np.ndarray
    downbeats: np.ndarray = field(default_factory=lambda: np.zeros(0))
    phrases: np.ndarray = field(default_factory=lambda: np.zeros(0))
    times: np.ndarray = None
    passages: np.ndarray = None
    tensions: np.ndarray = None


def samples_of(file):
    command = ["ffmpeg", "-v", "error", "-i", file, "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def hear_with_portalvj(command, samples):
    output = subprocess.run(command, input=samples, capture_output=True, check=True).stdout
    times, counts, passages, tensions = np.loadtxt(io.BytesIO(output)).T
    # Whole beats may be counted anew at any time, so a beat is where the fraction starts again.
    phases = np.maximum.accumulate(np.unwrap(counts % 1, period=1))
    beats = np.interp(np.arange(np.ceil(phases[0]), phases[-1]), phases, times)
    numbers = np.round(counts[np.minimum(np.searchsorted(times, beats), len(times) - 1)])
    return Heard(beats, beats[numbers % 4 == 0], beats[numbers % 16 == 0], times, passages, tensions)


def hear_with_aubio(samples):
    import aubio
    tracker, sound = aubio.tempo("default", 1024, 512, RATE), np.frombuffer(samples, np.float32)
    blocks = sound[:len(sound) // 512 * 512].reshape(-1, 512)
    return Heard(np.array([tracker.get_last_s() for block in blocks if tracker(block.copy())[0]]))


def distances(times, others):
    """From each of the times to the nearest of the others."""
    return np.abs(np.subtract.outer(times, np.r_[others, np.inf])).min(axis=1)


def f_measure(heard, true):
    heard, true = heard[heard >= UNSCORED_SECONDS], true[true >= UNSCORED_SECONDS]
    return 2 * np.sum(distances(true, heard) <= RIGHT_SECONDS) / max(len(heard) + len(true), 1)


def seconds_to_lock(heard, true, since=0):
    """Until the start of eight right beats in a row, at the true tempo, its half or its double."""
    heard, true = heard[heard >= since], true[true >= since]
    grids = [true, true[::2], true[1::2], np.interp(np.arange(0, len(true) - 0.9, 0.5), np.arange(len(true)), true)]
    for first in range(len(heard) - LOCK_BEATS + 1):
        for grid in grids:
            run = grid[np.abs(grid - heard[first]).argmin():][:LOCK_BEATS]
            if len(run) == LOCK_BEATS and np.abs(run - heard[first:first + LOCK_BEATS]).max() <= RIGHT_SECONDS:
                return heard[first] - since
    return np.inf


def score_passages(heard, truth):
    beat = 60 / truth["bpm"]
    drops = heard.times[1:][(heard.passages[1:] == DROP) & (heard.passages[:-1] != DROP)]
    counts = defaultdict(int)

    def calm_between(start, end):
        return heard.passages[(heard.times >= start + BARS_TO_NOTICE * 4 * beat) & (heard.times < end - beat)] <= CALM

    for start, end in truth["drums"]:
        counts["false breakdowns"] += np.sum(np.diff(calm_between(start, end), prepend=0) > 0)
        counts["false drops"] += np.sum((drops > start + BARS_TO_NOTICE * 4 * beat) & (drops < end - beat))
    for start, end in truth["breakdowns"]:
        counts["breakdowns"] += 1
        counts["heard"] += calm_between(start, end).mean() > 0.5
        counts["drops hit within a beat"] += distances([end], drops)[0] <= beat
        counts["within 40 ms"] += distances([end], drops)[0] <= 0.04
        counts["false drops"] += np.sum((drops > start) & (drops < end - beat))
        if truth["has_riser"] is not None:
            builds = heard.tensions[(heard.times > end - 4 * beat) & (heard.times < end)].max() > 0.3
            counts["risers"] += truth["has_riser"]
            counts["builds heard" if truth["has_riser"] else "false builds"] += builds
    return counts


def score(heard, truth):
    beats, cut = np.array(truth["beats"]), (truth["cuts"] or [0])[0]
    errors = distances(beats[beats > UNSCORED_SECONDS], heard.beats)
    return {"beat F": f_measure(heard.beats, beats),
            "downbeat F": f_measure(heard.downbeats, np.array(truth["downbeats"])),
            "four-bar F": f_measure(heard.phrases, np.array(truth["phrases"])),
            "lock": seconds_to_lock(heard.beats, beats, cut),
            "error": 1000 * np.median(errors),
            "counts": score_passages(heard, truth) if heard.passages is not None else {}}


def summary(scores):
    def each(key):
        return [one[key] for one in scores]

    counts = defaultdict(int)
    for one in each("counts"):
        for key, count in one.items():
            counts[key] += int(count)
    return (f"beat F {np.mean(each('beat F')):.2f}, downbeat F {np.mean(each('downbeat F')):.2f}, " +
            f"four-bar F {np.mean(each('four-bar F')):.2f}, " * any(each("four-bar F")) +
            f"off by {np.median(each('error')):.0f} ms, lock {np.median(each('lock')):.1f} s "
            f"(longest {max(each('lock')):.1f})" + "".join(f", {key} {count}" for key, count in counts.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tracker", help="the path of portalvj-beat-tracking, or aubio")
    parser.add_argument("--whole-song", action="store_true", help="hear each song first, as render does")
    parser.add_argument("--kept-back", action="store_true", help="score the music that nothing is tuned on")
    parser.add_argument("--each", action="store_true", help="give a line for each piece")
    options = parser.parse_args()
    command = [options.tracker, str(RATE)] + ["--whole-song"] * options.whole_song
    truths = {file: json.loads(file.read_text()) for file in sorted(options.folder.glob("*.json"))}
    files = [file for file, truth in truths.items() if ("kept back" in truth["group"]) == options.kept_back]

    def score_file(file):
        samples = samples_of(file.with_suffix(".wav"))
        heard = hear_with_aubio(samples) if options.tracker == "aubio" else hear_with_portalvj(command, samples)
        return score(heard, truths[file])

    groups = defaultdict(list)
    for file, result in zip(files, ThreadPoolExecutor(2).map(score_file, files)):
        groups[truths[file]["group"]].append(result)
        if options.each:
            print(f"  {file.stem}: {summary([result])}")
    for group, scores in sorted(groups.items()):
        print(f"{group} ({len(scores)}): {summary(scores)}")


if __name__ == "__main__":
    main()
