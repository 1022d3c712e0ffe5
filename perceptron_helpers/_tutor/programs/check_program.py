"""Mark a student's perceptron by running it as it was written, and watching its weights."""

import contextlib
import gc
import linecache
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..._input.exact import is_row
from ..._input.labels import Label
from ..numerals import typed_number
from ..wording import facts, shown
from ..working.conventions import Conventions
from . import errors, scripts, trials, unwatched
from .attempt import cut_short
from .calling import trainers_of
from .omissions import written_labels
from .outcome import VAGUE_SLIPS, Outcome
from .probes import held_labels, role_of
from .reply import reply, with_opening
from .result import ProgramCheck, told
from .revising import misplaced_line, revised
from .running import Execution
from .search import Hunt
from .source import Pasted, read_source
from .spies import plain

USUAL_LABELS: list[tuple[Any, Any]] = [(-1, 1), (0, 1)]


def check_program(
    program: object,
    *,
    labels: Sequence[Label] | None = None,
    conventions: str | None = None,
) -> ProgramCheck:
    """Say whether a program follows the perceptron rule, and if it does not, where it departs.

    The program is run as it was written, and its scores are watched. Then it is run on up to about
    twenty small tables. A program that could not be made to train gets the verdict ``"unsure"``. An
    error or an endless loop gives a verdict too, within ten seconds. The check is of the training:
    it cannot tell whether the rows and labels that a script prepares are the ones that were meant.

    The program is really run, with all your permissions: this is no sandbox. Python cannot stop one
    long operation, such as ``10**10**9``, nor a wait inside a library, nor a function that catches
    ``BaseException`` and keeps it. The book's pages can stop anything.

    Args:
        program: Source, as text: a script, functions, classes, or a notebook's cells with a line
            ``# %%`` before each. It gets NumPy, Python's own library, and a likeness of the parts
            of pandas, scikit-learn and PyTorch that hold rows. Other packages do nothing, a small
            table takes the place of a data file, and ``input()`` and the command line get made-up
            values. Or a function, a class or an instance, which is called on small tables.
        labels: The negative and the positive class of those tables. By default both ``(-1, 1)``
            and ``(0, 1)`` are tried.
        conventions: The task's conventions, such as ``"hagan"`` or ``"labels=0,1 rate=0.1"``. They
            all bind: a perceptron with others is ``"wrong"``, and is told which. By default any
            rate, start, tie rule, order of rows, threshold or band is allowed.

    Raises:
        ValueError: If ``labels`` is not two different values, ``conventions`` cannot be read, or
            the source is longer than 100,000 characters.
    """
    if labels is not None and (not is_row(labels) or len(labels) != 2 or labels[0] == labels[1]):
        raise ValueError(f"labels must be the negative class and then the positive, not {labels!r}")
    task = None if conventions is None else Conventions.parse(conventions)
    if labels is None and task and task.labels:
        labels = [_label(text) for text in task.labels]
    stated = [] if labels is None else [(labels[0], labels[1])]
    # Weights that overflow or are no numbers are evidence, and nothing to warn the caller of.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), _few_collections():
        if isinstance(program, str):
            source = read_source(program)
            numbers = [n for n in dict.fromkeys(source.constants) if type(n) is int]
            search = Hunt(task, stated or written_labels(source, USUAL_LABELS), numbers)
            check = _check_source(source, search)
        else:
            search = Hunt(task, stated or USUAL_LABELS)
            check = _check_callable(program, search)
    is_settled = check.example is not None and check.cause not in VAGUE_SLIPS
    if search.allowance.is_late and not is_settled:  # what was seen may be only a part
        text = "Your program takes too long to check. Try it with fewer rows and epochs."
        return replace(told("unsure", "too-slow", [text]), printed=check.printed)
    return check


