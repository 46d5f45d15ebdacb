"""The passages of a made-up song, and the labels that follow from them."""

from __future__ import annotations

import random
from dataclasses import dataclass

import numpy as np

from signals import Signal
from song import LABEL_TIMES, PHRASE_BEATS, Grid, Label, labels_on_grid
from sounds import chance

# A gap between kicks of this many beats is a calm passage, and one over UNSURE_BEATS may be heard either way.
CALM_BEATS = 13
UNSURE_BEATS = 7
# Nothing can be heard of an event until this many seconds after it.
UNHEARD_SECONDS = 0.03


@dataclass
class Passage:
    """Places and lengths are in beats."""

    start: int
    end: int
    is_breakdown: bool
    build_beats: int  # At its end, under a riser or a roll.
    fill_beats: int  # At its end, without the kick.
    pause_beats: float  # At its end, without anything.


def plan_passages(grid: Grid, breakdown_share: float) -> list[Passage]:
    """Some songs announce nothing: the kick just stops, and just comes back."""
    show = random.choice([0, 0.5, 1, 1.3])
    passages: list[Passage] = []
    while not passages or passages[-1].end < grid.last_beat():
        start = passages[-1].end if passages else 0
        follows_breakdown = bool(passages) and passages[-1].is_breakdown
        is_breakdown = chance(0.3 if follows_breakdown else breakdown_share)
        beats = random.choice([16, 16, 16, 20, 32, 32, 32, 32, 64] if is_breakdown else [16, 32, 32, 32, 32, 64])
        builds = chance(show * (0.6 if is_breakdown else 0.06))
        passages.append(Passage(
            start=start,
            end=start + beats,
            is_breakdown=is_breakdown,
            build_beats=min(random.choice([8, 16, 16, 32, 32]), beats) if builds else 0,
            fill_beats=random.choice([1, 2, 2, 4, 4, 4, 8]) if chance(0.35 * (show + (not is_breakdown)) / 1.7) else 0,
            pause_beats=random.choice([0.5, 1, 1, 2, 4]) if chance(show * (0.3 if is_breakdown else 0.06)) else 0,
        ))
    return passages


def passage_labels(grid: Grid, passages: list[Passage], kick_beats: list[float], known_beats: int,
                   knows_each_kick: bool) -> Signal:
    labels = labels_on_grid(grid, known_beats)
    beats = grid.beats_at(LABEL_TIMES)
    labels[:, Label.KICK:] = 0
    for passage in passages:
        inside = (beats >= passage.start) & (beats < passage.end)
        if known_beats == PHRASE_BEATS:
            labels[inside, Label.COUNT] = (beats[inside] - passage.start) % PHRASE_BEATS
        if passage.build_beats:
            tension = 1 - (passage.end - beats) / passage.build_beats
            building = inside & (tension > 0)
            labels[building, Label.BUILD] = 1
            labels[building, Label.TENSION] = tension[building]

    kicks = np.array([-100.0, *sorted(kick_beats), 1e4])
    last = np.searchsorted(kicks, beats, side="right") - 1
    since_kick = beats - kicks[last]
    seconds_since_kick = since_kick * 60 / grid.bpm
    gap, gap_before = kicks[last + 1] - kicks[last], kicks[last] - kicks[np.maximum(last - 1, 0)]
    labels[:, Label.KICK] = (seconds_since_kick > 0.015) & (seconds_since_kick < 0.075)
    if not knows_each_kick:
        labels[:, Label.KICK] = np.nan
    labels[:, Label.CALM] = (gap >= CALM_BEATS) & (since_kick > 1.5)

    since_return = np.full(len(beats), np.inf)
    for before, kick in zip(kicks, kicks[1:]):
        if kick - before > UNSURE_BEATS:
            since_return[beats >= kick] = (beats - kick)[beats >= kick]
            labels[(beats >= kick) & (beats < kick + 1), Label.DROP] = 1 if kick - before >= CALM_BEATS else np.nan
    is_unheard = (gap_before > UNSURE_BEATS) & (since_return * 60 / grid.bpm < UNHEARD_SECONDS)
    labels[is_unheard, Label.CALM] = labels[is_unheard, Label.DROP] = np.nan

    is_before_song = beats < 0
    labels[is_before_song, :Label.MUSIC] = np.nan
    labels[is_before_song, Label.MUSIC] = 0
    return labels
