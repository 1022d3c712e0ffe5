"""Whether watched updates follow a rule: the perceptron's, or one with a slip in it."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._learning.rule import TIES
from .tape import Pair, SeenTable
from .training import Training


class Rule(NamedTuple):
    bias_step: float = 1  # the bias moves by this multiple of the rate
    directions: Pair = (1, 1)  # of a step, along y × x; 0 is towards a score of zero
    negative_limit: float | None = None  # in place of the table's

    def pulls(self, training: Training) -> np.ndarray:
        """The multiple of each row that each update adds. For a row of zeros the bias tells."""
        by_bias = training.steps[:, -1:] / (self.bias_step or np.nan)
        return np.where(training.table.X.any(axis=1), training.pulls, training.pulls + by_bias)


class Fault(NamedTuple):
    """A visit that breaks a rule, by its update or by making none."""

    training: Training
    visit: int
    row: int
    missed: bool = False


def by_class(pair: Pair, table: SeenTable) -> np.ndarray:
    return np.where(table.signs > 0, pair[1], pair[0])


def scores(table: SeenTable, states: np.ndarray) -> np.ndarray:
    """The score of each row, under each of these weights."""
    return np.asarray(states[:, :-1] @ table.X.T + states[:, -1:])


def margins(rule: Rule, table: SeenTable, states: np.ndarray) -> np.ndarray:
    """How far each row is past its limit: below zero for a mistake, and zero within rounding."""
    return _margins(rule, table, states[:, None], np.arange(len(table.X)))


def visit_margins(rule: Rule, training: Training) -> np.ndarray:
    """The margin of the row that each visit scored."""
    return _margins(rule, training.table, training.states, training.rows)


def _margins(rule: Rule, table: SeenTable, states: np.ndarray, rows: np.ndarray) -> np.ndarray:
    low, high = table.limits
    limits = by_class((low if rule.negative_limit is None else rule.negative_limit, high), table)
    weights, biases, X = states[..., :-1], states[..., -1], table.X[rows]
    past = table.signs[rows] * (np.einsum("...k,...k", weights, X) + biases) - limits[rows]
    sizes = np.einsum("...k,...k", abs(weights), abs(X)) + abs(biases)
    return np.where(abs(past) <= 1e-6 * sizes + 1e-12, 0, past)


def movable(rule: Rule, table: SeenTable) -> np.ndarray:
    """The rows whose scores a step could change."""
    return np.asarray(table.X.any(axis=1) | bool(rule.bias_step))


def mistakes(rule: Rule, table: SeenTable, states: np.ndarray) -> np.ndarray:
    """For each of these weights, the rows that are plainly wrong and that a step could help."""
    return np.asarray((margins(rule, table, states) < 0) & movable(rule, table))


def commonest(numbers: np.ndarray) -> float:
    """The commonest of the numbers, to five digits, leaving out zero and NaN."""
    kept = numbers[np.isfinite(numbers) & (numbers != 0)][:100].tolist()
    return float(statistics.mode([f"{number:.5g}" for number in kept] or ["0"]))


def bias_ratio(found: list[Training], in_order: bool) -> float:
    """The multiple of the rate by which the bias most often moves."""
    ratios = []
    for training in found:
        pulls = np.where(taken(training, in_order) & (training.pulls != 0), training.pulls, np.nan)
        along = pulls * training.table.signs > 0
        pulls = np.where(along | ~along.any(axis=1, keepdims=True), pulls, np.nan)
        ratios.append((training.steps[:, -1:] / pulls).ravel())
    return commonest(np.concatenate(ratios))


def taken(training: Training, in_order: bool) -> np.ndarray:
    """For each update, the rows that it may have been made for."""
    rows = np.arange(len(training.table.X))
    return np.asarray((training.rows[training.updates, None] == rows) | (not in_order))


def shaped_rows(rule: Rule, training: Training, in_order: bool) -> np.ndarray:
    """For each update, the rows whose step it could be, mistakes or not."""
    table, pulls = training.table, rule.pulls(training)
    directions = by_class(rule.directions, table)
    along = pulls * table.signs * directions > 0
    if not directions.all():
        inward = pulls * scores(table, training.states[training.updates]) <= 0
        along |= (directions == 0) & inward & (abs(pulls) > 0)
    astray = abs(training.steps[:, -1:] - rule.bias_step * pulls)
    is_near = astray <= training.bias_noise[:, None] * (1 + abs(rule.bias_step))
    return np.asarray(along & is_near & taken(training, in_order))


def legal_rows(rule: Rule, training: Training, in_order: bool) -> np.ndarray:
    """For each update, the rows on which the rule allows it."""
    mistaken = margins(rule, training.table, training.states[training.updates]) <= 0
    return np.asarray(shaped_rows(rule, training, in_order) & mistaken)


def batch_fits(rule: Rule, training: Training, ties: Sequence[str] = ()) -> np.ndarray:
    """For each update, the multiple of all the mistakes' steps that it adds; 0 if it is none."""
    table, states = training.table, training.states[training.updates]
    past = margins(rule, table, states)
    unrounded = table.signs * scores(table, states) - by_class(table.limits, table)
    signed = np.c_[table.X, np.full(len(table.X), rule.bias_step)] * table.signs[:, None]
    # Equal rows are one row of the table, and each adds its step.
    counts = np.bincount(training.rows[: max(len(table.X), training.updates[:1].sum() + 1)])
    signed *= np.r_[counts, np.ones(len(table.X))][: len(table.X), None]
    fits = np.zeros(len(past))
    shares: list[Pair] = [TIES[name] for name in ties]  # of a step that a tie takes
    for tie in shares or [(1, 1), (1, 0), (0, 1), (0.5, 0.5)]:
        for margin in past, unrounded:
            totals = ((margin < 0) + (margin == 0) * by_class(tie, table)) @ signed
            lengths = (totals**2).sum(axis=1)
            factors = (totals * training.steps).sum(axis=1) / np.where(lengths, lengths, 1)
            left_over = abs(training.steps - factors[:, None] * totals)
            is_near = left_over[:, :-1].max(axis=1) <= training.noise
            is_near &= left_over[:, -1] <= training.bias_noise
            fits = np.where((factors > 0) & is_near, factors, fits)
    return fits


