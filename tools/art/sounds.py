"""Sound effects, added up from decaying sine waves."""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
RATE = 22_050

# Timbres, as (multiple of the pitch, loudness).
_CHIME = ((1, 1.0), (2, 0.2), (3, 0.22), (5, 0.05))
_GLASS = ((1, 1.0), (1.004, 0.4), (2, 0.25), (4.02, 0.07))
_WOOD = ((1, 1.0), (2, 0.45), (3, 0.2), (4, 0.12))
_THUD = ((1, 1.0), (1.59, 0.6), (2.31, 0.45), (3.73, 0.3), (5.17, 0.2), (7.9, 0.1))


def _note(key: float, seconds: float, timbre: Sequence[tuple[float, float]]) -> Samples:
    """A struck note at a MIDI key. It starts and ends at zero, which is what keeps it from clicking."""
    time = np.arange(round(seconds * RATE)) / RATE
    pitch = 440 * 2 ** ((key - 69) / 12)
    tone = sum(
        # High partials die first, as they do in anything struck.
        loudness * np.sin(2 * np.pi * pitch * multiple * time) * np.exp(-(3.5 + 0.6 * multiple) * time / seconds)
        for multiple, loudness in timbre
        if pitch * multiple < RATE / 2
    )
    return tone * np.minimum(time / 0.004, 1) * np.minimum(time[::-1] / (seconds / 4), 1)


def _mix(parts: Sequence[tuple[float, Samples]], peak_db: float = -9) -> Samples:
    """Add up (start in seconds, sound) pairs."""
    delayed = [np.pad(samples, (round(start * RATE), 0)) for start, samples in parts]
    total = np.zeros(max(map(len, delayed)))
    for samples in delayed:
        total[: len(samples)] += samples
    return total * 10 ** (peak_db / 20) / np.abs(total).max()


def coin() -> Samples:
    return _mix([(0, 0.7 * _note(81, 0.1, _CHIME)), (0.055, _note(88, 0.26, _CHIME))])


def gem() -> Samples:
    return _mix([(0.06 * n, _note(key, 0.3 + 0.05 * n, _GLASS)) for n, key in enumerate((81, 85, 88, 92, 93))])


def stairs() -> Samples:
    notes = [(0.11 * n, _note(key, 0.25 + 0.06 * n, _WOOD)) for n, key in enumerate((69, 64, 60, 57, 52))]
    return _mix([*notes, *[(start + 0.17, 0.22 * samples) for start, samples in notes]])


def step() -> Samples:
    # Far quieter than the rest, because it plays several times a second.
    return _mix([(0, _note(48, 0.05, _THUD)), (0.018, 0.4 * _note(53, 0.04, _THUD))], peak_db=-22)


def save(samples: Samples, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(samples * 32767).astype(np.int16).tobytes())
