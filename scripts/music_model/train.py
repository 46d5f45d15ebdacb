#!/usr/bin/python3
"""Trains the music model on what gather.py has collected.

    train.py MATERIAL src/audio/music_model.bin

It needs PyTorch, SciPy, libopenmpt and oggdec. docs/music-model.md says how the shipped model was made.
"""

from __future__ import annotations

import argparse
import itertools
import math
import multiprocessing
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from made_songs import SongMaker
from modules import Excerpt, read_excerpts
from network import (COUNTS, FASTEST_BPM, PHASES, SLOWEST_BPM, TEMPOS, Logits, Weights, features_of, fresh_weights,
                     run_network, save_weights)
from recordings import MOST_SONGS_A_MODULE, label_module, label_recording
from signals import Signal, read_ogg
from song import LABEL_TIMES, SONG_SAMPLES, Label, Song, labels_on_grid, to_song
from venues import as_heard

EVENT_WEIGHTS = (0.5, 4.0, 4.0, 1.0, 0.5, 30.0)
# The shares of the training at which the recordings are labelled afresh.
LABELLING_SHARES = (0.15, 0.55)


class Shelf:
    """Songs on the training's device. Once it is full, each new song takes the place of the oldest."""

    def __init__(self, capacity: int, device: torch.device) -> None:
        self.sounds = torch.empty(capacity, SONG_SAMPLES, dtype=torch.int16, device=device)
        self.labels = torch.empty(capacity, len(LABEL_TIMES), len(Label), device=device)
        self.added = 0

    def add(self, song: Song) -> None:
        place = self.added % len(self.sounds)
        self.sounds[place] = torch.from_numpy(song.sound)
        self.labels[place] = torch.from_numpy(song.labels)
        self.added += 1

    def pick(self, count: int) -> tuple[Tensor, Tensor]:
        places = torch.randint(min(self.added, len(self.sounds)), (count,), device=self.sounds.device)
        return self.sounds[places], self.labels[places]


class Optimiser:
    """Muon for the square-ish matrices inside the network, which evens out the strengths of a step's directions.

    AdamW for the rest.
    """

    def __init__(self, weights: Weights) -> None:
        self.matrices = [weights[name] for name in ("input", "taps", "mix", "lags")]
        self.momenta = [torch.zeros_like(matrix) for matrix in self.matrices]
        rest = [weight for weight in weights.values() if all(weight is not matrix for matrix in self.matrices)]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01)

    def step(self, rate_share: float) -> None:
        self.adam.param_groups[0]["lr"] = 0.003 * rate_share
        self.adam.step()
        for matrix, momentum in zip(self.matrices, self.momenta):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 0.05)
            direction = matrix.grad.lerp(momentum, 0.95)
            direction = direction / (direction.square().sum((-2, -1), keepdim=True).sqrt() + 1e-9)
            for _ in range(5):
                gram = direction.mT @ direction
                direction = 3.4445 * direction + direction @ (2.0315 * gram @ gram - 4.775 * gram)
            matrix.data.mul_(1 - 0.0003 * rate_share).sub_(direction, alpha=0.012 * rate_share)


def mean_where(losses: Tensor, is_known: Tensor) -> Tensor:
    return (losses * is_known).mean()


def losses_of(logits: Logits, labels: Tensor) -> dict[str, Tensor]:
    is_known, labels = ~labels.isnan(), labels.nan_to_num()
    count, has_beat = labels[..., Label.COUNT, None], is_known[..., Label.COUNT]
    lacks_music = is_known[..., Label.MUSIC] & (labels[..., Label.MUSIC] == 0)
    device = labels.device

    turns = count - torch.arange(PHASES, device=device) / PHASES
    phase = (30 * torch.cos(math.tau * turns) * has_beat[..., None]).softmax(-1)
    place = torch.log(labels[..., Label.BPM, None].clamp(min=1) / SLOWEST_BPM) / math.log(FASTEST_BPM / SLOWEST_BPM)
    tempo = (-(place * (TEMPOS - 1) - torch.arange(TEMPOS, device=device)).square()).softmax(-1)
    beats_off = torch.arange(COUNTS, device=device) - count.floor()
    log_counts = logits.count.log_softmax(-1)
    known_beats = labels[..., Label.KNOWN_BEATS, None].clamp(min=1)

    def count_loss(period: Tensor) -> Tensor:
        """Every count that agrees up to the period is right."""
        return mean_where(-log_counts.masked_fill(beats_off % period != 0, -1e4).logsumexp(-1), has_beat)

    events = functional.binary_cross_entropy_with_logits(logits.events, labels[..., Label.MUSIC:], reduction="none")
    losses = {
        "phase": mean_where(-(phase * logits.phase.log_softmax(-1)).sum(-1), has_beat | lacks_music),
        "tempo": 0.5 * mean_where(-(tempo * logits.tempo.log_softmax(-1)).sum(-1), has_beat),
        "bar": 0.8 * count_loss(known_beats.clamp(max=4)),
        "phrase": 0.25 * count_loss(known_beats),
    }
    event_losses = (events * is_known[..., Label.MUSIC:]).mean((0, 1))
    for label, weight, loss in zip(list(Label)[Label.MUSIC:], EVENT_WEIGHTS, event_losses):
        losses[label.name.lower()] = weight * loss
    return losses


