"""Judge the trainings of one program: first its updates, then how it ends."""

from dataclasses import dataclass

import numpy as np

from ..working.conventions import Conventions
from .endings import Doubt, is_cyclic, pass_doubts, short_passes
from .manner import Manner, batch_manner, differences, manner_of
from .misreading import is_plain, is_put_right, puts_off, sound_reading, suits_other_labels
from .result import Ruling
from .rules import (
    Fault,
    Rule,
    bias_ratio,
    faults_of,
    is_in_order,
    legal_rows,
    margins,
    shaped_rows,
    step_size,
    updates_needed,
    visit_margins,
)
from .slips import ADVICE, repeats_bias, slip_of, truncates
from .stopping import early_stop
from .training import Training
from .variants import variant_doubt

RUNS_AWAY = (
    "It keeps adding a row that its weights already put on that side. Either the step has the "
    "wrong sign, or it updates on rows that are right. The labels shown are those that its steps "
    "imply."
)


@dataclass(frozen=True)
class Finding:
    """A verdict, and what is needed to show it. It has a manner if every update was allowed."""

    verdict: Ruling
    cause: str | None
    text: str
    found: list[Training]
    rule: Rule
    manner: Manner | None = None
    fault: Fault | None = None
    line: int | None = None


def judge(found: list[Training], task: Conventions | None) -> Finding | None:
    """The verdict on some trainings; None if they may be nothing of the kind."""
    if not any(len(training.updates) for training in found):
        return _skipping(found) or _unmoved(found)
    in_order = is_in_order(found)
    plain = Rule(float(any(training.steps[:, -1].any() for training in found)))
    faults, ratio = faults_of(plain, found, in_order), bias_ratio(found, in_order)
    if in_order and faults and puts_off(plain, found):
        faults, in_order = [], False
    if faults and found[0].stretch.decisions[0].is_smooth:
        # Its decision may only have gone unseen, so no other slip is believed.
        cause = slip_of(plain, found, in_order) if is_plain(found) else None
        is_believed = cause in ("no-threshold", "summed-pass", "reversed-step")
        return _slipped(str(cause), found, plain, faults) if is_believed else None
    for slip in filter(None, (training.bias.slip for training in found)):
        return _slipped(slip, found, plain, [f for f in faults if f.training.bias.slip])
    if not faults:
        return _allowed(manner_of(plain, found, in_order), found, task)
    if repeats_bias(ratio, found):
        return _slipped("bias-per-feature", found, plain, faults)
    if sound := sound_reading(plain, found, ratio, in_order):
        return _allowed(manner_of(*sound, in_order), sound[1], task)
    if is_plain(found) and (in_order or not suits_other_labels(plain, found)):
        return _broken(plain, found, faults, in_order, task)
    if in_order and all(_runs_away(plain, training) for training in found[:3]):
        return Finding("wrong", None, RUNS_AWAY, found, plain, fault=faults[0])
    return None


def _runs_away(rule: Rule, training: Training) -> bool:
    """Whether, whatever the labels are, steps keep pushing rows to the side that they are on."""
    updates, table = training.updates, training.table
    is_simple = table.limits == (0, 0) and table.X.shape[1] > 1 and not training.labelling.is_read
    if (
        not is_simple
        or len(updates) < 15
        or not shaped_rows(rule, training, True).any(axis=1).all()
    ):
        return False
    return bool((visit_margins(rule, training)[updates] > 0).mean() > 0.7)


def _broken(
    rule: Rule, found: list[Training], faults: list[Fault], in_order: bool, task: Conventions | None
) -> Finding | None:
    """The verdict on a program that no sound rule accounts for."""
    faulty = [fault.training for fault in faults]
    cause = slip_of(rule, found, in_order)
    cause = cause or (slip_of(rule, faulty, in_order) if len(faulty) > 2 else None)
    if found[0].table.X.shape[1] == 1 and cause in (None, "overwrites", "always-updates"):
        return None  # with one feature, any step is a multiple of any row
    if cause == "summed-pass" and task and task.order == "batch":
        return _allowed(batch_manner(rule, found), found, task)
    if cause:
        return _slipped(cause, found, rule, faults)
    return _unnamed(rule, found, faults, in_order)


def _slipped(cause: str, found: list[Training], rule: Rule, faults: list[Fault]) -> Finding:
    return Finding("wrong", cause, ADVICE[cause], found, rule, fault=next(iter(faults), None))


def _skipping(found: list[Training]) -> Finding | None:
    """The verdict on weights that never move, if it may be for want of a row that is skipped."""
    doubt = short_passes(Rule(), found)
    if doubt is None or doubt.verdict != "wrong" or not all(map(is_cyclic, found)):
        return None
    return Finding("wrong", "skipped-row", ADVICE["skipped-row"], found, Rule(), line=doubt.line)


