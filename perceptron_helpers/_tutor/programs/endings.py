"""Whether a program with legal updates also visits every row, and does so more than once."""

from typing import NamedTuple

import numpy as np

from ..working.conventions import Conventions
from .loops import CodeLoop
from .places import row_count, visited_places
from .result import Ruling
from .rules import Fault, Rule, last_weights, margins, mistakes, movable, visit_margins
from .tape import Context, Tape
from .training import Training
from .visits import MAX_TRAININGS, visits_in

STUCK = 12  # visits to one row
RESETS = "The weights go back to their start before each pass. Set them once, before the loops."


class Doubt(NamedTuple):
    """Something amiss. With no text, it takes the advice of its cause."""

    verdict: Ruling
    cause: str | None
    text: str = ""
    fault: Fault | None = None
    line: int | None = None


def pass_doubts(rule: Rule, found: list[Training], task: Conventions | None) -> list[Doubt | None]:
    doubts = [doubt(rule, found) for doubt in (short_passes, _resets, _stuck)]
    return [*doubts, _one_pass(rule, found, task)]


def separates(rule: Rule, training: Training) -> bool:
    """Whether the last weights get every row right. A tie counts if a step could have mended it."""
    last = last_weights(rule, training)
    past = margins(rule, training.table, last)[0]
    return bool(last.any() and ((past > 0) | ((past == 0) & movable(rule, training.table))).all())


def left_wrong(rule: Rule, training: Training) -> np.ndarray:
    table, last = training.table, last_weights(rule, training)
    if not last.any() and table.limits == (0, 0):  # every row ties, so some are wrong
        return np.arange(len(table.X))
    wrong = mistakes(rule, table, last)[0]
    past = visit_margins(rule, training)
    if training.is_by_row and past[-1] == 0:  # it may have made one more update, unseen
        mended = last_weights(rule, training, mends_ties=True)
        wrong &= mistakes(rule, table, mended)[0].any()
    is_exact = not (np.r_[training.states.flat, table.X.flat] * 1024 % 1).any()
    if is_exact and training.is_by_row and past[-1] != 0:
        # A tie is a mistake in each class for which the program has been seen to take it so.
        updated = training.rows[training.updates]
        is_added = np.isfinite(training.pulls[np.arange(len(updated)), updated])
        on_ties = updated[is_added & (past[training.updates] == 0)]
        left_alone = training.rows[np.setdiff1d(np.flatnonzero(past == 0), training.updates)]
        strict_classes = {*table.signs[on_ties]} - {*table.signs[left_alone]}
        is_strict = np.isin(table.signs, [*strict_classes]) & movable(rule, table)
        wrong |= is_strict & (margins(rule, table, last)[0] == 0)
    return np.flatnonzero(wrong)


def unfinished(rule: Rule, found: list[Training]) -> Fault | None:
    """The first row that some training leaves wrong."""
    for training in found:
        if not training.cut and len(rows := left_wrong(rule, training)):
            return Fault(training, len(training.rows), int(rows[0]), missed=True)
    return None


def short_passes(rule: Rule, found: list[Training]) -> Doubt | None:
    """Whether it keeps away from some rows, although it has had time to reach them."""
    ended = [t for t in found if t.is_by_row and (not t.cut or _has_gone_round(t))]
    every = [places for training in ended if (places := visited_places(training))]
    known = [(visited, length) for visited, length in every if len(visited) < length]
    if len(known) <= len(every) / 2:
        return None
    line = found[0].loops[0].line if found[0].loops else None
    visits = sum(len(training.stretch.visits.times) for training in ended)
    is_habit = visits >= 3 * max(length for _, length in known) or all(map(is_cyclic, ended))
    skipped = {(0 in visited, n - 1 in visited, n - len(visited)) for visited, n in every}
    if is_habit and skipped in ({(True, False, 1)}, {(False, True, 1)}):
        return None if _has_own_turn(ended[0]) else Doubt("wrong", "skipped-row", line=line)
    visited, length = max(known, key=lambda pair: len(pair[0]) / pair[1])
    is_systematic = all(max(places) - min(places) < len(places) for places, _ in every)
    if max(map(row_count, found)) > 10 or not (is_habit and is_systematic):
        return None  # the rest are kept for testing, or never came up
    text = f"A pass visits only {len(visited)} of the {length} rows."
    return Doubt("unsure", "few-rows", text, line=line)


def _has_own_turn(training: Training) -> bool:
    """Whether another part of the same outer loop scores, once a pass, a row that this skips."""
    tape, outer = training.tape, training.loops[1:]
    passes, width = np.count_nonzero(training.rows == 0), training.states.shape[1]
    visited = {row.tobytes() for row in training.stretch.visits.rows}
    for context, decisions in tape.decisions.items() if outer else []:
        total = decisions[0].total
        is_single = isinstance(total.value, float) and 1 < total.width <= width + 1
        is_beside = tape.nests[context][-len(outer) :] == outer and len(decisions) <= passes + 1
        if is_single and is_beside and not _scores_only(tape, context, visited):
            return True
    return False


def _scores_only(tape: Tape, context: Context, rows: set[bytes]) -> bool:
    scored = {row.tobytes() for _, visits in visits_in([tape], (context,)) for row in visits.rows}
    return bool(scored) and scored <= rows


