"""Seeded dance music, crowds and rooms, with the true beat, for compare_beat_trackers.py. Needs python3-numpy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

Signal = np.ndarray[Any, Any]

STYLES = ("techno", "house", "breakbeat")
TURN = 2 * np.pi

# A pattern has a character for each sixteenth: x is a full hit, o a soft one, and a dot is a rest.
FOUR_KICKS = "x...x...x...x..."
BACKBEAT = "....x.......x..."
REST = "................"
TECHNO_KICKS = (FOUR_KICKS, FOUR_KICKS, "x...x...x...x...x...x...x...x.o.", "x..ox...x...x...")
# Kick and snare.
BREAKS = (
    ("x.........x.....", "....x.......x..."),
    ("x.x.......xx....", "....x..o.o..x..o"),
    ("x.x.......xx....x.x.......x.....", "....x..o.o..x..o....x..o.o....x."),
    ("x.x...x...x..x..", "....x..o.o.ox..o"),
    ("x..x..x...x.....", "....x.......x..."),
    ("x......xx.x.....x..x......x..x..", "....x.......x.......x..o....x..."),
    ("x.....x..x......", "....x.......x.o."),
)
CLOSED_HATS = ("oooooooooooooooo", "x.x.x.x.x.x.x.x.", "ooxoooxoooxoooxo", ".o.o.o.o.o.o.o.o", "o..oo..oo..oo.oo")
OFF_BEATS = "..x...x...x...x."
BASS_LINES = (OFF_BEATS, OFF_BEATS, ".oxo.oxo.oxo.oxo", "x..x..x...x..x..", "..x..x....x..x.x", "x.....x...x.....")
# The last two do not fit the bar: they repeat after three and five sixteenths.
STABS = (REST, OFF_BEATS, "...x..x....x..x.", "x..x..x...x.....", "x..", "x.o..")


def rms(signal: Signal) -> float:
    return float(np.sqrt(np.mean(signal**2)))


def gain_of(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def fast_length(length: int) -> int:
    """The first length from `length` on at which a transform is quick."""
    return min(factor << int(np.ceil(np.log2(max(length / factor, 1)))) for factor in (2, 3, 5, 9, 15))


def band_pass(signal: Signal, rate: int, low: float, high: float) -> Signal:
    """Causal, and 12 dB an octave on each side."""
    length = fast_length(len(signal) + rate // 20)
    s = 1j * np.fft.rfftfreq(length, 1 / rate)
    high_pass = s**2 / (s**2 + np.sqrt(2) * low * s + low**2)
    low_pass = high**2 / (s**2 + np.sqrt(2) * high * s + high**2)
    return np.fft.irfft(np.fft.rfft(signal, length) * high_pass * low_pass, length)[: len(signal)]


def add_at(mix: Signal, sound: Signal, start: int) -> None:
    if 0 <= start < len(mix):
        mix[start:][: len(sound)] += sound[: len(mix) - start]


class Instruments:
    """Each call makes a new variant of a sound, with a peak near 1."""

    def __init__(self, random: Generator, rate: int) -> None:
        self.random = random
        self.rate = rate

    def times(self, seconds: float) -> Signal:
        return np.arange(int(seconds * self.rate)) / self.rate

    def noise(self, low: float, high: float, decay: float) -> Signal:
        time = self.times(6 * decay)
        sound = band_pass(self.random.normal(size=len(time)), self.rate, low, high) * np.exp(-time / decay)
        return np.asarray(sound / np.abs(sound).max())

    def kick(self) -> Signal:
        between = self.random.uniform
        time = self.times(0.6)
        hertz = between(42, 62) + between(60, 260) * np.exp(-time / between(0.008, 0.035))
        body = np.sin(TURN * np.cumsum(hertz) / self.rate) * np.exp(-time / between(0.05, 0.15))
        drive = between(1, 3)
        sound = np.tanh(drive * body) / np.tanh(drive)
        add_at(sound, between(0.03, 0.4) * self.noise(1000, 6000, 0.004), 0)
        return np.asarray(sound)

    def snare(self) -> Signal:
        between = self.random.uniform
        sound = 0.8 * self.noise(between(300, 1200), 8000, between(0.04, 0.09))
        time = self.times(0.24)
        add_at(sound, 0.5 * np.sin(TURN * between(160, 240) * time) * np.exp(-time / 0.04), 0)
        return sound

    def clap(self) -> Signal:
        sound = np.zeros(self.rate // 2)
        for start, decay in ((0, 0.004), (0.009, 0.004), (0.019, 0.05)):
            add_at(sound, self.noise(800, 3500, decay), int(start * self.rate))
        return sound

    def saw(self, hertz: float, seconds: float, cutoff: float) -> Signal:
        phase = hertz * self.times(seconds) + self.random.random()
        sound = band_pass(2 * (phase % 1) - 1, self.rate, 20, cutoff)
        return np.asarray(sound / np.abs(sound).max())

    def note(self, pitches: list[float], seconds: float, cutoff: float, attack: float, decay: float) -> Signal:
        time = self.times(seconds)
        sound = np.mean([self.saw(hertz, seconds, cutoff) for hertz in pitches], axis=0)
        envelope = np.minimum(np.minimum(time, seconds - time) / attack, 1) * np.exp(-time / decay)
        return np.asarray(sound * envelope)


@dataclass
class Part:
    pattern: str
    sounds: list[Signal]  # They take turns, a bar each.
    gain: float


def choose_parts(random: Generator, rate: int, style: str, bpm: float) -> dict[str, Part]:
    make = Instruments(random, rate)
    between = random.uniform
    if style == "breakbeat":
        kicks, snares = BREAKS[random.integers(len(BREAKS))]
        snare = Part(snares, [make.snare()], between(0.6, 1))
    elif style == "house":
        kicks = FOUR_KICKS
        snare = Part(BACKBEAT, [make.clap()], between(0.3, 0.7))
    else:
        kicks = random.choice(TECHNO_KICKS)
        snare = Part(random.choice([REST, REST, BACKBEAT]), [make.clap()], between(0.2, 0.5))
    roots = between(41, 62) * 2 ** (random.choice([0, 0, 3, 5, 7], 4) / 12)
    bass_seconds = between(0.8, 1.8) * 15 / bpm
    bass_cutoff = between(120, 900)
    basses = [make.note([root], bass_seconds, bass_cutoff, 0.004, 0.3) for root in roots]
    stabs = [make.note([root * 4, root * 4.76, root * 6], 0.25, 2500, 0.003, 0.08) for root in roots]
    open_hats = OFF_BEATS if style != "breakbeat" or random.random() < 0.3 else REST
    percussion = "".join(random.choice(["x", "o", "."], 16, p=[0.1, 0.15, 0.75]))
    return {
        "kick": Part(kicks, [make.kick()], between(0.8, 1)),
        "snare": snare,
        "closed hat": Part(random.choice(CLOSED_HATS), [make.noise(7000, 15000, 0.015)], between(0.1, 0.3)),
        "open hat": Part(open_hats, [make.noise(5000, 14000, between(0.04, 0.1))], between(0.15, 0.45)),
        "percussion": Part(percussion, [make.noise(300, 1500, 0.02)], between(0.1, 0.35)),
        "bass": Part(random.choice(BASS_LINES), basses, between(0.35, 0.8)),
        "stab": Part(random.choice(STABS), stabs, between(0.2, 0.5)),
    }


def play_track(random: Generator, rate: int, style: str, bpm: float, bars: int, breakdown: range) -> Signal:
    """Starts on a bar. The bars in `breakdown` have pads, a rising noise and perhaps stabs, but no drums or bass."""
    make = Instruments(random, rate)
    parts = choose_parts(random, rate, style, bpm)
    sixteenth = 15 / bpm
    # The share of a sixteenth by which every second one is late. A third makes triplets.
    swing = random.uniform(0.08, 0.33) if random.random() < (0.25 if style == "techno" else 0.7) else 0
    looseness = 0.004 if style == "breakbeat" else 0.0005
    stabs_go_on = random.random() < 0.4
    mix = np.zeros(int(bars * 16 * sixteenth * rate))
    for step in range(bars * 16):
        bar = step // 16
        time = (step + swing * (step % 2)) * sixteenth
        is_fill = bar % 8 == 7 and step % 16 >= 8
        for name, part in parts.items():
            mark = part.pattern[step % len(part.pattern)]
            if is_fill and name in ("kick", "snare"):
                mark = random.choice(list("xo.." if name == "snare" else "x....."))
            if mark == "." or (bar in breakdown and not (name == "stab" and stabs_go_on)):
                continue
            gain = part.gain * (1 if mark == "x" else 0.4) * random.uniform(0.85, 1)
            start = int((time + random.normal(0, looseness)) * rate)
            add_at(mix, gain * part.sounds[bar % len(part.sounds)], start)

    level = rms(mix)
    pad_attack = random.uniform(0.05, 0.8)
    pads = []
    for root in random.uniform(110, 220, 3):
        pitches = [root * ratio * detune for ratio in (1, 1.19, 1.5) for detune in (0.997, 1.003)]
        pad = make.note(pitches, 32 * sixteenth + pad_attack, 2000, pad_attack, 20)
        pads.append(pad * level / rms(pad))
    for bar in range(0, bars, 2):
        add_at(mix, (0.6 if bar in breakdown else 0.15) * pads[bar // 2 % 3], int(bar * 16 * sixteenth * rate))
    if breakdown:
        rise = np.linspace(0, 1, int(64 * sixteenth * rate)) ** 2
        hiss = band_pass(random.normal(size=len(rise)), rate, 1500, 9000)
        add_at(mix, 0.5 * level * rise * hiss, int((breakdown.stop - 4) * 16 * sixteenth * rate))
    return np.asarray(mix / level)


def talk(random: Generator, rate: int, seconds: float, voices: int) -> Signal:
    """Syllables of uneven length with pauses: a buzz through two resonances, and sometimes a hiss before it."""
    make = Instruments(random, rate)
    between = random.uniform
    syllables = []
    for _ in range(60):
        length = between(0.08, 0.3)
        buzz = make.note([between(90, 260)], length, 4000, between(0.01, 0.04), 0.3)
        first, second = between(300, 800), between(900, 2400)
        sound = band_pass(buzz, rate, first, first) + 0.7 * band_pass(buzz, rate, second, second)
        if random.random() < 0.4:
            sound = np.concatenate([0.07 * make.noise(3000, 8000, 0.01), sound])
        syllables.append(sound)
    mix = np.zeros(int(seconds * rate))
    for _ in range(voices):
        loudness = between(0.3, 1)
        start = int(between(0, 0.5) * rate)
        while start < len(mix):
            syllable = syllables[random.integers(len(syllables))]
            add_at(mix, loudness * between(0.4, 1) * syllable, start)
            pause = between(0.2, 1) if random.random() < 0.15 else between(0, 0.04)
            start += len(syllable) + int(pause * rate)
    return np.asarray(mix / rms(mix))


def crowd(random: Generator, rate: int, seconds: float) -> Signal:
    """Many voices and a roar that swells, with stray claps, whistles and knocks on the microphone."""
    make = Instruments(random, rate)
    between = random.uniform
    mix = talk(random, rate, seconds, int(random.integers(6, 25)))
    roar = band_pass(random.normal(size=len(mix)), rate, 80, 1800)
    swells = between(0.2, 1.2, int(seconds / 3) + 2)
    mix += roar / rms(roar) * np.interp(np.arange(len(mix)) / rate / 3, np.arange(len(swells)), swells)
    for _ in range(int(seconds * between(0.5, 4))):
        add_at(mix, between(2, 10) * make.noise(700, 5000, 0.008), int(random.integers(len(mix))))
    for _ in range(int(seconds / 10)):
        time = make.times(between(0.3, 1.2))
        whistle = np.sin(TURN * between(1500, 3000) * (time + 0.05 * time**2)) * np.sin(np.pi * time / time[-1])
        add_at(mix, 2 * whistle, int(random.integers(len(mix))))
        add_at(mix, between(2, 8) * make.noise(40, 200, 0.03), int(random.integers(len(mix))))
    return np.asarray(mix / rms(mix))


def in_room(random: Generator, rate: int, music: Signal, crowd_decibels: float) -> Signal:
    """What a microphone gives: reverberation, a crowd at that level against the music, less bass, and some overload."""
    between = random.uniform
    reverb_seconds = between(0.4, 1.6)
    time = np.arange(int(reverb_seconds * rate)) / rate
    response = band_pass(random.normal(size=len(time)), rate, 30, 4000) * 1000 ** (-time / reverb_seconds)
    response[time < between(0.008, 0.03)] = 0
    response *= gain_of(between(-12, 0)) / np.sqrt(np.sum(response**2))
    # The response has its energy below 4 kHz, as the music has. This keeps its gain there at the chosen figure.
    response *= np.sqrt(4400 / (rate / 2))
    response[0] = 1
    length = fast_length(len(music) + len(response))
    heard = np.fft.irfft(np.fft.rfft(music, length) * np.fft.rfft(response, length), length)[: len(music)]
    heard = band_pass(heard, rate, between(25, 110), between(8000, 16000))
    noise = crowd(random, rate, len(music) / rate + 1)[: len(music)]
    mix = heard / rms(heard) + gain_of(crowd_decibels) * noise
    return np.asarray(np.tanh(between(0.05, 0.3) * mix) * gain_of(between(-24, 0)))


@dataclass
class Recording:
    samples: Signal
    rate: int
    times: Signal  # Seconds, in steps of 10 ms.
    beats: Signal  # The true count at each of `times`.
    marks: dict[str, float]  # Seconds at which something happens.


def whole_track(seed: int, style: str, bpm: float, rate: int, crowd_decibels: float) -> Recording:
    """Starts anywhere in a bar. After 25 s the pitch moves 4%, at once or over up to 8 s. A breakdown follows."""
    random = np.random.default_rng(seed)
    bar_seconds = 240 / bpm
    first_quiet_bar = 2 * int(random.uniform(52, 60) / bar_seconds / 2)
    breakdown = range(first_quiet_bar, first_quiet_bar + 16)
    track = play_track(random, rate, style, bpm, breakdown.stop + int(17 / bar_seconds), breakdown)

    move_start = 25
    move_end = move_start + random.choice([0.01, 2, 4, 8])
    times = np.arange(0, len(track) / rate * 1.05, 0.01)
    speeds = np.interp(times, [move_start, move_end], [1, random.choice([0.96, 1.04])])
    places = random.uniform(0, bar_seconds) + np.cumsum(speeds) * 0.01
    end = np.interp(len(track) / rate, places, times)
    sample_places = np.interp(np.arange(int(end * rate)) / rate, times, places) * rate
    music = np.interp(sample_places, np.arange(len(track)), track)
    marks = {
        "move start": move_start,
        "move end": move_end,
        "breakdown start": float(np.interp(breakdown.start * bar_seconds, places, times)),
        "breakdown end": float(np.interp(breakdown.stop * bar_seconds, places, times)),
    }
    return Recording(in_room(random, rate, music, crowd_decibels), rate, times, places * bpm / 60, marks)


def two_tracks(seed: int, style: str, bpm: float, rate: int, crowd_decibels: float) -> Recording:
    """After 20 s, a cut from a track of any style and tempo to one of this style and tempo."""
    random = np.random.default_rng(seed)
    cut, length = 20, 50
    first_bpm = random.uniform(90, 175)
    first = play_track(random, rate, random.choice(STYLES), first_bpm, 16, range(0))[: cut * rate]
    second = play_track(random, rate, style, bpm, int(bpm / 8) + 1, range(0))[: (length - cut) * rate]
    music = np.concatenate([first, gain_of(random.uniform(-4, 4)) * second])
    times = np.arange(0, length, 0.01)
    beats = np.where(times < cut, times * first_bpm / 60, (times - cut) * bpm / 60)
    return Recording(in_room(random, rate, music, crowd_decibels), rate, times, beats, {"cut": cut})


def no_music(seed: int, rate: int, seconds: float) -> Signal:
    """A crowd for even seeds, and one or two speakers for odd ones."""
    random = np.random.default_rng(seed)
    sound = talk(random, rate, seconds, int(random.integers(1, 3))) if seed % 2 else crowd(random, rate, seconds)
    return 0.05 * sound