def _unmoved(found: list[Training]) -> Finding | None:
    """The verdict on weights that never move, however often they get the same rows wrong."""
    rule, faults = Rule(), []
    for training in found:
        passes = 2 if training.states.any() else 0  # from zeros, it may take one pass for clean
        late = np.arange(len(training.rows)) >= passes * len(training.table.X)
        wrong = np.flatnonzero((visit_margins(rule, training) <= 0) & late)
        has_loops = len(training.loops) > 1 and not training.cut
        has_epochs = has_loops or len(training.rows) > 4 * len(training.table.X)
        if len(wrong) and has_epochs and training.loops and training.labelling.is_read:
            faults.append(Fault(training, 0, int(training.rows[wrong[0]]), missed=True))
    if len(faults) < max(len(found) / 2, 1):
        return None
    if truncates(faults[0].training):
        return _slipped("whole-weights", found, rule, faults)
    table, states = faults[0].training.table, faults[0].training.states
    steps = [w for t in found for w in t.tape.workings if w.old is None and not np.any(w.result)]
    scales = faults[0].training.stretch.visits.scales
    may_be_labels = table.labels == (0, 1) and (steps if (scales == 1).all() else states.any())
    if may_be_labels and not faults_of(Rule(negative_limit=-np.inf), found, True):
        return _slipped("labels-0-1", found, rule, faults)
    if states.any():
        text = "Its weights never move, though it gets rows wrong. Write the update."
        return Finding("wrong", "untouched", text, found, rule, fault=faults[0])
    text = (
        "Your weights start at zero and never move: no update is ever made. If you have written "
        f"the update, look for this slip. {ADVICE['tie-ignore']}"
    )
    return Finding("wrong", "tie-ignore", text, found, rule, fault=faults[0])


def _allowed(manner: Manner, found: list[Training], task: Conventions | None) -> Finding:
    """The verdict on a program whose every update is allowed."""
    rule, first = manner.rule, next(training for training in found if len(training.updates))
    doubts = [*pass_doubts(rule, found, task), early_stop(manner, found)]
    doubts.append(variant_doubt(manner, found, task))
    if task and (unlike := differences(manner, first, task)):
        text = " ".join(["It is a perceptron, but not the one that the task asks for.", *unlike])
        doubts.append(Doubt("wrong", "other-convention", text))
    doubt = min(filter(None, doubts), key=lambda doubt: doubt.verdict != "wrong", default=None)
    if doubt is None:
        return Finding("right", None, "", found, rule, manner)
    text = doubt.text or ADVICE[str(doubt.cause)]
    # With labels that were only worked out from its steps, no row is known to be left wrong.
    is_guess = doubt.fault is not None and not doubt.fault.training.labelling.is_read
    verdict = "unsure" if is_guess and doubt.cause != "tie-ignore" else doubt.verdict
    return Finding(verdict, doubt.cause, text, found, rule, manner, doubt.fault, doubt.line)


def _unnamed(rule: Rule, found: list[Training], faults: list[Fault], in_order: bool) -> Finding:
    """A program that breaks the rule in no known way is wrong only if that shows in its results."""
    size, fault = step_size(found) or 1, faults[0]
    # A fault on only a few tables may be ours, in where we took one training to end.
    is_usual = len(faults) >= sum(len(training.updates) > 0 for training in found) / 2
    is_usual &= not fault.training.is_interrupted(fault.visit)
    fair = [t for t in found if updates_needed(rule, t.table, t.states[0], size) <= _chances(t)]
    failing = [t for t in fair if _fails(rule, t)]
    if is_usual and len(failing) >= max(2, len(fair) / 4):
        text = (
            f"It breaks the rule, and its weights fail on {len(failing)} of {len(fair)} tables "
            "that the rule soon separates."
        )
        return Finding("wrong", None, text, found, rule, fault=fault)
    if in_order and (worse := _worsening(rule, found)):
        text = "Some of its updates move a row that is wrong still further to the wrong side."
        return Finding("wrong", None, text, found, rule, fault=worse)
    illegal = np.concatenate([~legal_rows(rule, t, in_order).any(axis=1) for t in found])
    succeeds = np.mean([not _fails(rule, training) for training in found]) > 0.7
    is_sure = is_usual and (in_order or not any(t.labelling.conflicts for t in found))
    if is_sure and illegal.sum() >= 4 and illegal.mean() >= 0.25 and not succeeds:
        text = f"It breaks the rule in {illegal.sum()} of its {len(illegal)} updates."
        return Finding("wrong", None, text, found, rule, fault=fault)
    text = (
        "It departs from the plain rule, in a way that is no known slip. It may be a sound "
        "variant. Compare this update with the one that you meant."
    )
    return Finding("unsure", None, text, found, rule, fault=fault)


def _worsening(rule: Rule, found: list[Training]) -> Fault | None:
    """The first of several steps that are just the opposite of the rule's, as no variant's are."""
    opposite = [
        Fault(training, int(visit), int(training.rows[visit]))
        for training in found
        if not training.labelling.conflicts
        for visit in training.updates[
            legal_rows(rule._replace(directions=(-1, -1)), training, True).any(axis=1)
        ]
        if not training.is_interrupted(visit)
    ]
    return opposite[0] if len(opposite) >= 4 else None


def _fails(rule: Rule, training: Training) -> bool:
    """Whether some row was wrong all through the last pass."""
    table = training.table
    states = training.states[-len(table.X) :][:: 1 + len(table.X) // 20]
    is_wrong = (margins(rule, table, states) < 0).any(axis=1) | ~states.any(axis=1)
    return bool(is_wrong.all()) and not is_put_right(training)


def _chances(training: Training) -> float:
    """The updates that a sound program would surely have had time for."""
    has_stalled = training.quiet >= len(training.table.X)
    return 100 if has_stalled else len(training.updates) / 2
