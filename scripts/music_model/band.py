"""Plays parts on instruments, passage by passage, and mixes them into a song."""

from __future__ import annotations

import random

import numpy as np
from scipy import signal

from arrangement import Passage, passage_labels
from parts import DRUM_ROLES, Note, Part
from signals import RATE, Signal, add_at, at_speed, from_decibels, loudness, seconds_of
from song import SONG_SAMPLES, Grid, Song, to_song
from sounds import TURN, Sounds, at_full_scale, between, chance, driven, falling, filtered, noise

# The loudness of each role in decibels, from and to.
LEVELS = {"kick": (-10, 5), "snare": (-12, -1), "hat": (-28, -11), "open_hat": (-24, -9), "cymbal": (-20, -7),
          "tom": (-14, -3), "percussion": (-24, -8), "bass": (-9, 5), "pad": (-16, -2), "stabs": (-14, -1),
          "guitar": (-6, 4), "tune": (-15, -1), "backing": (-5, 5), "break": (-5, 3), "loop": (-18, -5),
          "voice": (-12, 0), "texture": (-20, -5), "riser": (-16, -2), "roll": (-12, -2)}
# The chance that a role plays in a breakdown. In other passages nearly all do.
IN_BREAKDOWN = {"kick": 0, "break": 0, "snare": 0.2, "hat": 0.4, "open_hat": 0.25, "bass": 0.55, "tom": 0.15,
                "percussion": 0.4, "loop": 0.4, "backing": 1}


def silence() -> Signal:
    return np.zeros(SONG_SAMPLES, np.float32)


