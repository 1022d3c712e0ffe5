"""What a program does once it has learnt: whether it stops, and what it gives."""

import re
from dataclasses import replace

import numpy as np

from ..._proofs.separability import separability
from .endings import separates
from .judging import Finding
from .places import row_count
from .predicting import Finished, later_scores, other_predictions, other_threshold, other_tie
from .rules import averaged_weights, last_weights
from .running import Allowance, Execution
from .slips import ADVICE
from .spies import plain
from .values import holds, numbers_in, vectors_in

NO_CHOICE = re.compile("empty|low >= high|high <= 0|list index out of range|size 0")
MANY_ANSWERS = 30
MAX_DECIDED = 400  # cells, in a table that is tested for a separator


def followed_up(finding: Finding, runs: list[Execution], allowance: Allowance) -> Finding:
    """A finding of "right", or a worse one from the runs in which a table was separated."""
    finished = []
    for run in runs if finding.verdict == "right" else []:
        found = [training for training in finding.found if training.tape is run.tape]
        if (
            len(found) == 1
            and (found[0].quiet > 1 or not found[0].cut)
            and separates(finding.rule, found[0])
        ):
            finished.append((run, found[0]))
    worse = _endless(finding, finished, runs) or _other_result(finding, finished)
    worse = worse or other_threshold(finding) or later_scores(finding, finished)
    worse = worse or other_tie(finding, finished) or _hopeless(finding, runs[0])
    worse = worse or _out_of_mistakes(finding)
    return worse or other_predictions(finding, finished, allowance) or finding


def _endless(finding: Finding, finished: Finished, runs: list[Execution]) -> Finding | None:
    # A loop that keeps asking its user is for that user to end.
    endless = {loop for run in runs if len(run.typed) < MANY_ANSWERS for loop in run.meter.endless}
    for _, training in finished:
        loops = [loop for loop in training.loops if loop in endless]
        if loops and training.cut and training.quiet >= 5 * len(training.table.X):
            cause = "does-not-stop"
            return replace(
                finding, verdict="wrong", cause=cause, text=ADVICE[cause], line=loops[0].line
            )
    return None


def _hopeless(finding: Finding, run: Execution) -> Finding | None:
    """Whether a script waits for a clean pass over rows of its own that no line separates."""
    training = finding.found[0]
    loops, table = [loop for loop in training.loops if loop in run.meter.endless], training.table
    is_own = training.tape is run.tape and run.tape.has_own_rows and training.labelling.is_read
    if finding.verdict != "right" or not (loops and is_own) or table.X.size > MAX_DECIDED:
        return None
    if len({*table.signs}) < 2 or separability(table.X, table.signs):
        return None
    text = (
        "Its updates are right, but no line separates its rows, so it may never stop. Check their "
        "labels, and put a limit on the passes."
    )
    return replace(finding, verdict="unsure", cause="does-not-stop", text=text, line=loops[0].line)


def _out_of_mistakes(finding: Finding) -> Finding | None:
    """Whether a training that has been through its rows breaks off at a list that is empty."""
    if finding.verdict != "right":
        return None
    for training in (each for each in finding.found if len(each.rows) > row_count(each)):
        for time, loops, error in training.tape.breaks:
            is_inside = time > training.times[-1] and bool({*loops} & {*training.loops})
            if error and is_inside and NO_CHOICE.search(error.message):
                text = (
                    f"Its updates are right, but on one table it stops with {error.message}. Make "
                    "sure that it leaves the loop when there is no mistake to choose."
                )
                return replace(finding, verdict="unsure", text=text, line=error.line)
    return None


def _other_result(finding: Finding, finished: Finished) -> Finding | None:
    """Whether a function hands back other weights than those that it learnt."""
    odd, finished = [], [pair for pair in finished if not (pair[0].stopped or pair[0].failure)]
    for run, training in finished:
        result = plain(run.result)
        vectors = vectors_in(result, training.states.shape[1])
        is_real = all(np.isreal(n).all() and np.isfinite(n).all() for n in numbers_in(result))
        learnt = last_weights(finding.rule, training)[0], averaged_weights(finding.rule, training)
        if not is_real or (vectors and not any(holds(vectors, each[:-1]) for each in learnt)):
            odd.append((training, vectors))
    if len(odd) < max(2, len(finished) * 0.6):
        return None
    if all(holds(vectors, training.states[0, :-1]) for training, vectors in odd):
        text = "It learns, but returns the weights that it began with."
        return replace(finding, verdict="wrong", text=text)
    text = (
        "Its updates are right, but what it returns is not the weights that they led to. That is "
        "as it should be if it averages or rescales them. Otherwise, check what it returns."
    )
    return replace(finding, verdict="unsure", text=text)
