#!/usr/bin/python3
"""Collects the material that the music model is trained on, from the packages of Debian 12.

    gather.py FOLDER

Packages are unpacked into FOLDER/packages, and nothing is installed. The material goes into FOLDER/material, about
125 MB. Keep FOLDER out of the repository. It needs ffmpeg, mma, python3-mido, python3-numpy and apt's lists.
"""

from __future__ import annotations

import argparse
import json
import lzma
import re
import struct
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from gather_scores import gather_scores
from signals import RATE, Signal

# No package that the benchmark in tests/benchmarks uses may stand here.
DRUM_PACKAGES = "sonic-pi-samples hydrogen-drumkits hydrogen-data".split()
INSTRUMENT_PACKAGES = "fluid-soundfont-gm timgm6mb-soundfont".split()
SPEECH_PACKAGES = "asterisk-core-sounds-en-wav asterisk-core-sounds-fr-wav".split()
SCORE_PACKAGES = "simutrans-data openttd-openmsx planetblupi-music-midi freedoom".split()
MODULE_PACKAGES = """ironseed-data pingus-data pekka-kana-2-data tecnoballz-data heroes-sound-tracks freedroid-data
    gl-117-data flobopuyo bomberclone-data rafkill-data circuslinux-data madbomber-data pachi-data rockdodger gemdropx
    open-invaders-data ri-li-data bb penguin-command vodovod bugsquish dodgindiamond2 solarwolf ceferino-data cuyo-data
    gltron gweled monsterz-data pathogen tomatoes-data vectoroids vor tuxmath-data""".split()
RECORDING_PACKAGES = """supertuxkart-data supertux-data hedgewars-data singularity-music warmux-data davegnukem-data
    starfighter-data extremetuxracer-data marsshooter-data amoebax-data trackballs-data wizznic-data neverball-common
    xmoto-data mu-cade-data tumiki-fighters-data zaz-data angrydd hex-a-hop-data miceamaze powermanga-data
    nexuiz-music drascula-music freedroidrpg-data colobot-common-sounds blobwars-data gigalomania-data""".split()

# The first pattern that fits a file's name gives its kind.
SOUND_KINDS = {
    "none": r"empty|^loop_drone|3d_printer|vinyl|drum_roll|bass_drop|guit_e_slide",
    "loop": r"^loop_",
    "boom": r"cineboom|impact",
    "kick": r"kick|^bd|_bd_|_k_|bassdrum|drum_bass",
    "bass": r"^bass_",
    "texture": r"^ambi_|^guit_|robot|phone",
    "snare": r"snare|clap|^sn_|^sd_|_sn_",
    "cymbal": r"crash|splash|china|cymbal_(hard|soft)|_cymbal\.|^cra_|^cc_",
    "open_hat": r"open|ohh|_op|ride|^ho_|^rc_| op",
    "hat": r"hat|hh|shaker|maraca|tambourine|cymbal",
    "tom": r"tom|^ft_",
    "percussion": r".",
}
LONGEST_SECONDS = {"loop": 11.0, "boom": 3.0, "texture": 4.0, "cymbal": 2.0, "bass": 2.0}
RECORDING_SECONDS = 80


def unpack(packages: list[str], folder: Path) -> list[Path]:
    """Returns the files of these packages."""
    files = []
    for package in packages:
        root = folder / package
        if not root.exists():
            subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
            subprocess.run(["dpkg", "-x", next(folder.glob(f"{package}_*.deb")), root], check=True)
            for archive in list(root.rglob("*.pk3")):
                zipfile.ZipFile(archive).extractall(root)
        files += sorted(file for file in root.rglob("*") if file.is_file() and not file.is_symlink())
    return files


