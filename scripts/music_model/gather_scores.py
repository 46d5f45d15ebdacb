"""Turns MIDI files and the grooves of MMA into tables of notes, for gather.py."""

from __future__ import annotations

import io
import random
import re
import struct
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mido
import numpy as np

from signals import Signal

MMA_LIBRARY = Path("/usr/share/mma/lib")
CHORDS = "C Dm Em F G Am G7 Bb Fm Cm Gm Ab Eb Am7 Dm7".split()
MOST_BEATS = 400


def read_notes(data: bytes) -> Signal | None:
    """A row for each note: beat, length in beats, pitch, velocity, channel, program and the tempo in BPM.

    Nothing for a file that is not in four beats to the bar, or was played freely against its own grid.
    """
    try:
        song = mido.MidiFile(file=io.BytesIO(data), clip=True)
    except (OSError, EOFError, ValueError, KeyError, mido.KeySignatureError):
        return None
    rows: list[list[float]] = []
    sounding: dict[tuple[int, int], list[float]] = {}
    programs, bpm, beat = [0] * 16, 120.0, 0.0
    for message in mido.merge_tracks(song.tracks):
        beat += message.time / song.ticks_per_beat
        if beat > MOST_BEATS:
            break
        if message.type == "time_signature" and (message.numerator, message.denominator) != (4, 4):
            break
        if message.type == "set_tempo":
            bpm = 6e7 / message.tempo
        elif message.type == "program_change":
            programs[message.channel] = message.program
        elif message.type in ("note_on", "note_off"):
            if ended := sounding.pop((message.channel, message.note), None):
                ended[1] = beat - ended[0]
            if message.type == "note_on" and message.velocity > 0:
                program = programs[message.channel]
                rows.append([beat, 0.25, message.note, message.velocity, message.channel, program, bpm])
                sounding[message.channel, message.note] = rows[-1]
    notes = np.array(rows, np.float32)
    if len(rows) < 300 or notes[-1, 0] < 96:
        return None
    on_eighths = np.mean(np.abs((notes[:, 0] * 2 + 0.5) % 1 - 0.5) < 0.08)
    return notes if on_eighths > 0.45 else None


def midi_files_in(file: Path) -> list[bytes]:
    if file.suffix == ".mid":
        return [file.read_bytes()]
    if file.suffix != ".wad":
        return []
    data = file.read_bytes()
    count, table = struct.unpack_from("<II", data, 4)
    lumps = [struct.unpack_from("<II", data, table + 16 * index) for index in range(count)]
    return [data[start:start + size] for start, size in lumps if data[start:start + 4] == b"MThd"]


def song_in_style(style: Path) -> bytes:
    """Five passages of eight bars, in the style's grooves, over chords that chance picks."""
    chance = random.Random(style.name)
    text = style.read_text("latin-1")
    grooves = [name for name in re.findall(r"(?im)^\s*DefGroove\s+(\S+)", text)
               if not re.search("(?i)intro|end|fill", name)]
    if not grooves or not re.search(r"(?im)^\s*Time\s+4\b", text):
        return b""
    lines = [f"Tempo {chance.randint(88, 150)}", f"Use {style.relative_to(MMA_LIBRARY).with_suffix('')}"]
    for _ in range(5):
        lines += [f"Groove {chance.choice(grooves)}", *chance.choices(CHORDS, k=4) * 2]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "song.mma"
        source.write_text("\n".join(lines) + "\n")
        subprocess.run(["mma", source], capture_output=True)
        result = source.with_suffix(".mid")
        return result.read_bytes() if result.exists() else b""


def gather_scores(files: list[Path], target: Path) -> None:
    songs = [song for file in files for song in midi_files_in(file)]
    with ThreadPoolExecutor(2) as pool:
        songs += pool.map(song_in_style, sorted(MMA_LIBRARY.glob("*/*.mma")))
    tables = [read_notes(song) for song in songs]
    np.savez_compressed(target, *[table for table in tables if table is not None])
