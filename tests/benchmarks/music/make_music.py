#!/usr/bin/python3
"""Builds the music that score_music.py scores, with its true beats and passages.

    make_music.py FOLDER

It unpacks Debian packages into FOLDER and installs nothing. Keep FOLDER out of the repository. It needs ffmpeg, lmms,
python3-numpy and apt's lists. LMMS's synthesisers use noise, so two builds differ a little.
"""

import argparse
import functools
import json
import os
import re
import subprocess
import wave
import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from tracks import ARRANGED, CUTS, TRACKS

RATE = 44100
LMMS_TICKS_A_BAR = 192
# LMMS tracks whose names fit are muted in a breakdown.
KICKS = r"kick|bassdrum|\bbd\b"
ALL_DRUMS = KICKS + r"|snare|clap|hat|\bhh\b|shaker|ride|tom_|wood|noise"
# The bars of a breakdown, what it leaves out, and whether a riser runs through its second half.
BREAKDOWNS = [(8, KICKS, True), (16, ALL_DRUMS, True), (4, KICKS, False), (8, ALL_DRUMS, False)]
BY_NAME = {track.name: track for track in TRACKS}


@dataclass
class Piece:
    """Times are in seconds."""

    sound: np.ndarray
    bpm: float
    beats: np.ndarray  # The first starts a bar, and may lie before the sound.
    drums: list = field(default_factory=list)
    breakdowns: list = field(default_factory=list)
    cuts: list = field(default_factory=list)
    phrases: list = field(default_factory=list)  # The start of every fourth bar, counted from the start of the song.
    has_riser: bool = None  # Known only for our own breakdowns.


def decode(file):
    command = ["ffmpeg", "-v", "error", "-i", file, "-t", "200", "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
    return np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, np.float32)


def chance_for(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


class Library:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def files_of(self, track):
        root = self.folder / track.package
        if not root.exists():
            subprocess.run(["apt-get", "download", track.package], cwd=self.folder, check=True)
            subprocess.run(["dpkg", "-x", next(self.folder.glob(f"{track.package}_*.deb")), root], check=True)
        return sorted(root.rglob(track.files))

    def render_project(self, track, first_bar, last_bar, muted):
        """Clips outside those bars are left out, which saves rendering them."""
        result = self.folder / f"{track.name}-{first_bar}-{zlib.crc32(muted.encode())}.wav"
        if result.exists():
            return result
        project = ElementTree.fromstring(zlib.decompress(self.files_of(track)[0].read_bytes()[4:]))
        # A project may count twice as fast as its music is felt.
        head = project.find("head")
        bar_ticks = round(LMMS_TICKS_A_BAR * float(head.get("bpm") or head.find("bpm").get("value")) / track.bpm)
        for part in project.iter("track"):
            if muted and part.get("type") in ("0", "2") and re.search(muted, part.get("name"), re.IGNORECASE):
                part.set("muted", "1")
        for part in project.findall("song/trackcontainer/track"):
            for clip in part.findall("*[@pos][@len]"):
                start, end = int(clip.get("pos")), int(clip.get("pos")) + int(clip.get("len"))
                is_over = end < (first_bar - 1) * bar_ticks and clip.tag != "automationpattern"
                if is_over or start > last_bar * bar_ticks:
                    part.remove(clip)
                elif clip.tag == "bbtco":
                    clip.set("len", str(min(end, (last_bar + 1) * bar_ticks) - start))
        source = result.with_suffix(".mmp")
        source.write_bytes(b'<?xml version="1.0"?>\n<!DOCTYPE lmms-project>\n' + ElementTree.tostring(project))
        # LMMS 1.2 may crash as it leaves, with the song whole, so its status says nothing.
        subprocess.run(["lmms", "--allowroot", "render", source, "-o", result, "-i", "linear"], capture_output=True,
                       env=os.environ | {"HOME": str(self.folder), "QT_QPA_PLATFORM": "offscreen"})
        return result

    @functools.cache
    def bars_of(self, name, first_bar, bars, muted=""):
        track = BY_NAME[name]
        is_project = track.package == "lmms-common"
        files = [self.render_project(track, first_bar, first_bar + bars, muted)] if is_project else self.files_of(track)
        start = round((track.first_beat + first_bar * 240 / track.bpm) * RATE)
        samples = round(bars * 240 / track.bpm * RATE)
        parts = [decode(file)[start:start + samples] for file in files]
        if min(map(len, parts)) < samples - 2 * RATE:
            raise SystemExit(f"{name} is shorter than its entry says")
        return sum(np.pad(part, (0, samples - len(part))) for part in parts)


def beats_of(sound, bpm):
    return np.arange(0, len(sound) / RATE, 60 / bpm)


def whole_track(library, track):
    bar = 240 / track.bpm
    sound = library.bars_of(track.name, track.first_bar, int(track.seconds / bar) + 1)

    def in_seconds(ranges):
        return [[(one - track.first_bar) * bar for one in pair] for pair in ranges]

    beats = beats_of(sound, track.bpm)
    return Piece(sound, track.bpm, beats, in_seconds(track.drums), in_seconds(track.breakdowns),
                 phrases=beats[-4 * track.first_bar % 16::16])


def shaped(sound, gain_at):
    """`gain_at` gives the filter's complex gain for each frequency."""
    size = 1 << (len(sound) + 2 * RATE).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * gain_at(np.fft.rfftfreq(size, 1 / RATE)))[:len(sound)]