class Lesson:
    """Finds the gradients for a batch. On a graphics card the work is recorded once and replayed, for speed."""

    def __init__(self, weights: Weights, sounds: Tensor, labels: Tensor) -> None:
        self.weights, self.sounds, self.labels = weights, sounds, labels
        self.losses: dict[str, Tensor] = {}
        self.graph = torch.cuda.CUDAGraph() if sounds.is_cuda else None
        if self.graph:
            stream = torch.cuda.Stream()
            torch.cuda.synchronize()
            with torch.cuda.stream(stream):
                self.compute()
                self.compute()
            with torch.cuda.graph(self.graph, stream=stream):
                self.compute()

    def compute(self) -> None:
        sound, labels = as_heard(self.sounds, self.labels)
        features = features_of(sound)
        with torch.autocast(sound.device.type, torch.bfloat16, enabled=sound.is_cuda, cache_enabled=False):
            logits = run_network(self.weights, features.bfloat16() if sound.is_cuda else features)
        losses = losses_of(logits, labels)
        gradients = torch.autograd.grad(torch.stack(list(losses.values())).sum(), list(self.weights.values()))
        for weight, gradient in zip(self.weights.values(), gradients):
            weight.grad = gradient.contiguous()
        self.losses = {name: loss.detach() for name, loss in losses.items()}

    def learn_from(self, sounds: Tensor, labels: Tensor) -> dict[str, Tensor]:
        self.sounds.copy_(sounds)
        self.labels.copy_(labels)
        if self.graph:
            self.graph.replay()
        else:
            self.compute()
        return self.losses


def made_songs(maker: SongMaker, seed: int, workers: int) -> Iterator[Song | None]:
    """Made by other processes. It gives None while no song is ready."""
    queue: torch.multiprocessing.Queue[tuple[Tensor, Tensor]] = torch.multiprocessing.Queue(64)

    def work(number: int) -> None:
        os.nice(10)
        torch.set_num_threads(1)
        random.seed(seed * 1000 + number)
        while True:
            song = maker.make()
            queue.put((torch.from_numpy(song.sound), torch.from_numpy(song.labels)))

    for number in range(workers):
        multiprocessing.Process(target=work, args=(number,), daemon=True).start()

    def next_song() -> Song | None:
        return None if queue.empty() else Song(*(tensor.numpy() for tensor in queue.get()))

    return (next_song() for _ in iter(int, 1))


def real_songs(weights: Weights, excerpts: list[Excerpt], recordings: list[Signal]) -> list[Song]:
    songs = [song for sound in recordings for song in label_recording(weights, sound)]
    print(f"{len(songs) // 2} of {len(recordings)} recordings have a steady beat", flush=True)
    of_modules = [song for excerpt in excerpts for song in label_module(weights, excerpt)]
    print(f"the modules give {len(of_modules)} songs", flush=True)
    return songs + of_modules


def train(options: argparse.Namespace) -> None:
    with multiprocessing.Pool() as pool:
        by_module = pool.map(read_excerpts, sorted((options.material / "modules").iterdir()), 1)
        excerpts = [excerpt for of_one in by_module for excerpt in of_one]
        recordings = pool.map(read_ogg, sorted((options.material / "recordings").iterdir()))
    print(f"{len(excerpts)} excerpts of modules keep one tempo", flush=True)
    supply = made_songs(SongMaker(options.material, excerpts), options.seed, max((os.cpu_count() or 1) // 2, 1))

    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(options.seed)
    torch.backends.cuda.matmul.allow_tf32 = True
    weights = fresh_weights(device)
    optimiser = Optimiser(weights)
    made = Shelf(options.shelf, device)
    real = Shelf(MOST_SONGS_A_MODULE * len(excerpts) + 2 * len(recordings), device)
    for excerpt in excerpts:
        real.add(to_song(excerpt.whole, labels_on_grid(excerpt.grid, known_beats=16)))
    labelling_shares = list(LABELLING_SHARES)
    while made.added < min(8 * options.batch, options.shelf):
        if song := next(supply):
            made.add(song)

    lesson = Lesson(weights, *made.pick(options.batch))
    start, steps, recent = time.monotonic(), 0, []
    while (share := (time.monotonic() - start) / options.seconds) < 1:
        # Each copy to the device waits for it, so new songs come in groups.
        for song in itertools.islice(supply, 16 if steps % 16 == 0 else 0):
            if song:
                made.add(song)
        if labelling_shares and share >= labelling_shares[0]:
            labelling_shares.pop(0)
            real.added = 0
            for song in real_songs(weights, excerpts, recordings):
                real.add(song)
        real_count = options.batch * 5 // 16
        picks = zip(made.pick(options.batch - real_count), real.pick(real_count))
        order = torch.randperm(options.batch, device=device)
        losses = lesson.learn_from(*(torch.cat(pair)[order] for pair in picks))
        steps += 1
        optimiser.step(min(steps / 100, 0.005 + 0.5 * (1 - share) ** 1.3))
        recent.append(torch.stack(list(losses.values())).detach())
        if len(recent) == options.report:
            means = " ".join(f"{name} {loss:.3f}" for name, loss in zip(losses, torch.stack(recent).mean(0).tolist()))
            print(f"{share:.0%}, {steps} steps, {made.added} songs: {means}", flush=True)
            recent = []
            save_weights(weights, options.model)
    save_weights(weights, options.model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("material", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--batch", type=int, default=32, help="sounds in a step")
    parser.add_argument("--shelf", type=int, default=16000, help="songs kept on the device, 3 MB each")
    parser.add_argument("--report", type=int, default=500, help="steps between lines of progress")
    parser.add_argument("--seed", type=int, default=1)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
