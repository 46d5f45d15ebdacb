"""What happens to a song on its way to the input: a DJ's pitch fader and cuts, a room, a crowd, a poor microphone.

All of it runs on whole batches, on the training's device.
"""

from __future__ import annotations

import math

import torch
from torch import Tensor

from network import STEP_SAMPLES
from signals import RATE
from song import LABELS_A_SECOND, SONG_SAMPLES, Label

CROP_STEPS = 1920
CROP_SAMPLES = CROP_STEPS * STEP_SAMPLES
FFT_SAMPLES = 1 << 20


class Dice:
    """Gives a column with one throw for each sound of a batch."""

    def __init__(self, count: int, device: torch.device) -> None:
        self.count, self.device = count, device

    def uniform(self, low: float, high: float) -> Tensor:
        return low + (high - low) * torch.rand(self.count, 1, device=self.device)

    def between(self, low: float, high: float) -> Tensor:
        return torch.exp(self.uniform(math.log(low), math.log(high)))

    def chance(self, share: float) -> Tensor:
        return self.uniform(0, 1) < share

    def gain(self, low_decibels: float, high_decibels: float) -> Tensor:
        return torch.pow(10, self.uniform(low_decibels, high_decibels) / 20)

    def ramp(self, shortest_steps: float, longest_steps: float) -> Tensor:
        """For each step: 0, and from some moment on a rise to 1."""
        steps = torch.arange(CROP_STEPS, device=self.device)
        return ((steps - self.uniform(100, CROP_STEPS)) / self.between(shortest_steps, longest_steps)).clamp(0, 1)


def for_each_sample(steps: Tensor) -> Tensor:
    return steps[..., None].expand(-1, -1, STEP_SAMPLES).reshape(len(steps), -1)


def at_unit_level(sound: Tensor) -> Tensor:
    return sound / (sound.std(-1, keepdim=True) + 1e-6)


def play_on_turntable(sounds: Tensor, labels: Tensor, dice: Dice) -> tuple[Tensor, Tensor]:
    """A part of each song, at some speed. The labels are those of the end of each step."""
    speed = torch.where(dice.chance(0.6), dice.between(0.92, 1.09), 1.0)
    speed = speed * (1 + dice.chance(0.25) * dice.uniform(-0.08, 0.08) * dice.ramp(1, 1200))
    ends = torch.cumsum(speed.double() * STEP_SAMPLES, 1)
    start = (dice.uniform(0, 1) * dice.chance(0.85) * (SONG_SAMPLES - 300 - ends[:, -1:])).floor()
    ends = ends + start
    places = (ends[..., None] - speed[..., None] * torch.arange(STEP_SAMPLES, 0, -1, device=dice.device)).flatten(1)
    whole = places.long().clamp(min=0)
    sound = torch.lerp(sounds.gather(1, whole).float(), sounds.gather(1, whole + 1).float(), places.frac().float())

    rows = ends * (LABELS_A_SECOND / RATE)
    heard = labels.gather(1, rows.long()[..., None].expand(-1, -1, len(Label)))
    heard[..., Label.COUNT] += rows.frac().float() / LABELS_A_SECOND * heard[..., Label.BPM] / 60
    heard[..., Label.BPM] *= speed
    return at_unit_level(sound), heard


def cut_to_other_songs(sound: Tensor, labels: Tensor, dice: Dice) -> tuple[Tensor, Tensor]:
    fade = dice.chance(0.35) * torch.where(dice.chance(0.8), dice.ramp(0.5, 2), dice.ramp(10, 150))
    sound = torch.lerp(sound, sound.roll(1, 0) * dice.gain(-8, 8), for_each_sample(fade))
    is_other = fade > 0.5
    labels = torch.where(is_other[..., None], labels.roll(1, 0), labels)
    # A cut out of a breakdown is as good as a drop.
    is_fresh = is_other & (is_other.cumsum(1) < 40)
    labels[..., Label.DROP].masked_fill_(is_fresh, math.nan)
    return sound, labels


def tone_of_chain(dice: Dice, is_room: Tensor) -> Tensor:
    """The response of a mixer's equaliser, loudspeakers and a microphone, by frequency."""
    hertz = torch.fft.rfftfreq(FFT_SAMPLES, 1 / RATE, device=dice.device).clamp(min=1)
    octaves = torch.log2(hertz.clamp(min=30) / 1000)
    decibels = dice.uniform(-1.2, 1.8) * octaves
    for _ in range(2):
        decibels = decibels + dice.uniform(0, 4) * torch.sin(octaves * dice.uniform(0.5, 2.5) + dice.uniform(0, 7))
    below = 1j * hertz / torch.where(is_room, dice.between(50, 260), dice.between(8, 70))
    above = 1j * hertz / torch.where(is_room | dice.chance(0.2), dice.between(3500, 11000), 40000.0)
    band = below * below / ((1 + 2**0.5 * below + below * below) * (1 + 2**0.5 * above + above * above))
    is_kept = hertz < torch.where(dice.chance(0.12), dice.between(3800, 9000), 1e6)
    response: Tensor = band * torch.pow(10, decibels / 20) * is_kept
    return response


def play_in_room(sound: Tensor, dice: Dice) -> Tensor:
    is_room = dice.chance(0.4)
    times = torch.arange(2 * RATE, device=dice.device) / RATE
    hertz = torch.fft.rfftfreq(FFT_SAMPLES, 1 / RATE, device=dice.device)
    tail = torch.randn(dice.count, len(times), device=dice.device) * torch.pow(10, -3 * times / dice.between(0.4, 1.9))
    tail = tail * (times > dice.between(0.005, 0.03))
    tail = tail / tail.square().sum(-1, keepdim=True).sqrt() * dice.gain(-10, 7) * is_room
    echoes = torch.fft.rfft(tail, FFT_SAMPLES) / (1 + (hertz / dice.between(3000, 12000)).square())
    spectrum = torch.fft.rfft(sound, FFT_SAMPLES) * (1 + echoes) * tone_of_chain(dice, is_room)
    sound = at_unit_level(torch.fft.irfft(spectrum)[:, :CROP_SAMPLES])

    # A few noises serve all sounds, since a transform of this length is dear.
    colours = Dice(4, dice.device)
    shape = 1 / (1 + (hertz / colours.between(500, 9000)).square()) / (1 + (200 / (hertz + 1)).square())
    noises = torch.fft.irfft(torch.randn(shape.shape, dtype=torch.cfloat, device=dice.device) * shape)
    murmur = at_unit_level(noises[:, :CROP_SAMPLES])[torch.arange(dice.count, device=dice.device) % colours.count]
    swells = 1 + dice.uniform(0, 1.2) * (torch.rand(dice.count, CROP_STEPS // 12, device=dice.device) - 0.5)
    swell = torch.nn.functional.interpolate(swells[:, None], CROP_STEPS, mode="linear")[:, 0]
    level = torch.where(is_room, dice.gain(-24, -3), dice.gain(-70, -20) * dice.chance(0.4))
    sound = sound + murmur * for_each_sample(swell * level)

    limit = torch.where(dice.chance(0.6) & is_room, dice.uniform(1.2, 3), 100.0)
    fader = 1 + dice.chance(0.12) * (dice.gain(-18, 8) - 1) * dice.ramp(1, 200)
    return torch.minimum(torch.maximum(sound, -limit), limit) * for_each_sample(fader * dice.gain(-42, -12))


def as_heard(sounds: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    dice = Dice(len(sounds), sounds.device)
    sound, labels = cut_to_other_songs(*play_on_turntable(sounds, labels, dice), dice)
    return play_in_room(sound, dice), labels
