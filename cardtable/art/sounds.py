"""This module synthesises the table's quiet sound effects, for the window and the pages."""

import wave
from collections.abc import Callable
from io import BytesIO

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.telling import Sound

RATE = 22_050


def _rustle(seconds: float, softness: int) -> Array:
    """Return a fading burst of noise, smoothed over `softness` samples, like a sliding card."""
    hiss = np.random.default_rng(softness).normal(size=int(seconds * RATE))
    time = np.linspace(0, 1, len(hiss))
    smooth = np.convolve(hiss, np.hanning(softness), "same") / softness**0.5
    return np.asarray(0.5 * smooth * np.minimum(time * 12, 1) * (1 - time) ** 4)


def _notes(*pitches: float, gap: float = 0.09) -> Array:
    """Return fading tones of those pitches in hertz, which start `gap` seconds apart."""
    time = np.arange(int(0.45 * RATE)) / RATE
    mix = np.zeros(len(time) + int(gap * RATE) * len(pitches))
    for index, pitch in enumerate(pitches):
        tone = np.sin(2 * np.pi * pitch * time) + 0.2 * np.sin(4 * np.pi * pitch * time)
        start = index * int(gap * RATE)
        mix[start : start + len(time)] += tone * np.minimum(time * 200, 1) * np.exp(-12 * time)
    return 0.4 * mix


def waveform(effect: Sound) -> Array:
    """Return a sound's samples: one channel of 16 bits, at 22,050 a second."""
    waves: dict[Sound, Callable[[], Array]] = {
        "card": lambda: _rustle(0.07, 9),
        "deal": lambda: np.tile(_rustle(0.055, 7), 7) * 0.7,
        "gather": lambda: _rustle(0.3, 15) * 0.6,
        "turn": lambda: _notes(660) * 0.5,
        "chime": lambda: _notes(587, 880),
        "refuse": lambda: _notes(165, 147, gap=0.07),
        "out": lambda: _notes(330, 247),
        "win": lambda: _notes(523, 659, 784, 1047),
        "lose": lambda: _notes(392, 349, 294, gap=0.14),
    }
    return np.asarray(waves[effect]().clip(-1, 1) * 7000, np.int16)


def wav_file(effect: Sound) -> bytes:
    """Return a sound as the content of a WAV file."""
    with wave.open(content := BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(waveform(effect).tobytes())
    return content.getvalue()
