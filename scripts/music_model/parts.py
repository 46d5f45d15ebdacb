"""Makes up the notes of a dance track: drums in a dozen styles, a bass line, chords and tunes."""

from __future__ import annotations

import random
from dataclasses import dataclass, field

from sounds import between, chance

DRUM_ROLES = ("kick", "snare", "hat", "open_hat", "cymbal", "tom", "percussion")


@dataclass
class Note:
    beat: float
    beats: float = 0.25
    pitch: float = 60
    velocity: float = 1


@dataclass
class Part:
    role: str  # One of DRUM_ROLES, or bass, pad, stabs, guitar or tune.
    notes: list[Note] = field(default_factory=list)


@dataclass
class Style:
    """A pattern has a character for each sixteenth of a bar. A digit is the chance of a hit in tenths, and x a hit."""

    weight: float
    bpm: tuple[float, float]
    kicks: str  # Several patterns, between spaces.
    snares: str


BACKBEAT = "....x.......x..."
STYLES = {
    "house": Style(20, (112, 134), "x...x...x...x... x...x...x...x.11", f"{BACKBEAT} {BACKBEAT} ....x..2.1..x..2 ."),
    "techno": Style(14, (124, 178), "x...x...x...x... x...x...x..1x.21",
                    f"{BACKBEAT} . ...2x..3.2..x.22 ............x..."),
    "pop": Style(6, (88, 135), "x...x...x...x... x.....3.x.3..... x..3..5.x.....2.", BACKBEAT),
    "breakbeat": Style(15, (115, 165), "x.4...3..28..2.. x.....7...7..... x..5..2.3.7..3.2 x.x.......x3....",
                       f"{BACKBEAT} ....x..5.5..x..3 .1..x..4.3.1x.22"),
    "drum and bass": Style(11, (155, 182), "x.........x..... x.3...2..282..1. x.x.......xx.... x.....x...3.....",
                           f"{BACKBEAT} ....x..5.5..x..3 ....x..3.4..8.5."),
    "hip hop": Style(8, (80, 112), "x.23..34327..2.2 x......7.37..... x..7..2.7.4....2",
                     f"{BACKBEAT} ....x..1.1..x..1"),
    "reggaeton": Style(4, (85, 112), "x...x...x...x... x...x...x...x... x..x....x..x....",
                       "...x..x....x..x. ......x.......x. ...x..x....x..x5"),
    "half time": Style(6, (130, 178), "x..2..4....2..3. x.....2...4.1... x.1.3.1.......2.",
                       "........x....... ........x.....12"),
    "garage": Style(3, (126, 142), "x......3..x..2.. x..4......7....2", f"{BACKBEAT} ....x..3....x..2"),
    "rock": Style(10, (92, 180), "x.3...4.x.5...2. x.....x.x....... x.x...x.x.x...x. x.x.x.x.x.x.x.x. x..4..5.4.7..2..",
                  f"{BACKBEAT} {BACKBEAT} {BACKBEAT} ....x..2....x.1."),
    "metal": Style(2, (120, 180), "xxxxxxxxxxxxxxxx x.xxx.xxx.xxx.xx x.x.x.x.x.x.x.x. x...x...x...x...",
                   f"{BACKBEAT} {BACKBEAT} ........x....... ..x...x...x...x."),
    "free": Style(4, (88, 170), "x12331427242313 x..x..x...x..x.. x..x..x.x..x..x.", f"{BACKBEAT} 1122712312227233"),
}
HATS = """x.x.x.x.x.x.x.x. x.x.x.x.x.x.x.x. xxxxxxxxxxxxxxxx ..x...x...x...x. x.xxx.xxx.xxx.xx 8484848484848484
    x...x...x...x..."""
OPEN_HATS = "..x...x...x...x. ..x...x...x...x. ..2...3...2...6. x...x...x...x... x.x.x.x.x.x.x.x."
BASSES = """..x...x...x...x. .xxx.xxx.xxx.xxx x.x.x.x.x.x.x.x. xxxxxxxxxxxxxxxx x............... x..x..x...x..x..
    x..x..x.x..x..x. 8253526372545253 x.....5.3.5...3. x...x...x...x... ..xx..xx..xx..xx x.xxx.xxx.xxx.xx"""
STABS = """..x...x...x...x. x..x..x...x..x.. x..x..x.x..x..x. 6243425252434242 x.x.x.x.x.x.x.x. x...x...x...x...
    ....x.......x... x.....x......... x.xx.xx.x.xx.x.x"""
