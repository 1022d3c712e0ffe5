"""Whether a program whose updates are all allowed still leaves room for doubt."""

import numpy as np

from ..._input.spelling import counted
from ..working.conventions import Conventions
from .endings import Doubt, separates
from .labelling import MAX_CONFLICTS
from .manner import Manner, has_idle_bias
from .places import has_contrary_rows, row_count, rows_change
from .rules import Fault, Rule, margins, movable, step_size, updates_needed, visit_margins
from .training import Training

ROWS_CHANGE = "Its updates are right, but the rows themselves change as it trains. Work on a copy."


def variant_doubt(manner: Manner, found: list[Training], task: Conventions | None) -> Doubt | None:
    rule, limits = manner.rule, found[0].table.limits
    if manner.ties == ["ignore"] and limits == (0, 0) and not (task and task.tie == "ignore"):
        # From any other start than zero, exact ties may be an accident of our whole numbers.
        is_sure = task or not found[0].states[0].any()
        return Doubt(
            "wrong" if is_sure else "unsure", "tie-ignore", fault=_ignored_tie(rule, found)
        )
    if doubt := _mixed_labels(found):
        return doubt
    if all(map(rows_change, found)) or any(map(_is_its_own_row, found)):
        return Doubt("unsure", None, ROWS_CHANGE)
    reached = any((margins(rule, t.table, t.states[-1:]) >= 0).all() for t in found)
    if sum(limits) > 0 and not reached:
        text = "It updates on rows that are already right. If it wants a margin, it never gets one."
        return Doubt("unsure", None, text)
    is_idle = not rule.bias_step and (has_idle_bias(found[0]) or _is_drawn(found))
    if is_idle and not (task and task.threshold == "fixed"):
        return Doubt("wrong" if _needs_its_bias(rule, found) else "unsure", "no-bias")
    if not (reached or found[0].labelling.is_read or _is_signed(found[0])):
        text = (
            "Its updates look right, but the check could not find its labels. Keep them in a list."
        )
        return Doubt("unsure", None, text)
    visits = sum(len(training.rows) - 1 for training in found)
    sees_all = found[0].is_by_row and len(found[0].table.X) >= row_count(found[0])
    if sees_all and sum(len(training.updates) for training in found) == visits > 30:
        text = "It updated at every visit, so the check never saw it leave a right row alone."
        return Doubt("unsure", "few-rows", text)
    return _too_few(found, reached)


def _is_its_own_row(training: Training) -> bool:
    """Whether one row keeps up with the weights, as it does after w = X[0] with no copy."""
    visits = training.stretch.visits
    is_alike = (visits.rows == visits.weights).all(axis=1)
    is_always = is_alike[:: row_count(training)].all() and visits.weights[0].any()
    return bool(is_always) and len(np.unique(visits.rows[is_alike], axis=0)) > 1


def _mixed_labels(found: list[Training]) -> Doubt | None:
    """Whether rows keep coming back with the other label."""
    first, conflicts = found[0], [training.labelling.conflicts for training in found]
    if min(np.median(conflicts), conflicts[0] or not first.tape.has_own_rows) <= 2 * MAX_CONFLICTS:
        return None
    if not has_contrary_rows(first):
        text = (
            "The same row keeps coming back with the other label. If you shuffle the rows, shuffle "
            "the labels with them."
        )
        return Doubt("wrong" if first.tape.has_shuffled else "unsure", None, text)
    if len(np.unique(first.table.X, axis=0)) > 0.75 * len(first.table.X):
        return None  # a few such rows are noise in the table
    text = (
        "Its updates are right, but it scores rows with both labels. Check that the score uses "
        "every feature. If it does, no weights can separate these rows."
    )
    return Doubt("unsure", "few-rows", text)


def _is_drawn(found: list[Training]) -> bool:
    """Whether the bias or the threshold that it starts with is another in each run."""
    firsts = {training.tape: training for training in reversed(found)}.values()
    starts = {round(t.states[0, -1] - np.diff(t.table.limits)[0] / 2, 6) for t in firsts}
    return found[0].tape.has_own_start and len(starts) > max(2, len(firsts) / 4)


def _needs_its_bias(rule: Rule, found: list[Training]) -> bool:
    """Whether a bias that never moves leaves rows wrong, and is not a threshold that was chosen."""
    first = found[0]
    (low, high), is_drawn = first.table.limits, _is_drawn(found)
    is_chosen = first.tape.has_own_rows and first.states[0, -1] and not is_drawn
    if low != high and not is_drawn:
        return False
    if is_chosen and updates_needed(rule, first.table, first.states[0], step_size(found)) < np.inf:
        return False
    return any(not separates(rule, t) and (not t.cut or len(t.updates) > 20) for t in found)


def _is_signed(training: Training) -> bool:
    """Whether each row has been multiplied by its label, which shows in its constant input."""
    X = training.table.X
    return bool((training.table.signs > 0).all()) and {-1, 1} in ({*X[:, 0]}, {*X[:, -1]})


def _too_few(found: list[Training], reached: bool) -> Doubt | None:
    """Whether no row has been seen to be taken away. Several slips only ever add."""
    pulls = np.concatenate([(t.pulls * (t.pulls * t.table.signs > 0)).ravel() for t in found])
    pulls = np.r_[pulls, *(training.steps[:, -1] for training in found)]
    updates = sum(len(training.updates) for training in found)
    is_one_class = all((t.table.signs > 0).all() for t in found) and len(found[0].table.X) > 2
    is_one_class &= updates > 2 and (reached or _is_signed(found[0]))  # so its rows are signed
    has_both = found[0].labelling.is_read or (pulls > 0).any()
    is_seen = found[0].labelling.is_read or any(len(training.updates) > 1 for training in found)
    if is_seen and has_both and ((pulls < 0).any() or is_one_class):
        return None
    text = f"It made only {counted(updates, 'update')}, all for one class. Give it more rows."
    return Doubt("unsure", "few-updates", text)


def _ignored_tie(rule: Rule, found: list[Training]) -> Fault | None:
    for training in found:
        tied = (visit_margins(rule, training) == 0) & movable(rule, training.table)[training.rows]
        for visit in np.setdiff1d(np.flatnonzero(tied[:-1]), training.updates):
            return Fault(training, int(visit), int(training.rows[visit]), missed=True)
    return None