def decode(file: Path, seconds: float) -> Signal:
    output = ["-t", str(seconds), "-vn", "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
    done = subprocess.run(["ffmpeg", "-v", "error", "-i", str(file), *output], capture_output=True, check=True)
    return np.frombuffer(done.stdout, np.float32)


def encode(sound: Signal, file: Path, quality: int) -> None:
    source = ["-f", "f32le", "-ar", str(RATE), "-i", "-"]
    command = ["ffmpeg", "-v", "error", "-y", *source, "-c:a", "libvorbis", "-q:a", str(quality), str(file)]
    subprocess.run(command, input=normalised(sound).tobytes(), check=True)


def normalised(sound: Signal) -> Signal:
    return np.asarray(0.8 * sound / (np.abs(sound).max() + 1e-9), np.float32)


def without_silence(sound: Signal) -> Signal:
    start = int(np.argmax(np.abs(sound) > 0.05 * np.abs(sound).max()))
    end = len(sound) - int(np.argmax(np.abs(sound[::-1]) > 0.002 * np.abs(sound).max()))
    return sound[max(start - 24, 0):end]


class SoundBank:
    """Many short sounds in one file, with an index."""

    def __init__(self) -> None:
        self.parts: list[Signal] = []
        self.index: list[dict[str, str | float]] = []
        self.length = 0

    def add(self, kind: str, sound: Signal, **facts: str | float) -> None:
        self.index.append({"kind": kind, "start": self.length, "length": len(sound), **facts})
        self.parts += [normalised(sound), np.zeros(1024, np.float32)]
        self.length += len(sound) + 1024

    def save(self, file: Path, quality: int) -> None:
        encode(np.concatenate(self.parts), file, quality)
        file.with_suffix(".json").write_text(json.dumps(self.index))


def add_drums(bank: SoundBank, files: list[Path]) -> None:
    def read(file: Path) -> tuple[str, str, Signal | None]:
        kind = next(kind for kind, pattern in SOUND_KINDS.items() if re.search(pattern, file.name.lower()))
        is_soft_layer = kind != "kick" and re.search("-(soft|softest|hard)$", file.stem.lower())
        if kind == "none" or is_soft_layer:
            return kind, file.stem, None
        sound = decode(file, LONGEST_SECONDS.get(kind, 0.7))
        return kind, file.stem, sound if kind == "loop" else without_silence(sound)

    with ThreadPoolExecutor(2) as pool:
        for kind, name, sound in pool.map(read, [file for file in files if file.suffix in (".wav", ".flac")]):
            if sound is not None and len(sound) > 200:
                bank.add(kind, sound, name=name)


def add_sound_font(bank: SoundBank, file: Path) -> None:
    """Takes the looped samples alone, which are the pitched ones. The font's envelopes and filters are left out."""
    data = file.read_bytes()
    samples_at, headers_at = data.index(b"smpl") + 8, data.rindex(b"shdr") + 8
    for at in range(headers_at, len(data) - 92, 46):
        name, start, end, loop_start, loop_end, rate, key, _, _, side = struct.unpack_from("<20s5IBbHH", data, at)
        is_right_channel = side == 2
        if is_right_channel or not start + 64 < loop_start < loop_end <= end or not 20 < key < 100:
            continue
        sound = np.frombuffer(data, np.int16, loop_end - start, samples_at + 2 * start).astype(np.float32)
        loop = sound[loop_start - start:]
        sound = np.concatenate([sound, np.tile(loop, rate // len(loop) + 1)])[:rate]
        resampled = np.fft.irfft(np.fft.rfft(sound), RATE).astype(np.float32)
        bank.add("pitched", resampled, name=name.split(b"\0")[0].decode("latin-1"))


def has_steady_pulse(sound: Signal) -> bool:
    """A cheap first sieve: the rises of the spectrum come round again after two to four seconds."""
    frames = sound[:len(sound) // 240 * 240].reshape(-1, 240)
    spectrum = np.log1p(30 * np.abs(np.fft.rfft(frames * np.hanning(240))) / (np.std(sound) * 16 + 1e-9))
    rises = np.maximum(np.diff(spectrum, axis=0), 0).sum(axis=1)
    rises -= np.convolve(rises, np.ones(41) / 41, "same")
    likeness = np.fft.irfft(np.abs(np.fft.rfft(rises, 2 * len(rises))) ** 2)
    return bool(likeness[200:400].max() > 0.3 * likeness[0])


def gather_recordings(files: list[Path], folder: Path) -> None:
    def keep(file: Path) -> None:
        with file.open("rb") as stream:
            if file.stat().st_size < 500_000 or stream.read(4) != b"OggS" or file.suffix == ".ogv":
                return
        sound = decode(file, RECORDING_SECONDS)
        if len(sound) > 40 * RATE and has_steady_pulse(sound):
            encode(sound, folder / f"{file.parent.parent.name}-{file.stem}.ogg", quality=0)

    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(keep, files))


def gather_modules(files: list[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for file in files:
        if file.suffix.lower() in (".xm", ".it", ".mod", ".s3m"):
            (folder / f"{file.name}.xz").write_bytes(lzma.compress(file.read_bytes(), preset=1))


def gather_sounds(packages: Path, material: Path) -> None:
    drums, others = SoundBank(), SoundBank()
    add_drums(drums, unpack(DRUM_PACKAGES, packages))
    drums.save(material / "drums.ogg", quality=6)
    for file in unpack(INSTRUMENT_PACKAGES, packages):
        if file.suffix == ".sf2":
            add_sound_font(others, file)
    for file in unpack(SPEECH_PACKAGES, packages):
        if file.suffix == ".wav" and file.stat().st_size > 90_000:
            others.add("speech", decode(file, 12))
    others.save(material / "others.ogg", quality=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    packages, material = folder / "packages", folder / "material"
    packages.mkdir(parents=True, exist_ok=True)
    material.mkdir(exist_ok=True)
    gather_sounds(packages, material)
    gather_modules(unpack(MODULE_PACKAGES, packages), material / "modules")
    gather_scores(unpack(SCORE_PACKAGES, packages), material / "scores.npz")
    gather_recordings(unpack(RECORDING_PACKAGES, packages), material / "recordings")


if __name__ == "__main__":
    main()
