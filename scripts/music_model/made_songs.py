"""An endless supply of songs whose beats, bars and passages are known, and of sound that has no beat."""

from __future__ import annotations

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from arrangement import passage_labels, plan_passages
from band import Band, silence
from modules import Excerpt
from parts import DRUM_ROLES, STYLES, Harmony, Note, Part, Style, drum_notes, pick_style, tuned_notes
from signals import RATE, Signal, add_at, at_speed
from song import PHRASE_BEATS, SONG_SAMPLES, Grid, Label, Song, to_song, unknown_labels
from sounds import Sounds, beep, between, chance, filtered, noise

DRUM_CHANNEL = 9
GENERAL_MIDI_DRUMS = {"kick": (35, 36), "snare": (38, 39, 40), "hat": (42, 44, 54, 69, 70, 82),
                      "open_hat": (46, 51, 59), "cymbal": (49, 52, 55, 57), "tom": (41, 43, 45, 47, 48, 50)}
# The chance that a made-up song has each role.
ROLE_SHARES = {"kick": 1, "snare": 0.9, "hat": 0.85, "open_hat": 0.5, "percussion": 0.45,
               "bass": 0.9, "pad": 0.55, "stabs": 0.45, "tune": 0.75}


def random_grid(bpm: float) -> Grid:
    """Most songs are joined somewhere in their first bars. The others start out of silence."""
    return Grid(bpm=bpm, first_beat=random.uniform(0.1, 2) if chance(0.2) else -random.uniform(0, 32) * 60 / bpm)


def role_of(channel: int, program: int, pitch: int) -> str:
    if channel == DRUM_CHANNEL:
        return next((role for role, pitches in GENERAL_MIDI_DRUMS.items() if pitch in pitches), "percussion")
    if 32 <= program < 40:
        return "bass"
    if program in (29, 30):
        return "guitar"
    return "pad" if 48 <= program < 55 or 88 <= program < 96 else "tune"


