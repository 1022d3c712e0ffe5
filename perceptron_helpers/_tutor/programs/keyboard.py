"""Plausible answers for a script that asks its user for numbers."""

import random
import re
import sys
from collections import Counter
from typing import Any

import numpy as np

from .attempt import Lacking
from .data_files import DataFiles
from .source import Pasted
from .tape import Tape, their_frames

KEYBOARD = "input()"
MAX_ANSWERS = 120
# By the words of a question, or of the line that asks it. The first that fits is taken.
SETTINGS = {
    r"epoch|epoca|época|iter|passes|train_?num": "20",
    r"rate|alpha|\beta\b|\blr\b|learn|taxa|tasa": "0.5",
    r"(number|no|num|count|many)\b.*(feature|dimension|inputs?\b|attribute|weight)": "2",
    r"number of|no\.? of|how many": "4",
    r"threshold|theta|umbral": "0",
}
FILE_NAME = re.compile(r"file|path", re.IGNORECASE)
WEIGHT = re.compile(r"weight|bias|peso|\bw_?\d?\b|\bb\b", re.IGNORECASE)
LABEL = re.compile(r"target|label|class|output|desired|expected|\b[tyd]\d?\b", re.IGNORECASE)
FEATURE = re.compile(r"\bx_?\d?\b|inputs?\b[^(]|feature", re.IGNORECASE)


class Keyboard:
    def __init__(
        self,
        source: Pasted,
        seed: int,
        files: DataFiles,
        tape: Tape,
        called: list[str],
    ) -> None:
        """Rows and labels are typed from the table in the files, if there is one."""
        self._source, self._files, self._tape, self._called = source, files, tape, called
        self._draw, self._asked = random.Random(seed), Counter[str]()
        self.typed: list[str] = []

    def answer(self, prompt: object = "") -> Any:
        """As input() does, which in Python 2 worked out what was typed."""
        text = self.text(prompt)
        is_worked_out = self._source.is_python_2 and re.fullmatch(r"[-.\d]+", text)
        return (float(text) if "." in text else int(text)) if is_worked_out else text

    def text(self, prompt: object = "") -> str:
        self._called.append(KEYBOARD)
        self.typed.append(self._made_up(str(prompt)))
        return self.typed[-1]

    def _made_up(self, prompt: str) -> str:
        self._asked["all"] += 1
        line = self._source.line(next(their_frames(sys._getframe())).f_lineno)
        if re.match(r"(raw_)?input\(", line):  # it only waits
            return ""
        if self._asked["all"] <= MAX_ANSWERS:
            for words in prompt, line:
                if (text := self._fitting(words, line)) is not None:
                    return text
            if re.search(r"\b(int|float|eval)\(", line) and "split" not in line:
                whole = "20" if self._asked["all"] % 2 else "1"  # a count, or a choice from a menu
                return whole if "int(" in line else "0.5"
        raise Lacking(KEYBOARD)

    def _fitting(self, words: str, line: str) -> str | None:
        for pattern, text in SETTINGS.items():
            if re.search(pattern, words, re.IGNORECASE):
                return "1" if "." in text and re.search(r"\bint\(", line) else text
        if FILE_NAME.search(words):
            return "data.txt"
        is_list = "split" in line
        if WEIGHT.search(words):
            self._tape.has_own_start = False
            weights = [self._draw.randint(-2, 2) for _ in range(1 + is_list)]
            return " ".join(map(str, weights))
        if LABEL.search(words):
            return self._next("labels", is_list)
        return self._next("features", is_list) if FEATURE.search(words) else None

    def _next(self, kind: str, is_list: bool) -> str:
        try:
            table = self._files.table()
        except Lacking:
            if self._tape.era:  # it has trained, and asks for a row to try
                return "1 1" if is_list else "1"
            raise Lacking(KEYBOARD) from None
        cells = table[:, -1] if kind == "labels" else table[:, :-1].ravel()
        count = (4 if kind == "labels" else table.shape[1] - 1) if is_list else 1
        typed = np.roll(cells, -self._asked[kind])[:count]
        self._asked[kind] += count
        return " ".join(cell if isinstance(cell, str) else f"{cell:g}" for cell in typed)