class Band:
    """Add the kick before the parts that duck under it."""

    def __init__(self, sounds: Sounds, grid: Grid, passages: list[Passage]) -> None:
        self.sounds, self.grid, self.passages = sounds, grid, passages
        self.drums, self.others, self.echoing = silence(), silence(), silence()
        self.kick_beats: list[float] = []
        self.knows_each_kick = True
        self.swing = random.uniform(0.02, 0.085) if chance(0.2) else 0
        self.looseness = between(0.002, 0.01) if chance(0.2) else 0
        self.recorded_share = random.choice([0.1, 0.4, 0.8])
        self.steadiness = random.choice([0.35, 0.6, 0.8, 1, 1])
        self.plays_through = chance(0.25)  # Then a breakdown may lack nothing but the kick.

    def spans_of(self, role: str) -> list[tuple[float, float]]:
        """The beats between which a role plays."""
        spans = []
        for passage in self.passages:
            always = role in ("kick", "break", "backing")
            share = IN_BREAKDOWN.get(role, 0.8) if passage.is_breakdown else 1 if always else self.steadiness
            if self.plays_through and share > 0:
                share = max(share, 0.9)
            rests_in_fill = role in ("kick", "break") or role in ("bass", "hat", "open_hat") and chance(0.5)
            rest = max(passage.fill_beats * rests_in_fill, passage.pause_beats)
            late = (passage.end - passage.start) // 8 * 4 if passage.is_breakdown and chance(0.25) else 0
            if chance(share):
                spans.append((passage.start + late - 0.05, passage.end - rest - 0.05))
        return spans

    def start_of(self, note: Note) -> int:
        is_swung = abs(note.beat % 0.5 - 0.25) < 0.01
        return self.grid.sample_of(note.beat + self.swing * is_swung) + int(random.gauss(0, self.looseness) * RATE)

    def add_part(self, part: Part) -> None:
        spans = self.spans_of(part.role)
        notes = [note for note in part.notes if note.beat < self.grid.last_beat()
                 and any(start <= note.beat < end for start, end in spans)]
        if part.role in ("bass", "stabs", "tune") and chance(0.2):
            plays_in_bar = [chance(0.6) for _ in range(random.choice([2, 4, 8, 8]))]
            notes = [note for note in notes if plays_in_bar[int(note.beat // 4) % len(plays_in_bar)]]
        if part.role == "kick":
            self.kick_beats += [note.beat for note in notes]
        if notes:
            self.mix_in(part.role, self.hits(part.role, notes) if part.role in DRUM_ROLES else self.tones(part, notes))

    def hits(self, kind: str, notes: list[Note]) -> Signal:
        track, sound = silence(), self.sounds.drum(kind)
        for note in notes:
            tuned = sound if note.pitch == 60 else at_speed(sound, 2 ** ((note.pitch - 60) / 12))
            add_at(track, tuned, self.start_of(note), note.velocity)
        return track

    def tones(self, part: Part, notes: list[Note]) -> Signal:
        middle = float(np.median([note.pitch for note in notes]))
        voice = self.sounds.voice(middle, part.role == "pad", self.recorded_share)
        track = silence()
        played: dict[tuple[float, int], Signal] = {}
        for note in notes:
            eighths_of_beat = max(round(note.beats * 8), 1)
            if (note.pitch, eighths_of_beat) not in played:
                played[note.pitch, eighths_of_beat] = voice.note(note.pitch, eighths_of_beat * 7.5 / self.grid.bpm)
            add_at(track, played[note.pitch, eighths_of_beat], self.start_of(note), note.velocity)
        if part.role == "guitar" or chance(0.08):
            track = filtered(driven(track, between(4, 60)), "lowpass", between(2500, 7000))
        if part.role == "bass" and chance(0.3):
            self.add_plucks(track, notes)
        if chance(0.1):
            track *= self.on_each(random.choice([0.25, 0.5, 0.5, 1]), between(0.2, 0.8), 0.9)
        if part.role != "bass" and chance(0.3):
            delay, gain = self.grid.samples_in(random.choice([0.75, 0.75, 0.5, 1, 1.5])), random.uniform(0.2, 0.6)
            dry = track.copy()
            add_at(track, dry, delay, gain)
            add_at(track, dry, 2 * delay, gain**2)
        return track

    def add_plucks(self, track: Signal, notes: list[Note]) -> None:
        """A click or a slap at the start of each note, which makes a bass line sound more like a kick."""
        pluck = filtered(noise(2400), "bandpass", [between(80, 600), between(1200, 8000)], 1)
        pluck = at_full_scale(pluck * falling(2400, between(0.003, 0.03))) * np.abs(track).max() * between(0.2, 1.2)
        for note in notes:
            add_at(track, pluck, self.start_of(note), note.velocity)

    def on_each(self, beats: float, closed_share: float, depth: float) -> Signal:
        """A gain that dips at the start of each stretch of so many beats, and comes back."""
        period = beats * 60 / self.grid.bpm
        cycles = (seconds_of(SONG_SAMPLES) - np.float32(self.grid.first_beat)) / np.float32(period)
        phase = cycles - np.floor(cycles)
        opening = np.minimum(np.minimum(phase / closed_share, (1 - phase) * 30), 1)
        return np.asarray(1 - depth + depth * opening, np.float32)

    def add_sound(self, role: str, sound: Signal) -> None:
        """For a role that is not made of notes."""
        track = silence()
        for start, end in self.spans_of(role):
            first, last = (min(max(self.grid.sample_of(beat), 0), SONG_SAMPLES) for beat in (start, end))
            track[first:last] = sound[first:last]
            if role == "break":
                self.kick_beats += np.arange(round(start), end).tolist()
                self.knows_each_kick = False
        self.mix_in(role, track)

    def add_loop(self, role: str) -> None:
        """A recorded loop at the song's tempo, with some of its eighths changed round."""
        loop = self.sounds.recorded(role)
        beats = 2 ** round(np.log2(len(loop) / RATE * 128 / 60))
        loop = at_speed(loop, len(loop) / self.grid.samples_in(beats))
        eighths = np.array_split(loop, 2 * beats)
        change_share = random.choice([0, 0, 0.3])
        order = [random.randrange(len(eighths)) if step % 4 and chance(change_share) else step % len(eighths)
                 for step in range(32)]
        track = silence()
        for step in range(int(2 * self.grid.last_beat()) + 1):
            add_at(track, eighths[order[step % 32]], self.grid.sample_of(step / 2))
        self.add_sound(role, track if role == "break" else filtered(track, "highpass", between(250, 900)))

    def add_scattered(self, role: str, kind: str) -> None:
        """Words or noises, which start on a beat and take no further notice of it."""
        track, beat = silence(), 0
        while beat < self.grid.last_beat():
            sound = at_speed(self.sounds.recorded(kind), between(0.75, 1.4))
            add_at(track, sound, self.grid.sample_of(beat))
            beat += len(sound) // self.grid.samples_in(1) + random.choice([1, 2, 4, 8])
        self.add_sound(role, track)

    def mix_in(self, role: str, track: Signal) -> None:
        track *= np.float32(from_decibels(random.uniform(*LEVELS[role])) / loudness(track))
        mix = self.drums if role in (*DRUM_ROLES, "break", "roll") else self.others
        mix += track
        if role not in ("kick", "bass") and chance(0.5):
            self.echoing += track

    def riser(self, samples: int) -> Signal:
        progress = seconds_of(samples) * np.float32(RATE / samples)
        if chance(0.4):
            hertz = between(80, 500) * np.float32(between(2, 12)) ** progress
            sound = 2 * (np.cumsum(hertz / RATE, dtype=np.float64) % 1) - 1
        else:
            start_hertz = between(150, 1500)
            sweep = np.sin(TURN * np.cumsum(start_hertz * np.float32(8000 / start_hertz) ** progress / RATE))
            sound = at_full_scale(filtered(noise(samples), "lowpass", between(200, 4000))) * sweep
        return np.asarray(at_full_scale(sound) * (0.05 + progress ** between(0.6, 2.5)), np.float32)

    def add_builds_and_fills(self) -> None:
        risers = silence()
        rolls: list[Note] = []
        toms: list[Note] = []
        crashes: list[Note] = []
        crash_share, fill_share = random.choice([0, 0.6, 1]), random.choice([0, 0.5, 0.8])
        for passage in self.passages:
            start, end = passage.end - passage.build_beats, passage.end - passage.pause_beats
            crashes += [Note(beat) for beat in range(passage.start, passage.end, 16)
                        if chance(crash_share / (1 if (beat - passage.start) % 32 == 0 else 4))]
            has_riser = passage.build_beats > 0 and chance(0.75)
            if has_riser:
                add_at(risers, self.riser(self.grid.samples_in(end - start)), self.grid.sample_of(start))
            if passage.build_beats and (not has_riser or chance(0.5)):
                beat, first_step, rise = float(start), random.choice([1, 0.5, 0.25]), random.choice([0, 0, 7])
                while beat < end:
                    progress = (beat - start) / passage.build_beats
                    rolls.append(Note(beat, pitch=60 + round(rise * progress), velocity=0.15 + 0.85 * progress))
                    beat += max(first_step / 2 ** ((progress >= 0.5) + (progress >= 0.75)), 0.125)
            elif chance(fill_share):
                steps = range(random.choice([4, 4, 8, 8, 16]), 0, -1)
                notes = [Note(passage.end - step / 4, pitch=60 + min(step, 8) // 2) for step in steps if chance(0.7)]
                (toms if chance(0.5) else rolls).extend(notes)
            for beat in range(passage.start, passage.end, 16) if passage.is_breakdown else ():
                if chance(0.25 if beat == passage.start else 0.06):
                    boom = at_speed(self.sounds.recorded("boom"), between(0.7, 1.3))
                    add_at(risers, boom, self.grid.sample_of(beat), between(0.5, 3))
        self.mix_in("riser", risers)
        for role, kind, notes in (("roll", "snare", rolls), ("tom", "tom", toms), ("cymbal", "cymbal", crashes)):
            if notes:
                self.mix_in(role, self.hits(kind, notes))

    def treat_breakdowns(self) -> None:
        """Breakdowns are often thinner or duller, and often made up to the same loudness."""
        for passage in self.passages:
            first, last = (max(self.grid.sample_of(beat), 0) for beat in (passage.start, passage.end))
            part = self.others[first:last]
            if len(part) < RATE or not chance(0.6 if passage.is_breakdown else 0.1):
                continue
            kind, hertz = random.choice([("highpass", between(80, 600)), ("lowpass", between(300, 5000))])
            opening = np.linspace(random.random() * chance(0.5), random.random() * chance(0.5), len(part))
            part[:] = (part * opening + filtered(part, kind, hertz) * (1 - opening)) * between(0.6, 1.8)

    def muffle_passages(self, mix: Signal) -> None:
        """A kick behind a closed filter is still a kick."""
        for passage in self.passages:
            first, last = (max(self.grid.sample_of(beat), 0) for beat in (passage.start, passage.end))
            if len(mix[first:last]) > RATE and chance(0.08):
                mix[first:last] = filtered(mix[first:last], "lowpass", between(250, 3000))

    def finish(self, known_beats: int) -> Song:
        self.add_builds_and_fills()
        self.treat_breakdowns()
        if chance(0.35):
            depth, recovery = random.uniform(0.4, 1), self.grid.samples_in(between(0.25, 0.8))
            dip = np.linspace(1 - depth, 1, recovery, dtype=np.float32)
            gains = np.ones(SONG_SAMPLES, np.float32)
            every_beat = [float(beat) for beat in range(int(self.grid.last_beat()) + 1)]
            for beat in every_beat if chance(0.3) else self.kick_beats:
                stretch = gains[max(self.grid.sample_of(beat), 0):][:recovery]
                stretch[:] = dip[:len(stretch)]
            self.others *= gains
        mix = self.drums + self.others
        self.muffle_passages(mix)
        if chance(0.7):
            tail = filtered(noise(2 * RATE), "bandpass", [150, between(2000, 9000)], 1)
            tail *= falling(2 * RATE, between(0.08, 0.6))
            tail *= between(0.1, 0.9) / np.linalg.norm(tail)
            mix += signal.oaconvolve(self.echoing, tail)[:SONG_SAMPLES]
        labels = passage_labels(self.grid, self.passages, self.kick_beats, known_beats, self.knows_each_kick)
        return to_song(driven(mix, between(0.5, 4)), labels)