def is_in_order(found: list[Training]) -> bool:
    """Whether it updates straight after scoring a row, and does not first look at the others."""
    if not all(training.is_by_row for training in found):
        return False
    agreeing: list[bool] = []
    for training in found:
        adds = np.isfinite(training.pulls)
        agreeing += ((adds & taken(training, True)).any(axis=1) | ~adds.any(axis=1)).tolist()
    sweeps = all(_updates_after_sweeps(training) for training in found)
    goes_round = all((np.diff(t.rows) % len(t.table.X) == 1 % len(t.table.X)).all() for t in found)
    return not sweeps and (goes_round or sum(agreeing) >= 0.7 * len(agreeing))


def _updates_after_sweeps(training: Training) -> bool:
    gaps = np.diff(np.r_[-1, training.updates])
    return len(training.table.X) > 1 and bool((gaps >= len(training.table.X)).all())


def first_fault(rule: Rule, training: Training, in_order: bool) -> Fault | None:
    """The first visit of a training that the rule does not account for."""
    rows = training.rows
    wrong = (visit_margins(rule, training) < 0) & movable(rule, training.table)[rows]
    bad = wrong if in_order else _passed_over(training, wrong)
    bad[-1] = False
    bad[training.updates] = ~legal_rows(rule, training, in_order).any(axis=1)
    if not bad.any():
        return None
    visit = int(bad.argmax())
    missed = visit not in training.updates
    chooses = not (in_order or (training.is_by_row and not _updates_after_sweeps(training)))
    row = _likeliest_row(training, visit) if chooses and not missed else int(rows[visit])
    return Fault(training, visit, row, missed)


def faults_of(rule: Rule, found: list[Training], in_order: bool) -> list[Fault]:
    return [fault for training in found if (fault := first_fault(rule, training, in_order))]


def _passed_over(training: Training, wrong: np.ndarray) -> np.ndarray:
    """The mistakes after the last update, of rows that were scored again and again."""
    late = wrong & (np.arange(len(wrong)) >= len(wrong) - training.quiet)
    counts = np.bincount(training.rows[late], minlength=len(training.table.X))
    return np.asarray(late & (counts[training.rows] > 2))


def updates_needed(
    rule: Rule, table: SeenTable, start: np.ndarray, size: float, most: int = 100
) -> float:
    """The updates in which a rule separates a table; infinity if it does not soon."""
    steps = size * np.c_[table.X, np.full(len(table.X), rule.bias_step)] * table.signs[:, None]
    w, row = start[None].copy(), -1
    for count in range(most):
        wrong = np.flatnonzero(margins(rule, table, w)[0] <= 0)
        if not len(wrong):
            return count
        row = wrong[np.searchsorted(wrong, row + 1) % len(wrong)]
        w += steps[row]
    return np.inf


def step_size(found: list[Training]) -> float:
    """The commonest multiple of a row that an update adds or takes away; 0 if few add any."""
    adds = np.concatenate([np.isfinite(training.pulls).any(axis=1) for training in found])
    if adds.sum() < len(adds) / 2:
        return 0
    return commonest(np.concatenate([abs(training.pulls).ravel() for training in found]))


def last_weights(rule: Rule, training: Training, mends_ties: bool = False) -> np.ndarray:
    """The weights at the end, given that the last visit made whatever update was due."""
    table, row, last = training.table, training.rows[-1], training.states[-1:]
    past = visit_margins(rule, training)[-1]
    if training.cut or not training.is_by_row or past > 0 or (past == 0 and not mends_ties):
        return last
    step = table.signs[row] * np.append(table.X[row], rule.bias_step)
    return np.asarray(last + step_size([training]) * step)


def averaged_weights(rule: Rule, training: Training) -> np.ndarray:
    """The mean of the weights after each visit, which the averaged perceptron predicts with."""
    return np.asarray(np.r_[training.states[1:], last_weights(rule, training)].mean(axis=0))


def _likeliest_row(training: Training, visit: int) -> int:
    """The row that lies most nearly along an update, or against it."""
    step, X = training.states[visit + 1] - training.states[visit], training.table.X
    if not step[:-1].any():
        return int(abs(X).sum(axis=1).argmin())
    alike = abs(X @ step[:-1]) / np.maximum(np.linalg.norm(X, axis=1), 1e-300)
    return int(np.round(alike / (alike.max() or 1), 6).argmax())