def is_cyclic(training: Training) -> bool:
    """Whether it goes through the same rows in the same order, twice at least."""
    count = len(training.table.X)
    return len(training.rows) >= 2 * count > 4 and training.takes_in_turn(count)


def _has_gone_round(training: Training) -> bool:
    """Whether it has gone on from the furthest row that it reached, and not for a mistake there."""
    rows, updates = training.rows, training.updates
    at_furthest = np.flatnonzero(rows[:-1] == rows.max())
    mended = updates[np.isfinite(training.pulls[np.arange(len(updates)), rows[updates]])]
    is_long = len(training.stretch.visits.times) > 3 * row_count(training)
    passes_mistakes = is_cyclic(training) and (rows[mended] < rows.max()).any()
    return bool(is_long and (passes_mistakes or not np.isin(at_furthest, mended).all()))


def is_one_pass(found: list[Training]) -> bool:
    lengths = [row_count(training) for training in found]
    runs = [1 + np.count_nonzero(np.diff(training.rows)) for training in found]
    is_short = [count <= length * 1.1 for count, length in zip(runs, lengths, strict=True)]
    return all(is_short) and all(t.is_by_row and not t.cut for t in found)


def _resets(rule: Rule, found: list[Training]) -> Doubt | None:
    """Whether the same unfinished pass is made again and again."""
    repeated = [t for t in found if sum(_is_again(t, other) for other in found) > 2]
    fault = unfinished(rule, repeated) if is_one_pass(repeated) else None
    if fault is None:
        return None
    # From another start each time, the passes may be meant as trials.
    is_same = sum(np.array_equal(fault.training.states, other.states) for other in repeated) > 2
    line = found[0].loops[-1].line if found[0].loops else None
    return Doubt("wrong" if is_same else "unsure", None, RESETS, fault, line)


def _one_pass(rule: Rule, found: list[Training], task: Conventions | None) -> Doubt | None:
    fault = unfinished(rule, found)
    if fault is None or not is_one_pass(found):
        return None
    loops = found[0].loops
    if len(loops) > 1 and loops[0].is_for and _is_left_early(loops[1], found):
        return Doubt("wrong", "stopped-early", fault=fault, line=loops[1].line)
    # The outer loop may be one over a single epoch, and not the one over the rows.
    has_turns = len(loops) == 2 and found[0].tape.turns.get(loops[1].line) != 1
    if has_turns and any(map(_dwells, found)):
        text = (
            "It repeats each row, and never comes back to an earlier one, which a later update can "
            "spoil. Put the loop that repeats outside the loop over the rows."
        )
        return Doubt("wrong", "stopped-early", text, fault, loops[0].line)
    if found[0].tape.is_script and not task:  # one pass is then all that its author asked for
        return None
    text = (
        "Its updates are right, but the weights get only one pass over the rows. Repeat the pass, "
        "from the weights that it left, until one makes no update."
    )
    return Doubt("unsure", "stopped-early", text, fault, loops[0].line if loops else None)


def _dwells(training: Training) -> bool:
    """Whether each update is followed by another visit to the same row."""
    rows, updates = training.rows, training.updates
    return len(updates) > 1 and bool((rows[updates] == rows[updates + 1]).all())


def _stuck(rule: Rule, found: list[Training]) -> Doubt | None:
    """Whether it keeps to one row that is right, while others are wrong."""
    for training in found:
        last = training.stretch.visits.rows[-max(len(training.table.X), STUCK) :]
        is_stuck = training.is_by_row and len(last) >= STUCK and (last == last[0]).all()
        wrong = np.flatnonzero(mistakes(rule, training.table, training.states[-1:])[0])
        if is_stuck and len(wrong) and training.rows[-1] not in wrong:
            text = "It keeps to one row that is right, and does not reach others that are wrong."
            fault = Fault(training, len(training.rows), int(wrong[0]), missed=True)
            is_sure = not training.cut or _keeps_restarting(training)
            return Doubt("wrong" if is_sure else "unsure", None, text, fault)
    return None


def _keeps_restarting(training: Training) -> bool:
    """Whether the loop over the rows began again for each of the last visits."""
    tape, line = training.tape, training.loops[0].line if training.loops else 0
    passes = tape.passes(line, training.stretch.visits.times[-STUCK:])
    return bool(np.diff(passes).all()) and tape.turns.get(line) != 1


def _is_left_early(outer: CodeLoop, found: list[Training]) -> bool:
    """Whether the loop around a single pass had more turns to make, and is not one over tables."""
    tape = found[0].tape
    trainings = sum(training.tape is tape for training in found)
    is_all_seen = tape.overflowed.isdisjoint(found[0].stretch.contexts)
    has_more = trainings < min(tape.turns.get(outer.line, 0), MAX_TRAININGS) and is_all_seen
    return has_more or not (outer.is_for and outer.repeats)


def _is_again(one: Training, other: Training) -> bool:
    """Whether one run trains twice on the same rows and labels, in the same order."""
    pairs = zip(one.table[:2], other.table[:2], strict=True)
    return one.tape is other.tape and all(np.array_equal(*pair) for pair in pairs)
