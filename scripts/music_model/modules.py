"""Plays tracker modules with libopenmpt, whose rows give the true beats and bars."""

from __future__ import annotations

import ctypes
import lzma
from collections import Counter, defaultdict
from ctypes import CFUNCTYPE, c_char_p, c_double, c_int, c_size_t, c_uint8, c_void_p
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from signals import RATE, Signal, loudness
from song import SONG_SAMPLES, SONG_SECONDS, Grid

BLOCK_SAMPLES = 120
MOST_SECONDS = 150
# The place of `set_instrument_mute_status` among the functions of libopenmpt's interactive interface.
MUTE_INSTRUMENT, INTERACTIVE_FUNCTIONS = 12, 16
LAST_NOTE = 120


@dataclass
class Excerpt:
    grid: Grid
    whole: Signal
    backing: Signal | None  # Without the drums. Nothing if too little is left.


class Player:
    def __init__(self, data: bytes) -> None:
        self.library = ctypes.CDLL("libopenmpt.so.0")
        create = self.library.openmpt_module_ext_create_from_memory
        create.restype = self.library.openmpt_module_ext_get_module.restype = c_void_p
        self.library.openmpt_module_get_pattern_row_channel_command.restype = c_uint8
        self.library.openmpt_module_get_duration_seconds.restype = c_double
        self.extended = c_void_p(create(data, c_size_t(len(data)), self.library.openmpt_log_func_silent, *[None] * 6))
        if not self.extended:
            raise ValueError("not a module")
        self.module = c_void_p(self.library.openmpt_module_ext_get_module(self.extended))
        self.library.openmpt_module_set_repeat_count(self.module, 1)

    def close(self) -> None:
        self.library.openmpt_module_ext_destroy(self.extended)

    def ask(self, name: str, *arguments: int) -> int:
        return int(getattr(self.library, f"openmpt_module_get_{name}")(self.module, *arguments))

    def mute_drums(self) -> None:
        """An instrument that plays nearly always the same one or two notes is taken for a drum."""
        played: dict[int, Counter[int]] = defaultdict(Counter)
        for pattern in range(self.ask("num_patterns")):
            for row in range(self.ask("pattern_num_rows", pattern)):
                for channel in range(self.ask("num_channels")):
                    note = self.ask("pattern_row_channel_command", pattern, row, channel, 0)
                    if 0 < note <= LAST_NOTE:
                        played[self.ask("pattern_row_channel_command", pattern, row, channel, 1)][note] += 1
        functions = (c_void_p * INTERACTIVE_FUNCTIONS)()
        self.library.openmpt_module_ext_get_interface(
            self.extended, c_char_p(b"interactive"), functions, c_size_t(ctypes.sizeof(functions)))
        mute = CFUNCTYPE(c_int, c_void_p, c_int, c_int)(functions[MUTE_INSTRUMENT] or 0)
        for instrument, notes in played.items():
            if instrument > 0 and sum(count for _, count in notes.most_common(2)) > 0.85 * sum(notes.values()):
                mute(self.extended, instrument - 1, 1)

    def play(self) -> tuple[Signal, list[tuple[float, int]]]:
        """The sound, and the time and number of each row."""
        sound = np.zeros(MOST_SECONDS * RATE, np.float32)
        rows: list[tuple[float, int]] = []
        for start in range(0, len(sound), BLOCK_SAMPLES):
            target = c_void_p(sound.ctypes.data + 4 * start)
            if not self.library.openmpt_module_read_float_mono(self.module, RATE, c_size_t(BLOCK_SAMPLES), target):
                return sound[:start], rows
            row = self.ask("current_row")
            if not rows or row != rows[-1][1]:
                rows.append(((start + BLOCK_SAMPLES / 2) / RATE, row))
        return sound, rows


def grid_of(rows: list[tuple[float, int]]) -> Grid | None:
    """Nothing unless the rows keep one tempo, and each pattern is a whole number of four-beat bars.

    A beat is taken to be the power of two of rows that comes to 88 to 176 BPM. Only every second row is timed, since
    swing delays the others.
    """
    times, numbers = np.array([time for time, _ in rows]), np.array([number for _, number in rows])
    counts = np.arange(len(rows)) + numbers[0]
    is_even = counts % 2 == 0
    row_seconds, start = np.polyfit(counts[is_even], times[is_even], 1)
    rows_a_beat = 2 ** int(np.ceil(np.log2(60 / 176 / row_seconds)))
    is_steady = np.abs(start + row_seconds * counts - times)[is_even].max() < 0.012
    if not is_steady or rows_a_beat not in (2, 4, 8) or np.any((counts - numbers) % (4 * rows_a_beat)):
        return None
    return Grid(bpm=60 / (row_seconds * rows_a_beat), first_beat=float(start))


def read_excerpts(file: Path) -> list[Excerpt]:
    data = lzma.decompress(file.read_bytes())
    try:
        whole_player, backing_player = Player(data), Player(data)
    except ValueError:
        return []
    whole, rows = whole_player.play()
    backing_player.mute_drums()
    backing, _ = backing_player.play()
    whole_player.close()
    backing_player.close()
    excerpts = []
    for start in range(0, len(whole) // RATE - SONG_SECONDS, 30):
        inside = [(time - start, number) for time, number in rows if start <= time < start + SONG_SECONDS]
        if grid := grid_of(inside) if len(inside) > 100 else None:
            part, backing_part = (sound[start * RATE:][:SONG_SAMPLES] for sound in (whole, backing))
            has_backing = loudness(backing_part) > 0.25 * loudness(part)
            excerpts.append(Excerpt(grid, part, backing_part if has_backing else None))
    return excerpts
