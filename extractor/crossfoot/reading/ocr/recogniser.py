"""RapidOCR's recognition model, run directly on strips of one line each.

RapidOCR's own call spends most of its time on finding the text and on blank padding, and it is
ready to download models. Only the model file is taken from its package, which is never imported.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from crossfoot.reading.pdfium import PageError

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as the library loads
import onnxruntime

Grey = NDArray[np.uint8]

MODEL = "models/PP-OCRv6_rec_small.onnx"
HEIGHT = 48  # pixels, of the model's input...
STEP = 8  # ...which it reads in steps of so many
MAX_WIDTH = 4000
MAX_THREADS = 4

_LAST_LATIN = "\u021b"
_SIGNS = "–—‘’“”†‡•‰€₹₺₽₩₪₫₦₱™−"
_NEVER = "ı·¦¨ª¬¯´¸¹²³º^`"  # specks, far more often than not


class Letter(Struct, gc=False):
    text: str
    x: float  # in the strip's pixels
    sure: float  # the model's probability
    space: float | None  # likewise, of a space before it
    second: str = ""  # the likeliest other digit, point, comma or $
    second_odds: float = 0.0


class Recogniser:
    def __init__(self) -> None:
        package = find_spec("rapidocr")
        model = Path(package.origin).parent / MODEL if package and package.origin else None
        if not model or not model.is_file():
            raise PageError("it needs text recognition, which is missing from this installation")
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # strips are too small to share; each gets a thread
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        known = self._session.get_modelmeta().custom_metadata_map["character"].split("\n")
        known = ["", *filter(None, known), " "]
        self._classes = np.array([at for at, text in enumerate(known) if _is_wanted(text)])
        self._alphabet = [known[at] for at in self._classes]
        self._in_figures = [self._alphabet.index(text) for text in "0123456789.,$"]
        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))

    def read(
        self, strips: Sequence[Grey], stretch: float, still_busy: Callable[[], None]
    ) -> list[list[Letter]]:
        """Dark text on white. The work goes by the width, so `stretch` below 1 is quicker."""
        readings = []
        for letters in self._threads.map(lambda strip: self._read(strip, stretch), strips):
            readings.append(letters)
            still_busy()
        return readings

    def _read(self, strip: Grey, stretch: float) -> list[Letter]:
        tall, wide = strip.shape
        steps = round(min(wide * HEIGHT / tall * stretch, MAX_WIDTH) / STEP)
        width = STEP * max(steps, 3)
        method = cv2.INTER_AREA if tall > HEIGHT else cv2.INTER_LINEAR
        pixels = cv2.resize(strip, (width, HEIGHT), interpolation=method).astype(np.float32)
        batch = np.broadcast_to(pixels / 127.5 - 1, (1, 3, HEIGHT, width)).copy()
        odds = self._session.run(None, {"x": batch})[0][0][:, self._classes]
        return self._decode(odds, wide / len(odds))

    def _decode(self, odds: NDArray[np.float32], step: float) -> list[Letter]:
        """A letter is a run of steps with one best class; the first class stands for none."""
        letters: list[Letter] = []
        before, space = 0, 0.0
        for at, best in enumerate(odds.argmax(axis=1).tolist()):
            text, sure = self._alphabet[best], float(odds[at, best])
            if not text.strip():
                space = max(space, float(odds[at, -1]))
            elif best == before:
                letters[-1].sure = max(letters[-1].sure, sure)
            else:
                others = ((float(odds[at, one]), one) for one in self._in_figures if one != best)
                second_odds, second = max(others)
                x = (at + 0.5) * step
                letters.append(Letter(text, x, sure, space, self._alphabet[second], second_odds))
                space = 0.0
            before = best
        return letters


def _is_wanted(text: str) -> bool:
    """Latin script only: the model's thousands of other characters include many look-alikes."""
    return not text or (text <= _LAST_LATIN and text not in _NEVER) or text in _SIGNS


@cache
def recogniser() -> Recogniser:
    return Recogniser()