@contextlib.contextmanager
def _few_collections() -> Iterator[None]:
    """Tapes hold many small objects, which Python would keep searching for garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _label(text: str) -> Any:
    number = typed_number(text)
    return text if number is None else int(number) if number.denominator == 1 else float(number)


def _check_callable(program: object, search: Hunt) -> ProgramCheck:
    outcome = search.by_calling(trainers_of(program), None)
    if outcome is None or outcome.trainer is None:
        return unwatched.of_calls(search)
    if (spoilt := _spoilt_input(outcome)) is not None:
        return spoilt
    file = outcome.trainer.file
    check = reply(outcome, lambda line: linecache.getline(file, line).strip())
    return replace(check, printed=cut_short(outcome.runs[0].printed))


def _spoilt_input(outcome: Outcome) -> ProgramCheck | None:
    """Whether a function changed the caller's rows, other than by shuffling them."""
    for name, after in plain(outcome.runs[0].names).items():
        if outcome.offer and role_of(name) == "rows" and isinstance(after, np.ndarray):
            before = outcome.offer.value("rows")
            if sorted(after.tolist()) != sorted(before.tolist()):
                text = (
                    f"Your program changes the caller's {name}, which spoils whatever uses it "
                    f"next. Work on a copy: {name} = {name}.copy()."
                )
                lines = facts({"before": shown(before), "afterwards": shown(after)})
                check = told("wrong", "changes-its-input", [text, lines])
                return replace(check, example=(before, outcome.offer.value("labels")))
    return None


def _check_source(source: Pasted, search: Hunt) -> ProgramCheck:
    own = trials.as_written(source, search.allowance)
    outcome = scripts.as_written(search, source, own)
    check = _breakdown(own, source, outcome)
    if check is None and outcome is None:
        if len(search.label_pairs) > 1 and not own.wanted:
            search.label_pairs = held_labels(own.names) or search.label_pairs
        outcome = scripts.without_its_data(search, source, own)
    if outcome and outcome.way and outcome.finding.verdict == "right":
        check = errors.unreached(own, source, search, outcome)
    elif outcome and outcome.finding.verdict == "right" and errors.counts(own, source, outcome):
        outcome = outcome.doubted("Its updates are right, but Python would stop at an error.")
    probed = list(search.runs.values())
    if check is None:
        check = errors.at_a_tie(outcome.runs if outcome and outcome.is_exact else probed, source)
    if check is None and outcome:
        check = reply(revised(outcome, source), source.line)
        check = replace(check, advice=[*check.advice, *_asides(own, source, outcome)])
    if check is None:
        check = unwatched.of_script(own, source, search)
        misplaced = misplaced_line(source, [own, *probed]) if check.verdict != "wrong" else None
        if misplaced is not None:
            check = misplaced
    is_unreached = outcome and outcome.way and own.failure and own.failure.line == check.line
    if outcome and not (check.seen or is_unreached):
        check = with_opening(check, outcome)
    called = [outcome.runs[0]] if outcome and outcome.trainer else []
    printed = "".join(run.printed for run in [own, *called])
    return replace(check, printed=cut_short(printed))


def _breakdown(own: Execution, source: Pasted, outcome: Outcome | None) -> ProgramCheck | None:
    """The verdict on a script whose own training broke off with an error."""
    if outcome:
        if outcome.finding.verdict == "wrong":
            return None
        return errors.own_error(own, source) if outcome.broke_off else None
    error = errors.own_error(own, source) if own.broke_off else None
    return error if error is not None and error.verdict == "wrong" else None


def _asides(own: Execution, source: Pasted, outcome: Outcome) -> list[str]:
    """A paragraph on whatever part of a script did not run, if any."""
    notes = [unwatched.absent(own)]
    for site in list(outcome.runs[0].tape.guesses)[:1]:
        notes.append(f"The function on line {site.line} is missing, and was taken for a threshold.")
    if source.lacks_numpy:
        notes.append("It needs import numpy as np at the top, which the check added.")
    notes += [
        f"Python cannot read line {e.lineno}, so its cell was left out." for e in source.unreadable
    ]
    if own.failure and not own.lacks_data:
        notes.append(f"Line {own.failure.line} stopped with {own.failure.message}.")
    return [" ".join(notes).strip()] if any(notes) else []
