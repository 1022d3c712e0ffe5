"""Work out a training's bias and its thresholds, from what its scores were made of."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from .sums import Site
from .tape import Pair
from .visits import Stretch, added_row

FOLLOWED = 12  # updates through which an unused bias is followed


class Bias(NamedTuple):
    """What is added to the products at each visit."""

    values: np.ndarray
    column: int | None = None  # of the constant input, if it is the weight of one
    is_subtracted: bool = False  # the program keeps it as a threshold
    slip: str | None = None  # if the score does not use it as it should


def constant_column(found: list[Stretch]) -> int | None:
    """The input that is the same in every row of every stretch; counted from either end."""
    tables = [stretch.visits.rows for stretch in found]
    if max(len(np.unique(rows[:50], axis=0)) for rows in tables) < 3:
        return None
    for column in 0, -1:
        inputs = {*np.concatenate([rows[:, column] for rows in tables])}
        if len(inputs) == 1 and 0 not in inputs and all(rows.shape[1] > 1 for rows in tables):
            return column
    return None


def limits_and_bias(stretch: Stretch, column: int | None) -> tuple[Pair, Bias]:
    """The number that y × score must pass for each class, and the bias."""
    visits = stretch.visits
    offsets, thresholds = visits.offsets, visits.thresholds
    margins = thresholds * visits.scales
    is_signed = (visits.scales < 1).any() and (visits.scales > -1).any()
    if is_signed and np.ptp(margins):  # as in y * w @ x + b
        return (0, 0), Bias(offsets - margins, slip="missing-brackets")
    if not is_signed and np.ptp(thresholds):
        return (0, 0), Bias(offsets - thresholds, is_subtracted=True)
    high = float(margins[0] if is_signed else thresholds[0])
    high = high if abs(high) > 1e-5 else 0.0  # a smaller one is only there to catch ties
    others = {t for d in stretch.decisions for t in d.thresholds if isinstance(t, float)}
    limits = (high, high) if is_signed else (abs(high),) * 2 if -high in others else (-high, high)
    if np.ptp(offsets):
        return limits, Bias(offsets, is_subtracted=_is_subtracted(stretch))
    if column is not None:
        values = offsets + visits.weights[:, column] * visits.rows[0, column]
        return limits, Bias(values, column, visits.rows[0, column] < 0)
    if offsets[0] < 0 and limits == (0, 0):
        return (offsets[0], -offsets[0]), Bias(0 * offsets + 0.0)
    return limits, _unused_bias(stretch) or Bias(offsets)


def addends(stretch: Stretch) -> list[tuple[Site, bool]]:
    """What is added to the products, or taken off, but for a running total's first zero."""
    return [
        (site, is_plus)
        for site, is_plus in stretch.decisions[0].total.addends
        if site not in stretch.tape.joins or site.is_begun or not is_plus
    ]


def _is_subtracted(stretch: Stretch) -> bool:
    if ways := {is_plus for _, is_plus in addends(stretch)}:
        return ways == {False}
    offsets, times = stretch.visits.offsets, stretch.visits.times
    counts = [
        sum(
            bool(stretch.tape.makers(times[v], times[v + 1], *(sign * offsets[v : v + 2, None]))[0])
            for v in np.flatnonzero(np.diff(offsets))[:8]
        )
        for sign in (1, -1)
    ]
    return counts[1] > counts[0]


def _unused_bias(stretch: Stretch) -> Bias | None:
    """A number that moves at each update as a bias would, and is in no score."""
    visits = stretch.visits
    if visits.offsets.any():
        return None
    changes = visits.changes[:FOLLOWED]
    pulls = np.array([added_row(visits, visit)[1] for visit in changes])
    is_telling = len(changes) > 3 or visits.rows.any(axis=1).all()
    if not (is_telling and pulls.min(initial=0) < 0 < pulls.max(initial=0)):
        return None
    for line, sign in product(_other_additions(stretch, changes[0]), (1, -1)):
        if values := _path_on(stretch, line, dict(zip(changes, sign * pulls, strict=True))):
            path = np.array(values)[np.searchsorted(changes, np.arange(len(visits.times)))]
            return Bias(sign * path, None, sign < 0, "bias-not-in-score")
    return None


def _other_additions(stretch: Stretch, visit: int) -> dict[int, list[tuple[float, float]]]:
    """By line, the single numbers but for the weights that were added to after a visit."""
    start, end = stretch.visits.times[visit : visit + 2]
    weights = stretch.visits.weights[visit : visit + 2].T.tolist()
    found = defaultdict(list)
    for _, line, old, result, _ in stretch.tape.workings_between(start, end):
        if isinstance(old, float) and isinstance(result, float):
            own = [pair for pair in weights if np.allclose(pair, [old, result])]
            if own:
                weights.remove(own[0])
            else:
                found[line].append((old, result))
    return found


def _path_on(stretch: Stretch, line: int, steps: dict[int, float]) -> list[float]:
    """The values of a number that a line moves by these steps, at these visits; or none."""
    has_zeros = not stretch.visits.rows.any(axis=1).all()  # at which a bias moves alone
    path: list[float] = []
    for visit, step in steps.items():
        pairs = _other_additions(stretch, visit)[line]
        pairs = [pair for pair in pairs if np.isclose(pair[1] - pair[0], step)]
        pairs = [pair for pair in pairs if has_zeros or not path or np.isclose(pair[0], path[-1])]
        if not pairs:
            return []
        path[-1:] = pairs[-1]
    return path
