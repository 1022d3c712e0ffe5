"""Whose fault an error is, and what to say of it."""

import ast
import re
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from ..wording import facts, shown
from .attempt import Attempt
from .calling import Trainer
from .hazards import has_open_ending
from .omissions import never_defined, omission
from .outcome import Outcome
from .probes import PROBE_ROWS, held_labels, role_of
from .reply import MAX_SHOWN
from .result import ProgramCheck, Ruling, told
from .running import Execution
from .search import Hunt
from .source import Pasted, names_set
from .sums import is_score
from .tape import Tape

# Words of the errors that every version of Python and NumPy raises. No other error is blamed.
TIMELESS = re.compile(
    r"^(Name|UnboundLocal|ZeroDivision|Key|Recursion|Assertion)Error|positional argument"
    r"|out of (range|bounds)|not aligned|broadcast|mismatch in its core|cannot reshape|to unpack"
    r"|not (callable|iterable|subscriptable|supported between)|unsupported operand|concatenate"
    r"|multiply sequence|more than one element|has no len|indices must be|as a data type"
    r"|'[A-Za-z]+' object has no attribute|invalid literal|item assignment"
)
# And of those that no other table would mend.
SLIPS = re.compile("positional argument|not callable|as a data type|'(NoneType|method)'")
LIKENESS = 0.9  # of a name to the one that was meant, as n_epochs has to n_epoch
NO_VALUE = re.compile("unsupported operand.*'NoneType'")


def untouched(who: str) -> ProgramCheck:
    text = f"{who} is untouched: nothing in it changes the weights. Write the update."
    return told("wrong", "untouched", [text])


def own_error(own: Execution, source: Pasted) -> ProgramCheck | None:
    """The verdict on a script that had all that it needed, and stopped with an error."""
    if own.failure and omission(own.failure, source):
        return _left_out("Your program", own.failure, source)
    if own.failure is None or own.lacks_data:
        return None
    if isinstance(own.failure.raised, NotImplementedError):
        return untouched("Your program")
    is_unknown = type(own.failure.raised) is NameError and not _is_slip(own.failure, source)
    is_bug = _is_timeless(own.failure) and not (source.is_python_2 or is_unknown)
    return _raises("wrong" if is_bug else "unsure", "Your program", own.failure, source)


def counts(own: Execution, source: Pasted, outcome: Outcome) -> bool:
    """Whether a script's error is surely its own, or would keep Python from its training."""
    if (check := own_error(own, source)) is None:
        return False
    breaks = [each.time for each in own.tape.breaks if each.error is own.failure]
    return check.verdict == "wrong" or breaks[0] < outcome.finding.found[0].times[0]


def _is_slip(failure: Attempt, source: Pasted | None) -> bool:
    """Whether an error is surely a slip, such as a name that is set nowhere else either."""
    error, text = failure.raised, source.text if source else ""
    if isinstance(error, AttributeError) and error.name:
        kind = type(error.obj)
        is_theirs = kind.__module__ == "__main__" and not hasattr(kind, "__orig_bases__")
        is_set = re.search(rf"\.{error.name}\b[\w., ]*[:=]|def \w*{error.name}|setattr", text)
        is_too_soon = failure.place is not None and failure.place.name == "__init__"
        return bool(text) and is_theirs and (is_too_soon or not is_set)
    if type(error) is TypeError and "required positional argument" in failure.message:
        return bool(failure.line) and bool(text) and "<lambda>" not in failure.message
    if type(error) is not NameError or not error.name:
        return False
    if source and error.name in never_defined(source):
        return True
    if f"self.{error.name} =" in text or (source and _is_others_counter(error.name, source)):
        return True
    if source and get_close_matches(error.name, source.never_read, cutoff=LIKENESS):
        return True
    words = set(re.findall(r"\w+", text)) - {error.name}
    return any(sorted(word.lower()) == sorted(error.name.lower()) for word in words)


def _is_others_counter(name: str, source: Pasted) -> bool:
    """Whether a name is set only by some function's `for ... in range(...)`."""
    is_global = any(name in names_set(statement) for statement in source.statements)
    return not is_global and bool(re.search(rf"for {name} in x?range\(", source.text))


def unreached(
    own: Execution, source: Pasted, search: Hunt, outcome: Outcome
) -> ProgramCheck | None:
    """The verdict on a script that has a sound trainer, if an error keeps it from being used."""
    is_fragment = False  # which is pasted without the cell that makes its table
    if own.failure and type(own.failure.raised) is NameError:
        role = role_of(own.failure.raised.name or "")
        has_table = role == "labels" or (role != "data" and bool(held_labels(own.names)))
        is_fragment = role == "rows" or not (has_table or _is_slip(own.failure, source))
    if not is_fragment and (check := own_error(own, source)) is not None:
        return check
    for late in (run.failure for run in outcome.runs):
        if outcome.trainer and late and _is_slip(late, source):
            return _raises(
                "wrong", f"Its updates are right, but {outcome.trainer.name}", late, source
            )
    for (way, offer), run in search.runs.items():
        failure, is_trainer = run.failure, way.trainer is None or way.trainer.takes_labels
        if failure and offer == outcome.offer and _is_twin(way.trainer, failure, outcome.trainer):
            who = f"One function follows the rule, but {failure.loops[0].function}"
            return _on_its_table(_raises("unsure", who, failure, source), run)
        if failure and is_trainer and type(failure.raised) is NameError:
            is_own = failure.raised.name in never_defined(source) or _is_assigned(failure, source)
            is_early = "table" in way.roles and any(
                failure.raised.name in names_set(statement) for statement in source.statements
            )
            if is_own or is_early:
                who = f"Its updates are right, but {way.trainer.name if way.trainer else 'it'}"
                return _raises("wrong" if is_own else "unsure", who, failure, source)
    return None


