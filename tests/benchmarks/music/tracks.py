"""The benchmark's music, from the packages of Debian 12. The music model was trained on none of it.

Tempos come from a song's project or note file, or from the length of a loop of whole bars. The ranges of drums and
breakdowns are model-labelled, from spectrograms.
"""

from dataclasses import dataclass, field


@dataclass
class Track:
    """Bars have four beats, and count from 0 at `first_beat`."""

    name: str
    package: str
    files: str  # A pattern. All files that fit are played together.
    bpm: float
    first_bar: int
    seconds: float
    drums: list  # From bar, to bar: the drums play all through, and nothing big comes in.
    breakdowns: list = field(default_factory=list)  # Four bars or more without the kick, which end in a drop.
    first_beat: float = 0  # In seconds.
    is_kept_back: bool = False


TRACKS = [
    Track("cpu", "lmms-common", "EsoXLB-CPU.mmpz", 128, 0, 80, [(8, 15), (16, 31)], [(32, 40)]),
    Track("zen", "lmms-common", "Impulslogik-Zen.mmpz", 140, 8, 78, [(8, 16), (17, 31), (32, 47), (48, 53)]),
    Track("zero-sum", "lmms-common", "CapDan-ZeroSumGame-*.mmpz", 144, 36, 72, [(36, 44), (60, 79)], [(44, 60)]),
    Track("axe", "lmms-common", "Thomasso-AxeFromThe80s.mmpz", 140, 26, 86, [(26, 31), (31, 59), (65, 71), (71, 76)],
          [(60, 65)]),
    Track("mauiwowi", "lmms-common", "Alf42red-Mauiwowi.mmpz", 102, 0, 72, [(0, 15), (15, 30)]),
    Track("reggaeton", "lmms-common", "CapDan-ReggaetonTry.mmpz", 90, 0, 66, [(0, 24)]),
    Track("dirty-love", "lmms-common", "DirtyLove.mmpz", 177, 8, 66, [(16, 38), (40, 56)]),
    Track("satisfy", "njam-data", "satisfy.xm", 125, 16, 76, [(16, 20), (20, 52)]),
    Track("biniax-00", "biniax2-data", "biniax_common00.it", 125, 6, 76, [(6, 45)]),
    Track("torus-2", "torus-trooper-data", "tt2.ogg", 160, 0, 58, [(0, 8), (8, 24), (24, 38)]),
    Track("parsec-0", "parsec47-data", "ptn0.ogg", 160, 0, 58, [(0, 24), (24, 38)]),
    Track("noiz-1", "noiz2sa-data", "stg1.ogg", 130, 0, 78, [(0, 12), (12, 42)]),
    Track("titanion-1", "titanion-data", "ttn1.ogg", 150, 0, 78, [(0, 8), (8, 24), (24, 48)]),
    Track("a7xpg-1", "a7xpg-data", "bgm1.ogg", 140, 0, 78, [(0, 16), (16, 32), (32, 45)]),
    Track("armygeddon", "fretsonfire-songs-muldjord", "armygeddon/*.ogg", 170, 8, 76, [(8, 61)]),
    Track("chaosland", "fretsonfire-songs-sectoid", "Escape from chaosland/*.ogg", 135, 8, 76, [(8, 40)],
          first_beat=0.028),
    Track("gunroar-0", "gunroar-data", "gr0.ogg", 146, 0, 48, [], is_kept_back=True),
    Track("gunroar-1", "gunroar-data", "gr1.ogg", 140, 0, 48, [], is_kept_back=True),
    Track("gunroar-2", "gunroar-data", "gr2.ogg", 150, 0, 48, [], is_kept_back=True),
    Track("gunroar-3", "gunroar-data", "gr3.ogg", 140, 0, 48, [], is_kept_back=True),
]

# Songs that get breakdowns of our own: the track, the first of eight bars with drums, and whether it is kept back.
ARRANGED = [("cpu", 16, False), ("zero-sum", 60, False), ("axe", 39, False), ("dirty-love", 24, False),
            ("zen", 32, True), ("mauiwowi", 16, True), ("reggaeton", 8, True)]
# Pairs of tracks between which a DJ cuts.
CUTS = [("satisfy", "torus-2"), ("cpu", "parsec-0"), ("noiz-1", "zen"), ("a7xpg-1", "reggaeton"),
        ("chaosland", "cpu"), ("zen", "axe"), ("titanion-1", "mauiwowi"), ("biniax-00", "satisfy")]
