"""Put a finding into words: what was seen, the verdict, and the first bad update in numbers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..._input.spelling import counted
from ..wording import facts, shown
from .endings import is_one_pass
from .judging import Finding
from .manner import described
from .outcome import Outcome
from .places import row_count
from .result import OPENINGS, Picture, ProgramCheck
from .rules import Fault, last_weights, margins, scores, step_size
from .training import Training

MAX_SHOWN = 24  # cells, in a table that is written out
UNEVEN = (None, "no-threshold", "summed-pass", "overwrites", "whole-weights")  # with no one rate


def reply(outcome: Outcome, quoted: Callable[[int], str]) -> ProgramCheck:
    """The reply to a program that was seen to train. `quoted` gives the text of a line."""
    finding, fault = outcome.finding, outcome.finding.fault
    first = _first(finding)
    seen, opening = _seen(outcome, first), OPENINGS[finding.verdict]
    if finding.verdict == "right":
        advice = [seen, f"{opening} {_passed(finding)}", _conventions(finding, first)]
        return ProgramCheck("right", None, None, advice, seen)
    advice = [seen, f"{opening} {finding.text}"]
    line = finding.line or (fault and _blamed(finding, fault))
    code = {f"line {line}": quoted(line)} if line and quoted(line) else {}
    if fault is None:
        advice += [facts(code)] if code else []
        return ProgramCheck(finding.verdict, finding.cause, None, advice, seen, line or None)
    advice += [_introduced(fault, fault.training is first), facts(_worked(finding, fault) | code)]
    example = fault.training.table.X, np.array(fault.training.table.y)
    picture = _picture(finding, fault)
    return ProgramCheck(
        finding.verdict, finding.cause, example, advice, seen, line or None, picture=picture
    )


def with_opening(check: ProgramCheck, outcome: Outcome) -> ProgramCheck:
    """A verdict on an error or on the text, opened with the training that was seen."""
    seen = _seen(outcome, _first(outcome.finding))
    return replace(check, seen=seen, advice=[seen, *check.advice])


def _first(finding: Finding) -> Training:
    return next((t for t in finding.found if len(t.updates)), finding.found[0])


def _seen(outcome: Outcome, training: Training) -> str:
    finding, rows = outcome.finding, len(training.table.X)
    count = row_count(training)
    if training.tape.has_own_rows:
        whose = f"your {counted(count, 'row')}"
    elif outcome.trainer:
        whose = f"{count} rows of ours, given to {outcome.trainer.name}"
    else:
        whose = f"{count} rows of ours, in place of your data"
    labels = f"labels {' and '.join(map(shown, training.table.labels))}"
    at_least = "at least " if training.cut and training.quiet < rows else ""
    last = finding.manner and (last_weights(finding.rule, training) != training.states[-1]).any()
    updates = at_least + counted(len(training.updates) + bool(last), "update")
    parts = [whose, labels * training.labelling.is_read, _rate(finding, training), updates]
    return f"Trained on {', '.join(filter(None, parts))}."


def _rate(finding: Finding, training: Training) -> str:
    """The rate as the program writes it, which is half the step if y − ŷ is ±2."""
    is_even = finding.manner.size is not None if finding.manner else finding.cause not in UNEVEN
    if not (is_even and len(training.updates)):
        return ""
    size, visit = _size(finding), training.updates[-1]
    workings = training.tape.workings_between(*training.times[visit : visit + 2])
    errors = [abs(w.result) for w in workings if w.may_be_error]
    firsts = (notes[0][1] for notes in training.tape.operands.values())
    written = [1, *(value for value in firsts if isinstance(value, float))]
    if set(training.table.labels) == {-1, 1} and errors[:1] == [2] and size / 2 in written:
        return f"rate {shown(size / 2)} (doubled by label - prediction)"
    return f"rate {shown(size)}"


def _size(finding: Finding) -> float:
    size = (finding.manner and finding.manner.size) or step_size(finding.found) or 1
    return float(f"{size:.5g}")


def _passed(finding: Finding) -> str:
    tables = {(t.table.X.tobytes(), t.table.signs.tobytes()) for t in finding.found}
    return f"on {counted(len(tables), 'table')}, every update follows the perceptron rule."


def _conventions(finding: Finding, training: Training) -> str:
    text = described(finding.manner, training) if finding.manner else ""
    wrong = int(
        (margins(finding.rule, training.table, last_weights(finding.rule, training)) < 0).sum()
    )
    if not wrong or training.cut:
        return text
    if is_one_pass(finding.found):
        return (
            f"{text} It makes only one pass, which left {counted(wrong, 'row')} wrong. To separate "
            "the rows, repeat the pass until one makes no update."
        )
    return (
        f"{text} It ended with {counted(wrong, 'row')} still wrong: either it needs more epochs, "
        "or no boundary that it can reach separates the rows."
    )


def _introduced(fault: Fault, is_first: bool) -> str:
    training, table = fault.training, fault.training.table
    where = "On that table" if is_first else "On another table"
    if table.X.size <= MAX_SHOWN:
        where += f", with X = {_numbers(table.X)} and y = {shown(table.y)}"
    if fault.visit == len(training.rows):
        return f"{where}, it ends with this row still wrong:"
    if fault.missed:
        return f"{where}, this is the first mistake that it passes over:"
    return f"{where}, update {list(training.updates).index(fault.visit) + 1} is the first bad one:"


def _states(finding: Finding, fault: Fault) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The weights before the visit; and after it, by the program and by the rule."""
    table, states, rule = fault.training.table, fault.training.states, finding.rule
    before = np.r_[states, last_weights(rule, fault.training)][fault.visit]
    is_mistake = margins(rule, table, before[None])[0, fault.row] <= 0
    step = _size(finding) * table.signs[fault.row] * np.append(table.X[fault.row], rule.bias_step)
    return before, before if fault.missed else states[fault.visit + 1], before + is_mistake * step