TUNES = "xxxxxxxxxxxxxxxx x.x.x.x.x.x.x.x. 8.5.6.5.7.5.6.4. 8253625372536252 7...4.3.5...4.2. x..x..x..x..x.x."
SCALES = ([0, 2, 3, 5, 7, 8, 10], [0, 2, 4, 5, 7, 9, 11], [0, 1, 3, 5, 7, 8, 10])


def pick_style() -> Style:
    return random.choices(list(STYLES.values()), [style.weight for style in STYLES.values()])[0]


def rhythm(patterns: str, bars: int) -> list[float]:
    """The beats of the hits in so many bars. Each bar throws its own dice, unless all bars are alike."""
    pattern = random.choice(patterns.split())

    def one_bar() -> list[float]:
        return [step / 4 for step, sign in enumerate(pattern) if sign == "x" or sign != "." and chance(int(sign) / 10)]

    first = one_bar()
    is_alike = chance(0.4)
    return [4 * bar + beat for bar in range(bars) for beat in (first if is_alike else one_bar())]


def repeated(notes: list[Note], bars: int, start: int, end: int) -> list[Note]:
    return [Note(at + note.beat, note.beats, note.pitch, note.velocity)
            for at in range(start, end, 4 * bars) for note in notes if at + note.beat < end]


def drum_notes(role: str, style: Style, start: int, end: int, seed: int) -> list[Note]:
    """The same seed gives the same pattern, so that a passage can keep that of the one before."""
    state = random.getstate()
    random.seed(seed)
    patterns = {"kick": style.kicks, "snare": style.snares, "hat": HATS, "open_hat": OPEN_HATS}
    bars = random.choice([1, 2, 2, 4])
    beats = rhythm(patterns.get(role, "2122122221221222 ...3..4..3.2..4. 4343434343434343"), bars)
    softest = {"kick": between(0.6, 1), "snare": between(0.25, 1)}.get(role, between(0.3, 1))
    accent = 0.5 if "hat" in role and chance(0.5) else 0
    notes = [Note(beat, velocity=1 if beat % 1 == accent else random.uniform(softest, (1 + softest) / 2))
             for beat in beats]
    random.setstate(state)
    return repeated(notes, bars, start, end)


class Harmony:
    """A key, and a round of chords."""

    def __init__(self) -> None:
        self.key = random.randint(28, 40)
        self.scale = random.choice(SCALES)
        self.chord_beats = random.choice([2, 4, 4, 4, 4, 8, 8, 16])
        count = random.choice([1, 2, 4, 4, 4, 8])
        self.roots = [random.choice([0, 0, 0, 0, 5])] + [random.choice([0, 2, 3, 4, 5, 5, 6]) for _ in range(count - 1)]
        self.early_beats = 0.5 if chance(0.1) else 0

    def pitch(self, beat: float, degree: int) -> int:
        root = self.roots[int((beat + self.early_beats) // self.chord_beats) % len(self.roots)]
        octave, step = divmod(root + degree, 7)
        return self.key + 12 * octave + self.scale[step]


def tuned_notes(role: str, harmony: Harmony, start: int, end: int, seed: int) -> list[Note]:
    """The pitch of a motif's note is first a degree over the chord's root."""
    state = random.getstate()
    random.seed(seed)
    bars = random.choice([1, 1, 2, 2, 4])
    if role == "pad":
        bars = 4
        beats = [float(beat) for beat in range(0, 16, harmony.chord_beats)]
    elif role == "tune" and chance(0.12):
        bars = 4
        beats = [0.75 * step for step in range(21)]
    else:
        beats = rhythm({"bass": BASSES, "guitar": BASSES, "stabs": STABS}.get(role, TUNES), bars)
    held_share = 1 if role == "pad" else random.choice([0.4, 0.7, 0.95, 1])
    octave = {"bass": 0, "guitar": 7}.get(role, 7 * random.randint(2, 3) + 7 * (role == "tune" and chance(0.4)))
    choices = random.choice([[0], [0, 0, 7], [0, 0, 0, 2, 4, 6]]) if role == "bass" else [0, 1, 2, 2, 4, 4, 5, 7, 9]
    figure = random.choices(choices, k=random.choice([2, 3, 4, 4, 8, 8, 16, 32]))
    motif = []
    for index, (beat, next_beat) in enumerate(zip(beats, beats[1:] + [4 * bars])):
        chord = {"pad": [0, 2, 4], "stabs": [0, 2, 4], "guitar": [0, 4]}.get(role, [figure[index % len(figure)]])
        velocity = random.uniform(0.7, 1)
        motif += [Note(beat, (next_beat - beat) * held_share, octave + degree, velocity) for degree in chord]
    random.setstate(state)
    notes = repeated(motif, bars, start, end)
    for note in notes:
        note.pitch = harmony.pitch(note.beat - start, int(note.pitch))
    return notes
