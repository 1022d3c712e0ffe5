"""Find the point nearest the origin in the signed rows' convex hull.

If that point is the origin, its shares are a witness that no separator exists. Otherwise it points
along the widest separator. Floats guess which rows support it, and integers settle the matter.
"""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from operator import mul

import numpy as np

from ._signed_rows import SignedRows, dot, relative

# Work is counted in products of machine words, not in seconds, so that every machine agrees.
MAX_WORK = 5_000_000_000

Witness = dict[int, Fraction]


def decide(rows: SignedRows) -> list[int] | Witness:
    """A short separator, or a witness."""
    support, guess = _guess_any(rows)
    if guess is not None and rows.separated_by(w := rows.weights(_whole(guess))):
        return _shortened(rows, w)
    for w, shares in _approach(rows, support):
        if not any(w):
            total = sum(shares.values())
            return {row: Fraction(share, total) for row, share in sorted(shares.items()) if share}
        if rows.separated_by(w):
            break
    return _shortened(rows, w)


def widest(rows: SignedRows) -> list[int]:
    """The separator with the greatest margin, for rows that have one."""
    support, _ = _guess(rows.floats * relative(rows.units))
    *_, (w, _) = _approach(rows, support)
    return w


def _guess_any(rows: SignedRows) -> tuple[list[int], np.ndarray | None]:
    """Guess after centring and rescaling, which change the margin but not the verdict."""
    points, centre = rows.floats, np.zeros(len(rows.units))
    if rows.bias:
        centre[:-1] = points[:, -1] @ points[:, :-1] / (points[:, -1] @ points[:, -1])
    points = points - points[:, -1:] * centre
    spread = np.sqrt(np.einsum("ij,ij->j", points, points) / len(points))
    spread[spread < 1e-14] = 1
    points /= spread
    # Lengths that differ a little break ties between rows, which rounding would otherwise decide.
    lengths = np.sqrt(np.einsum("ij,ij->i", points, points)) + 1e-100
    points /= (lengths * (1 + np.sqrt(np.arange(len(points)) / len(points)) / 997))[:, None]
    support, w = _guess(points)
    if w is not None:
        w /= spread
        w[-1] -= w @ centre
    return support, w


def _guess(points: np.ndarray) -> tuple[list[int], np.ndarray | None]:
    """In floats: the supporting rows, and the shortest weights that score 1 or more, if any do.

    This is least-distance programming (Lawson and Hanson), on a set of rows that grows as needed.
    """
    from scipy.optimize import nnls

    n, size = points.shape
    batch = 4 * size + 100
    working = np.arange(0, n, max(1, n // batch))
    while True:
        system = np.vstack([points[working].T, np.ones(len(working))])
        try:
            shares, _ = nnls(system, np.append(np.zeros(size), 1), maxiter=30 * batch)
        except RuntimeError:
            return [0], None
        support = working[np.argsort(-shares)[: np.count_nonzero(shares)]]
        w = np.linalg.lstsq(points[support], np.ones(len(support)))[0]
        scores = points @ w
        if not scores[working].min() > 0:
            return support.tolist(), None
        scores[working] = np.inf
        missed = np.flatnonzero(scores < 1 - 1e-10)
        if len(missed) == 0 or len(working) > 30 * batch:
            return support.tolist(), w
        working = np.append(working, missed[np.argsort(scores[missed])[:batch]])


def _whole(values: np.ndarray) -> list[int]:
    return [int(value) for value in values / np.abs(values).max() * 2.0**200]


def _shortened(rows: SignedRows, w: list[int]) -> list[int]:
    """The first of ever finer roundings of a separator that still separates."""
    scaled = list(map(mul, w, rows.units))
    most, steps = max(map(abs, scaled)), 1
    while True:
        short = rows.weights((2 * steps * value + most) // (2 * most) for value in scaled)
        if rows.separated_by(short):
            return short
        steps += 1 if steps < 5 else steps if steps < 10**20 else steps**2


def _approach(rows: SignedRows, start: list[int]) -> Iterator[tuple[list[int], dict[int, int]]]:
    """Wolfe's algorithm: ever nearer points of the hull, with their shares, each up to a factor.

    The last is the nearest: no row scores less on it than the rows that support it.
    """
    support = Support()
    for row in start:
        support.add(row, *rows.exact(row))
    held = [1] * len(support.rows)
    for _ in itertools.count():
        while min(wanted := support.solve()) < 0:
            # Move from the held amounts towards the wanted ones, and drop the first to reach zero.
            pairs = list(zip(held, wanted, strict=True))
            _, i = min((Fraction(h, -t), i) for i, (h, t) in enumerate(pairs) if t < 0)
            held = [held[i] * t - wanted[i] * h for h, t in pairs[:i] + pairs[i + 1 :]]
            support.drop(i)
        *w, _ = (dot(column, wanted) for column in zip(*support.lifted, strict=True))
        amounts = zip(support.rows, wanted, support.lifted, strict=True)
        yield w, {row: amount * lifted[-1] for row, amount, lifted in amounts}
        least, row = rows.least_score(w)
        if least == rows.score(support.rows[0], w):
            return
        support.add(row, *rows.exact(row))
        held = [*wanted, 0]


class Support:
    """Affinely independent rows, and the equations for their affine hull's nearest point.

    A row is lifted to its numerators followed by its denominator. The amounts of the lifted rows
    that come nearest to (0, …, 0, 1) solve the normal equations, which `lines` holds in Bareiss's
    triangular form: each line runs from the diagonal to the right-hand side, and every entry is a
    determinant, so every division is exact.
    """

    def __init__(self) -> None:
        self.rows: list[int] = []
        self.lifted: list[list[int]] = []
        self.lines: list[list[int]] = []

    def add(self, row: int, tops: list[int], bottom: int) -> None:
        """Take in a row, unless it depends on the others."""
        lifted, previous = [*tops, bottom], 1
        new = [dot(lifted, other) for other in [*self.lifted, lifted]] + [bottom]
        for line in self.lines:
            pivot, first = line[0], new[0]
            line.insert(-1, first)
            pairs = zip(new[1:], line[1:], strict=True)
            new, previous = [(pivot * a - first * b) // previous for a, b in pairs], pivot
        self.rows.append(row)
        self.lifted.append(lifted)
        self.lines.append(new)
        if new[0] == 0:
            self.drop(len(self.rows) - 1)

    def drop(self, i: int) -> None:
        """Let go of the i-th row, by swapping it with each later one."""
        del self.rows[i], self.lifted[i]
        for j in range(i):
            del self.lines[j][i - j]
        gone, previous = self.lines.pop(i), self.lines[i - 1][0] if i else 1
        for line in self.lines[i:]:
            pivot, first, last = gone[0], gone[1], line[0]
            pairs = zip(line, gone[1:], strict=True)
            line[:] = [(previous * a + first * b) // pivot for a, b in pairs]
            pairs = zip(gone[2:], line[1:], strict=True)
            gone = [last, *((line[0] * a - first * b) // previous for a, b in pairs)]
            previous = line[0]

    def solve(self) -> list[int]:
        """The rows' amounts, times the determinant."""
        amounts: list[int] = []
        for pivot, *later, side in reversed(self.lines):
            amounts.insert(0, (self.lines[-1][0] * side - dot(later, amounts)) // pivot)
        return amounts