class SongMaker:
    def __init__(self, material: Path, excerpts: list[Excerpt]) -> None:
        self.sounds = Sounds(material)
        self.scores = list(np.load(material / "scores.npz").values())
        self.backings = [(excerpt.grid, excerpt.backing) for excerpt in excerpts if excerpt.backing is not None]

    def make(self) -> Song:
        makers = [self.dance_track, self.score, self.module_with_new_drums, self.bare_drums, self.metronome,
                  self.no_music]
        return random.choices(makers, [44, 22, 21, 5, 1, 7])[0]()

    def add_roles(self, band: Band, style: Style, roles: list[str]) -> None:
        """Each role has two patterns, and the passages have two harmonies between them."""
        harmonies = [Harmony(), Harmony()]
        harmony_of = [harmonies[chance(0.3)] for _ in band.passages]
        for role in roles:
            seeds = [random.getrandbits(32), random.getrandbits(32)]
            part = Part(role)
            for passage, harmony in zip(band.passages, harmony_of):
                seed = seeds[chance(0.3)]
                if role in DRUM_ROLES:
                    part.notes += drum_notes(role, style, passage.start, passage.end, seed)
                else:
                    part.notes += tuned_notes(role, harmony, passage.start, passage.end, seed)
            band.add_part(part)

    def add_drums(self, band: Band, style: Style) -> None:
        roles = [role for role in DRUM_ROLES if chance(ROLE_SHARES.get(role, 0))]
        if chance(0.35 if style in (STYLES["breakbeat"], STYLES["drum and bass"]) else 0.04):
            band.add_loop("break")
            roles = [role for role in roles if chance(0.5)]
        if chance(0.15):
            band.add_loop("loop")
        self.add_roles(band, style, roles)

    def dance_track(self) -> Song:
        style = pick_style()
        grid = random_grid(between(*style.bpm))
        band = Band(self.sounds, grid, plan_passages(grid, breakdown_share=0.35))
        self.add_drums(band, style)
        roles = [role for role, share in ROLE_SHARES.items() if role not in DRUM_ROLES and chance(share)]
        guitars = ["guitar"] * random.randint(1, 2) if style in (STYLES["rock"], STYLES["metal"]) else []
        self.add_roles(band, style, roles + guitars + ["tune"] * chance(0.3))
        if chance(0.25):
            band.add_scattered("voice", "speech")
        if chance(0.2):
            band.add_scattered("texture", "texture")
        return band.finish(PHRASE_BEATS)

    def bare_drums(self) -> Song:
        """A few drums alone, as at a sound check."""
        style = pick_style()
        grid = random_grid(between(*style.bpm))
        band = Band(self.sounds, grid, plan_passages(grid, breakdown_share=0.2))
        self.add_roles(band, style, ["kick"] + [role for role in ("snare", "hat", "bass", "tune") if chance(0.5)])
        return band.finish(PHRASE_BEATS)

    def metronome(self) -> Song:
        """A low one counts as a kick."""
        grid = Grid(bpm=between(86, 178), first_beat=random.uniform(0, 12))
        hertz = between(45, 110) if chance(0.5) else between(300, 3000)
        sound, click, beats = silence(), beep(hertz), np.arange(grid.last_beat() + 1).tolist()
        for beat in beats:
            add_at(sound, click, grid.sample_of(beat))
        return to_song(sound, passage_labels(grid, [], beats if hertz < 200 else [], 1, knows_each_kick=True))

    def score(self) -> Song:
        """Somebody's notes, on other instruments. A tempo outside the range is brought into it."""
        table = random.choice(self.scores)
        grid = random_grid(float(np.clip(np.median(table[:, 6]), 92, 168)) * between(0.93, 1.08))
        skipped = 16 * random.randint(0, max(int(table[-1, 0] - grid.last_beat()) // 16, 0))
        length = 4 * int(table[-1, 0] // 4 + 1)
        parts: dict[tuple[str, int], list[Note]] = defaultdict(list)
        for beat, beats, pitch, velocity, channel, program, _ in table.tolist():
            role = role_of(int(channel), int(program), int(pitch))
            note_pitch = 60 if channel == DRUM_CHANNEL else pitch
            parts[role, int(pitch % 3 if role in ("tom", "percussion") else channel)] += [
                Note(at - skipped, beats, note_pitch, (velocity / 127) ** 1.5)
                for at in (beat, beat + length) if 0 <= at - skipped + 0.05 < grid.last_beat()]
        band = Band(self.sounds, grid, plan_passages(grid, breakdown_share=0.2))
        band.swing, band.steadiness = 0, 1
        for (role, _), notes in sorted(parts.items(), key=lambda item: (item[0][0] != "kick", -len(item[1])))[:11]:
            band.add_part(Part(role, notes))
        return band.finish(known_beats=4)

    def module_with_new_drums(self) -> Song:
        grid, backing = random.choice(self.backings)
        style = pick_style()
        while not 0.95 * style.bpm[0] < grid.bpm < 1.05 * style.bpm[1]:
            style = pick_style()
        band = Band(self.sounds, grid, plan_passages(grid, breakdown_share=0.35))
        self.add_drums(band, style)
        band.add_sound("backing", backing)
        return band.finish(known_beats=16)

    def no_music(self) -> Song:
        sound = silence()
        kind = random.choice(["speech", "speech", "speech", "texture", "hits", "bursts", "silence"])
        for _ in range(0 if kind == "silence" else random.choice([1, 1, 1, 2, 6])):
            start, speed = 0, between(0.65, 1.3)
            while start < SONG_SAMPLES:
                piece, samples_to_next = self.piece_without_beat(kind, speed)
                add_at(sound, piece, start, between(0.3, 1))
                start += samples_to_next
        if chance(0.6):
            sound += filtered(noise(SONG_SAMPLES), "lowpass", between(100, 11000), 1) * between(0.001, 0.1)
        labels = unknown_labels()
        labels[:, Label.MUSIC:] = 0
        labels[:, Label.CALM] = 1
        return to_song(sound, labels)

    def piece_without_beat(self, kind: str, speed: float) -> tuple[Signal, int]:
        if kind == "hits":
            return self.sounds.drum(random.choice(["snare", "tom", "percussion"])), int(between(0.07, 2) * RATE)
        if kind == "bursts":
            samples = int(random.uniform(0.06, 0.45) * RATE)
            return noise(samples) * np.float32(0.3 * random.random()), samples
        piece = at_speed(self.sounds.recorded(kind), speed)
        return piece, len(piece) + int(random.uniform(-0.3, 0.8) * RATE)