def band_pass(low, high):
    """Two poles on each side, and causal."""
    def two_poles(ratio):
        return 1 / (1 + 1.414j * ratio - ratio**2)

    return lambda hertz: -(hertz / low) ** 2 * two_poles(hertz / low) * two_poles(hertz / high)


def with_breakdown(library, name, first_bar, breakdown):
    """Eight bars of the song, the same bars with parts muted, and the eight bars again."""
    bars, muted, has_riser = breakdown
    bpm = BY_NAME[name].bpm
    full = library.bars_of(name, first_bar, 8)
    quiet = np.resize(library.bars_of(name, first_bar, 8, muted), round(bars * 240 / bpm * RATE))
    if has_riser:
        rise = np.clip(np.linspace(-1, 1, len(quiet)), 0, 1)
        hiss = shaped(chance_for(name).normal(size=len(quiet)), band_pass(1500, 9000))
        siren = 2 * (np.cumsum(200 * 8**rise) / RATE % 1) - 1
        quiet = quiet + full.std() * rise**1.5 * (0.7 * hiss + 0.4 * siren)
    sound = np.concatenate([full, quiet, full])
    start, drop, end = np.cumsum([len(full), len(quiet), len(full)]) / RATE
    return Piece(sound, bpm, beats_of(sound, bpm), [[0, start], [drop, end]], [[start, drop]],
                 has_riser=has_riser)


def cut_between(one, other):
    """Twelve bars and a bit of one track, and then the other from its fifth bar."""
    cut, entry = 12.3 * 240 / one.bpm, 4 * 240 / other.bpm
    first, second = one.sound[:round(cut * RATE)], other.sound[round(entry * RATE):][:30 * RATE]
    beats = np.r_[one.beats[one.beats < cut][:48], cut + beats_of(second, other.bpm)]
    return Piece(np.r_[first / first.std(), second / second.std()], one.bpm, beats, cuts=[cut])


def in_room(piece, name):
    """A club through a laptop's microphone: 1.2 s of reverberation, a murmur, a narrow band and clipping."""
    chance = chance_for(name)
    times = np.arange(3 * RATE // 2) / RATE
    tail = shaped(chance.normal(size=len(times)), band_pass(30, 5000)) * 1000 ** (-times / 1.2) * (times > 0.012)
    echoes = shaped(piece.sound, lambda hertz: np.fft.rfft(tail, 2 * len(hertz) - 2))
    music = piece.sound / piece.sound.std() + 1.414 * echoes / echoes.std()
    murmur = shaped(chance.normal(size=len(music)), band_pass(200, 1500))
    heard = shaped(music / music.std() + 0.32 * murmur / murmur.std(), band_pass(150, 7000))
    limit = np.percentile(np.abs(heard), 95)
    return replace(piece, sound=np.clip(heard, -limit, limit))


def save(piece, name, group, folder):
    """It starts somewhere in the first bar, as a listener would."""
    start = chance_for(name).random() * 240 / piece.bpm
    sound = piece.sound[round(start * RATE):]
    with wave.open(str(folder / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound / np.abs(sound).max() * 29000).astype("<i2").tobytes())

    def moved(times):
        return (np.array(times) - start).clip(min=0).tolist()

    truth = {"group": group, "has_riser": piece.has_riser,
             "bpm": piece.bpm, "drums": moved(piece.drums), "breakdowns": moved(piece.breakdowns),
             "cuts": moved(piece.cuts), "beats": moved([time for time in piece.beats if time >= start]),
             "phrases": moved(piece.phrases), "downbeats": moved([time for time in piece.beats[::4] if time >= start])}
    (folder / f"{name}.json").write_text(json.dumps(truth))
    print(name, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    library = Library(folder / "packages")
    for name, first_bar, is_kept_back in ARRANGED:
        for number, breakdown in enumerate(BREAKDOWNS):
            piece = with_breakdown(library, name, first_bar, breakdown)
            kept = ", kept back" if is_kept_back else ""
            save(piece, f"{name}-arranged-{number}", "arranged" + kept, folder)
            if number < 2:
                save(in_room(piece, name), f"{name}-arranged-{number}-room", "arranged, in a room" + kept, folder)
    pieces = {track.name: whole_track(library, track) for track in TRACKS}
    for name, piece in pieces.items():
        kept = ", kept back" if BY_NAME[name].is_kept_back else ""
        save(piece, name, "tracks" + kept, folder)
        save(in_room(piece, name), f"{name}-room", "tracks, in a room" + kept, folder)
    for one, other in CUTS:
        save(cut_between(pieces[one], pieces[other]), f"{one}-to-{other}", "cuts", folder)


if __name__ == "__main__":
    main()
