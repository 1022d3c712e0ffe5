"""A training: a table, and the weights at each visit to one of its rows."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .bias import Bias, limits_and_bias
from .labelling import Labelling, row_numbers
from .loops import CodeLoop
from .tape import SeenTable, Tape
from .visits import Stretch


@dataclass(eq=False)
class Training:
    """What came of the last visit is not known, since no score followed it."""

    stretch: Stretch
    labelling: Labelling
    bias: Bias
    table: SeenTable
    states: np.ndarray  # at each visit; the bias, or 0, comes last
    rows: np.ndarray  # of the table, for each visit
    times: np.ndarray

    @property
    def tape(self) -> Tape:
        return self.stretch.tape

    @property
    def cut(self) -> bool:
        return self.stretch.cut

    @property
    def loops(self) -> list[CodeLoop]:
        """Those around the visits, from the inside out."""
        return next(self.tape.nests[c] for c in self.stretch.contexts if c in self.tape.nests)

    @property
    def is_by_row(self) -> bool:
        """Whether it scores one row at a time."""
        return bool((self.stretch.visits.places < 0).all())

    @property
    def may_recur(self) -> bool:
        """Whether another training may have followed it, unwatched."""
        return self.cut and len(self.loops) > 2

    @property
    def has_bias(self) -> bool:
        return bool(self.states[:, -1].any()) or self.bias.column is not None

    @cached_property
    def updates(self) -> np.ndarray:
        """The visits at which the weights moved."""
        return np.flatnonzero((self.states[1:] != self.states[:-1]).any(axis=1))

    @cached_property
    def steps(self) -> np.ndarray:
        return self.states[self.updates + 1] - self.states[self.updates]

    @cached_property
    def noise(self) -> np.ndarray:
        """For each update, the rounding that single precision might leave in the weights' step."""
        sizes = abs(self.states[self.updates]).max(axis=1)
        return np.asarray(1e-4 * abs(self.steps).max(axis=1) + 1e-6 * sizes)

    @cached_property
    def bias_noise(self) -> np.ndarray:
        """The same for the bias, which is known only as the score less the products."""
        sizes = abs(self.states[self.updates]).max(axis=1) * abs(self.table.X).max()
        return np.asarray(self.noise + 1e-6 * sizes)

    @cached_property
    def pulls(self) -> np.ndarray:
        """For each update and each row, the multiple of the row that it added to the weights."""
        return multiples(self.steps[:, :-1], self.table.X, self.noise)

    @property
    def quiet(self) -> int:
        """The number of visits since the last update."""
        return len(self.rows) - (int(self.updates[-1]) + 1 if len(self.updates) else 0)

    def takes_in_turn(self, count: int) -> bool:
        """Whether its visits go round so many rows, always in the same order."""
        return bool((self.rows == np.arange(len(self.rows)) % count).all())

    def is_interrupted(self, visit: int) -> bool:
        """Whether rows were scored elsewhere before the next visit, and may have caused updates."""
        start, end = self.times[[visit, min(visit + 1, len(self.times) - 1)]]
        others = tuple(c for c in self.tape.decisions if c not in self.stretch.contexts)
        width = self.stretch.decisions[0].total.width
        return any(
            start < each.time < end and each.total.width == width
            for each in self.tape.decisions_in(others)
        )

    def line_of(self, visit: int, entry: int) -> int:
        """The line that most often makes one of the weights, of those that did at a visit."""
        usual = Counter(line for each in self.updates[:20] for line in self._lines(each, entry))
        lines = self._lines(visit, entry)
        is_bias = entry == self.states.shape[1] - 1  # which is more often updated last
        return max(lines[::-1] if is_bias else lines, key=usual.__getitem__, default=0)

    def _lines(self, visit: int, entry: int) -> list[int]:
        start, end = self.times[visit : visit + 2]
        old, new = self.states[visit : visit + 2, entry, None]
        lines = [
            line
            for sign in ((1, -1) if entry == self.states.shape[1] - 1 else (1,))
            for line in self.tape.makers(start, end, sign * old, sign * new)[0]
        ]
        results = self.tape.workings_between(start, end) if old != new and not lines else []
        lines += [each.line for each in results if np.isclose(each.result, new).any()]
        return [int(line) for line in dict.fromkeys(lines)]


def multiples(vectors: np.ndarray, rows: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Each vector as a multiple of each row; NaN where it is none."""
    lengths = (rows**2).sum(axis=1)
    factors = vectors @ rows.T / np.where(lengths, lengths, 1)
    left_over = np.array(
        [abs(v - f[:, None] * rows).max(axis=1) for v, f in zip(vectors, factors, strict=True)]
    )
    return np.where(left_over.reshape(factors.shape) <= noise[:, None], factors, np.nan)


def training_of(stretch: Stretch, labelling: Labelling, column: int | None) -> Training:
    visits = stretch.visits
    limits, bias = limits_and_bias(stretch, column)
    weights, X = visits.weights, visits.rows
    if bias.column is not None:
        weights, X = np.delete(weights, bias.column, 1), np.delete(X, bias.column, 1)
    states, rows = np.c_[weights, bias.values], row_numbers(np.c_[X, labelling.signs])
    firsts = np.unique(rows, return_index=True)[1]
    table = SeenTable(X[firsts], labelling.signs[firsts], labelling.labels, limits)
    # A row may be scored twice over, with nothing done between.
    kept = np.r_[(rows[1:] != rows[:-1]) | (states[1:] != states[:-1]).any(axis=1), True]
    return Training(stretch, labelling, bias, table, states[kept], rows[kept], visits.times[kept])