def _worked(finding: Finding, fault: Fault) -> dict[str, str]:
    training, table, rule = fault.training, fault.training.table, finding.rule
    before, yours, right = _states(finding, fault)
    score = scores(table, before[None])[0, fault.row]
    margin = margins(rule, table, before[None])[0, fault.row]
    judged = {1: "so the row is right", 0: "a tie", -1: "a mistake"}[int(np.sign(margin))]
    return {
        "row": f"x = {_numbers(table.X[fault.row])}, label {shown(table.y[fault.row])}",
        "before": _weights(training, before),
        "score": f"{_numbers(score)}, {judged}",
        "yours": "no update" if fault.missed else _weights(training, yours),
        "the rule's": "no update" if margin > 0 else _weights(training, right),
    }


def _numbers(values: np.ndarray) -> str:
    return shown(np.vectorize(lambda value: float(f"{round(value, 10):.6g}"))(values))


def _weights(training: Training, state: np.ndarray) -> str:
    name, sign = ("threshold", -1) if training.bias.is_subtracted else ("b", 1)
    extra = f", {name} = {_numbers(sign * state[-1])}" if training.has_bias else ""
    return f"w = {_numbers(state[:-1])}{extra}"


def _blamed(finding: Finding, fault: Fault) -> int:
    """The line that made the part of an update which is wrong; for a missed one, the test's."""
    training = fault.training
    _, yours, right = _states(finding, fault)
    entries = (
        [] if fault.missed else [*np.flatnonzero(~np.isclose(yours, right)), 0, len(yours) - 1]
    )
    lines = (training.line_of(fault.visit, entry) for entry in entries[:6])
    return next(filter(None, lines), training.stretch.contexts[0][0].line)


def _picture(finding: Finding, fault: Fault) -> Picture:
    table = fault.training.table
    threshold = (table.limits[1] - table.limits[0]) / 2
    _, yours, right = (
        [*state[:-1].tolist(), float(state[-1] - threshold)] for state in _states(finding, fault)
    )
    return Picture(table.X.tolist(), table.signs.tolist(), table.labels, yours, right, fault.row)