def at_a_tie(runs: list[Execution], source: Pasted) -> ProgramCheck | None:
    """The verdict on a program that has no prediction for a score of zero."""
    for run in runs:
        if run.failure and NO_VALUE.search(run.failure.message) and _fell_through(run.tape, source):
            check = _raises("wrong", "At a score of exactly zero, it", run.failure, source)
            text = "Make its threshold function return a label in every case."
            return _on_its_table(replace(check, advice=[*check.advice, text]), run)
    return None


def _fell_through(tape: Tape, source: Pasted) -> bool:
    """Whether the last test before an error met a tie, in a function that may return nothing."""
    tests = [(d, site) for (site, _), decisions in tape.decisions.items() for d in decisions]
    before = [(test, site) for test, site in tests if test.time < tape.breaks[0].time]
    if not before:
        return False
    test, site = max(before, key=lambda pair: pair[0].time)
    is_tie = is_score(test.total) and not np.any(test.total.value)
    return is_tie and has_open_ending(source, site.line)


def _is_twin(failed: Trainer | None, failure: Attempt, sound: Trainer | None) -> bool:
    """Whether a function takes what a sound trainer does, and broke off in loops of its own."""
    if failed is None or sound is None or failed is sound or failed.wanted != sound.wanted:
        return False
    return sum(loop.function == failed.name for loop in failure.loops) > 1


def _is_assigned(failure: Attempt, source: Pasted) -> bool:
    """Whether a missing name is one that a function declares to be global."""
    declared = (node.names for node in source.nodes if isinstance(node, ast.Global))
    return any(getattr(failure.raised, "name", "") in names for names in declared)


def _raises(verdict: Ruling, who: str, failure: Attempt, source: Pasted | None) -> ProgramCheck:
    lines = {"raised": failure.error}
    if source and failure.line:
        lines = {f"line {failure.line}": source.line(failure.line), "raised": failure.message}
    text = f"{who} stops with an error. {omission(failure, source)}".strip()
    return told(verdict, "raises", [text, facts(lines)], failure.line)


def _on_its_table(check: ProgramCheck, run: Execution) -> ProgramCheck:
    """A verdict on an error, with the table of ours that led to it, if one did."""
    if (table := run.tape.given) is None or table.X.size > MAX_SHOWN:
        return check
    text = f"It was given X = {shown(table.X)} and y = {shown(table.y)}."
    return replace(check, advice=[*check.advice, text], example=(table.X, np.array(table.y)))


def _left_out(who: str, failure: Attempt, source: Pasted | None) -> ProgramCheck:
    """A missing import proves nothing: sound code is often pasted without its first cell."""
    lacks_import = type(failure.raised) is NameError
    return _raises("unsure" if lacks_import else "wrong", who, failure, source)


def unreadable(source: Pasted) -> ProgramCheck:
    error = source.unreadable[0]
    lines = {f"line {error.lineno}": source.line(error.lineno)} if error.lineno else {}
    lines["raised"] = f"{type(error).__name__}: {error.msg}"
    may_be_old = source.is_python_2 and type(error) is not IndentationError
    verdict: Ruling = "unsure" if may_be_old or source.statements else "wrong"
    text = "Python cannot read your program."
    if may_be_old:
        text += " It seems to be written for Python 2. Rewrite this line for Python 3."
    return told(verdict, "raises", [text, facts(lines)], error.lineno)


def failed_call(
    trainer: Trainer, failure: Attempt | None, runs: list[Execution], source: Pasted | None
) -> ProgramCheck | None:
    """The verdict on a function that never trained, given its error on the plain table."""
    who = f"Given a small table of ours, {trainer.name}"
    for run in runs:
        if run.failure and _is_slip(run.failure, source):
            return _raises("wrong", who, run.failure, source)
    if not (failure and failure.line):
        return None
    if omission(failure, source):
        return _left_out(who, failure, source)
    # An error may only mean that it wants its table, or another argument, in another form.
    is_plain = not trainer.needs_guesses and trainer.takes_labels and "weights" not in trainer.roles
    # A run that something absent held up might have succeeded, unless that was our own frame.
    always_fails = all(run.failure or run.wanted == ["pandas"] for run in runs)
    if is_plain and always_fails and _is_no_fault_of_ours(failure, trainer):
        return _raises("wrong", who, failure, source)
    if isinstance(failure.raised, NameError) or (is_plain and not failure.sizes):
        return _raises("unsure", who, failure, source)
    text = (
        f"The check could not tell what to give {trainer.name}. At the end of your program, train "
        "it on a few rows and their labels, written out in lists or arrays."
    )
    return told("unsure", "no-training", [text])


def _is_no_fault_of_ours(failure: Attempt, trainer: Trainer) -> bool:
    """Whether an error lies in the code, and not in the size or the kind of our table."""
    if not _is_timeless(failure):
        return False
    if failure.sizes:
        return max(failure.sizes) <= PROBE_ROWS and "width" not in trainer.roles
    if "'int' object" in failure.message or "non-iterable int" in failure.message:
        return not {"width", "number"} & trainer.roles  # for which it may have wanted a shape
    if "'float'" in failure.message:
        return "rate" not in trainer.roles  # for which it may have wanted a list
    is_known = type(failure.raised) is TypeError and SLIPS.search(failure.message)
    return bool(is_known) or isinstance(failure.raised, UnboundLocalError)


def _is_timeless(failure: Attempt) -> bool:
    return bool(TIMELESS.search(failure.message))
