"""Whether a program that decides for itself when to stop does so too soon."""

from itertools import groupby

import numpy as np

from .endings import Doubt, is_one_pass, left_wrong, unfinished
from .manner import Manner
from .misreading import is_put_right
from .places import row_count
from .result import Ruling
from .rules import Rule, last_weights, visit_margins
from .training import Training


def early_stop(manner: Manner, found: list[Training]) -> Doubt | None:
    """Whether it leaves its loop with mistakes to mend, sooner than it does on a like table."""
    if is_one_pass(found):
        return None
    rule, first = manner.rule, found[0]
    draws_rows = manner.orders == ["other"] and len(first.loops) < 2 and first.is_by_row
    runs = [list(group) for _, group in groupby(found, key=lambda training: training.tape)]
    hasty, brief = [], []
    for place, training in ((k, t) for run in runs for k, t in enumerate(run) if _is_whole(t, run)):
        others = [run[place] for run in runs if place < len(run)]  # made by the same call
        if _is_unlucky(manner, training) or not _gives_up(rule, training):
            continue
        if any(_outlasts(other, training) for other in others):
            hasty.append(training)
        elif _skips_passes(training):
            brief.append(training)
    if brief and not hasty:
        line = brief[0].loops[1].line
        return Doubt("unsure", "stopped-early", fault=unfinished(rule, brief), line=line)
    if not hasty:
        firsts = [run[0] for run in runs if _is_whole(run[0], run)]
        uneven = None if draws_rows else _uneven_endings(rule, firsts)
        return _always_brief(rule, firsts) or uneven
    soonest = min(hasty, key=lambda training: len(training.rows) / len(training.table.X))
    fault, loops = unfinished(rule, [soonest]), soonest.loops[:2]
    is_sure = len(soonest.rows) <= 3 * len(soonest.table.X) and not draws_rows
    verdict: Ruling = "wrong" if is_sure else "unsure"
    return Doubt(verdict, "stopped-early", fault=fault, line=loops[-1].line if loops else None)


def _is_unlucky(manner: Manner, training: Training) -> bool:
    """Whether rows that it drew were right for as long as three passes, as they may by chance."""
    visits = training.stretch.visits
    streak = len(visits.times) - 1 - visits.changes.max(initial=-1)
    return manner.orders == ["other"] and bool(streak >= 3 * row_count(training))


def stops_by_itself(found: list[Training]) -> bool:
    """Whether the length of a training depends on more than the length of its table."""
    lengths = {(row_count(t), len(t.stretch.visits.times)) for t in found if not t.cut}
    has_while = any(not loop.is_for for loop in found[0].loops)
    return bool(lengths) and (has_while or len(lengths) > len({rows for rows, _ in lengths}))


def _uneven_endings(rule: Rule, found: list[Training]) -> Doubt | None:
    """Whether it waits for a clean pass on some tables, and on others stops without one."""
    ended = [t for t in found if not t.cut and t.is_by_row and len(t.updates) and t.loops]
    clean = [training for training in ended if visit_margins(rule, training)[-1] > 0]
    waits = [t for t in clean if row_count(t) <= t.quiet < 2 * row_count(t)]
    hurries = [
        training
        for training in ended
        if training.quiet < len(training.table.X) and not _goes_round(training, training.states[-1])
        if not _goes_round(training, last_weights(rule, training))
        if any(_outlasts(other, training) for other in waits)
    ]
    if not hurries or len(waits) < len(hurries):
        return None
    text = (
        "Its updates are right, but it sometimes stops straight after a pass that made one, so "
        "rows could be left wrong. Check that its test for stopping counts every mistake."
    )
    return Doubt("unsure", "stopped-early", text, line=hurries[0].loops[:2][-1].line)


def _always_brief(rule: Rule, found: list[Training]) -> Doubt | None:
    """Whether a `while` never gets past its second pass, however much there is to mend."""
    hasty = [training for training in found if _gives_up(rule, training)]
    if len(hasty) < 2 or any(t.cut or len(t.rows) > 2 * len(t.table.X) for t in found):
        return None
    loops = hasty[0].loops
    if len(loops) < 2 or loops[1].is_for:
        return None
    return Doubt("unsure", "stopped-early", fault=unfinished(rule, hasty), line=loops[1].line)


def _is_whole(training: Training, run: list[Training]) -> bool:
    """False if another carries on with its table, so that they may have been wrongly parted."""
    beside = run[max(run.index(training) - 1, 0) :][:3]
    alike = [other for other in beside if _shares_table(training, other)]
    return all(np.array_equal(other.states[0], training.states[0]) for other in alike)


def _shares_table(one: Training, other: Training) -> bool:
    mine, theirs = ({*map(tuple, np.c_[t.table.X, t.table.signs].tolist())} for t in (one, other))
    return one.tape is other.tape and (mine <= theirs or theirs <= mine)


def _gives_up(rule: Rule, training: Training) -> bool:
    if training.labelling.conflicts:  # no weights would do, or it is two trainings taken for one
        return False
    if training.cut or not (training.labelling.is_read and training.states.any()):
        return False
    is_far_off = len(left_wrong(rule, training)) > len(training.table.X) / 10
    is_cycle = _goes_round(training, last_weights(rule, training))
    return is_far_off and not (is_cycle or is_put_right(training))


def _goes_round(training: Training, last: np.ndarray) -> bool:
    """Whether updates brought the weights back to where the last pass began, or the first."""
    rows, visits = len(training.table.X), len(training.rows)
    pass_before = training.states[max(visits - rows, 0)]
    is_cycle = training.quiet < min(rows, visits) and np.allclose(last, pass_before)
    return is_cycle or (len(training.updates) > 0 and np.allclose(last, training.states[0]))


def _skips_passes(training: Training) -> bool:
    """Whether it makes whole passes, and fewer than its loop over them has turns."""
    rows, loops = row_count(training), training.loops
    if not training.is_by_row or len(loops) < 2 or training.rows[-1] != rows - 1:
        return False
    turns = training.tape.turns.get(loops[1].line, 0)
    return training.takes_in_turn(rows) and len(training.rows) < rows * turns


def _outlasts(other: Training, training: Training) -> bool:
    """Whether a like table got more visits and updates, so that no limit ended this one."""
    alike = row_count(other) == row_count(training)
    visits = [len(each.stretch.visits.times) for each in (other, training)]
    longer = visits[0] >= visits[1] + len(training.table.X)
    return alike and longer and len(other.updates) > len(training.updates) + 1
