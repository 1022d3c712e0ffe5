"""What to say of a program in which no training could be watched."""

import dis
import inspect
import re
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from ..wording import joined
from ..working.conventions import Conventions
from .absent import is_data
from .calling import Trainer
from .errors import failed_call, own_error, unreadable, untouched
from .instrument import TICK
from .omissions import has_gap
from .reading import has_learnt
from .result import ProgramCheck, told
from .running import Execution
from .search import Hunt
from .slips import ADVICE
from .source import Pasted
from .spies import plain

MAX_LOOKED_AT = 12  # runs
MAX_TYPED = 8  # answers that are listed
TRAINING = re.compile("fit|train|learn|trein|entren", re.IGNORECASE)


def of_script(own: Execution, source: Pasted, search: Hunt) -> ProgramCheck:
    """The verdict on source that could not be made to train in any way."""
    if source.unreadable:
        return unreadable(source)
    if any(".linear_model" in name and name.endswith("fit") for name in own.called):
        own.tape.borrowed = True
    if own.tape.borrowed:
        return _no_rule(search.task)
    if (check := own_error(own, source)) is not None:
        return check
    if (check := _unscored(own)) is not None:
        return check
    if own.meter.endless:
        return _endless("Your program", own.meter.endless[0].line)
    runs = [own, *search.runs.values()]
    check = of_calls(search, source, absent(own))
    if check.cause == "no-training" and (advice := _what_to_change(runs, source)):
        return told("unsure", "no-training", advice)
    return check


def _what_to_change(runs: list[Execution], source: Pasted) -> list[str]:
    """Advice for a program that showed why its training could not be followed."""
    if any(has_learnt(run.tape) for run in runs[:MAX_LOOKED_AT]):
        return [
            "Its weights move, but the check could not tell each row's label from what it did.",
            "Make sure that the test for a mistake uses the row's own label, and its whole score.",
        ]
    needed = {name.partition(".")[0] for run in runs for name in run.wanted if is_data(name)}
    if modules := [name for name in source.imported if name in needed]:
        return [
            f"It needs {joined(modules, 'and')}, which the check does not have.",
            "Use NumPy in its place. If it is a file of your own, paste that in above.",
        ]
    return []


def _unscored(run: Execution) -> ProgramCheck | None:
    """Whether a run decides nothing, and adds the same few steps to a vector again and again."""
    steps = defaultdict(list)
    for working in [] if run.tape.decisions else run.tape.workings:
        if isinstance(working.old, np.ndarray) and working.old.shape == working.result.shape:
            steps[working.line].append(tuple(np.round(working.result - working.old, 6)))
    for line, taken in steps.items():
        counts = Counter(taken).values()
        is_even = len(counts) > 2 and min(counts) >= max(3, max(counts) / 2 - 1)
        drifts = abs(np.sum(taken, axis=0)).max() > 3 * np.abs(taken).max()
        if is_even and drifts and np.any(taken, axis=1).mean() > 0.7:
            return told("wrong", "always-updates", [ADVICE["always-updates"]], line)
    return None


def _no_rule(task: Conventions | None) -> ProgramCheck:
    text = "A library does the training, so you wrote no rule. Write the loop of updates yourself."
    return told("wrong" if task else "unsure", "no-rule", [text])


def _endless(who: str, line: int | None) -> ProgramCheck:
    text = f"{who} was still running, with no training in sight. What should end its loop?"
    return told("unsure", "does-not-stop", [text], line)


def of_calls(search: Hunt, source: Pasted | None = None, without: str = "") -> ProgramCheck:
    """The verdict on functions that were given a plain table, and did not train on it."""
    ways = dict.fromkeys(way for way, _ in search.runs)
    calls = {way.trainer: search.first_run(way) for way in reversed(ways) if way.trainer}
    if any(run.tape.borrowed for run in calls.values()):
        return _no_rule(search.task)
    used = {name for trainer in calls for name in trainer.calls}
    checks = []
    for trainer, run in calls.items():
        is_helper = trainer.name.rpartition(".")[2] in used or bool(trainer.recast)
        if (trainer.takes_labels or TRAINING.search(trainer.name)) and not is_helper:
            runs = [each for (way, _), each in search.runs.items() if way.trainer is trainer]
            checks.append(_of_call(trainer, run, runs, source))
        elif trainer.takes_labels and TRAINING.search(trainer.name) and _is_untouched(trainer, run):
            checks.append(untouched(trainer.name))
    given = [check for check in checks if check is not None]
    return max(given, key=lambda check: check.verdict == "wrong", default=_no_training(without))


def _no_training(without: str) -> ProgramCheck:
    text = "No training was seen: no loop moved a set of weights by the rows of a table."
    need = (
        "Write a function fit(X, y) that takes NumPy arrays, or put a few rows and their labels "
        "in lists in the script itself. If the starting weights need no update, start from zero."
    )
    return told("unsure", "no-training", [text, f"{without} {need}".strip()])


def _of_call(
    trainer: Trainer, first: Execution, runs: list[Execution], source: Pasted | None
) -> ProgramCheck | None:
    if (check := _unscored(first)) is not None:
        return check
    is_idle = not (first.failure or first.wanted or first.tape.workings)
    has_loops = any(len(loops) > 1 for loops in first.tape.nests.values())
    has_room = (has_loops and TRAINING.search(trainer.name)) or (source and has_gap(source))
    if _is_untouched(trainer, first) or (is_idle and has_room):
        return untouched(trainer.name)
    return failed_call(trainer, first.failure, runs, source)


def _is_untouched(trainer: Trainer, run: Execution) -> bool:
    """Whether a function is empty, says that it is, or returns zeros that it never used."""
    if run.failure:
        return isinstance(run.failure.raised, NotImplementedError)
    steps = dis.get_instructions(trainer.function) if inspect.isfunction(trainer.function) else ()
    names = {step.argval for step in steps if re.match("LOAD_(FAST|GLOBAL|DEREF)", step.opname)}
    if steps and names <= {TICK}:
        return True
    parts = plain(run.result) if type(run.result) is tuple else [plain(run.result)]
    is_zero = all(isinstance(part, int | float | list | np.ndarray) for part in parts)
    return is_zero and not run.tape.decisions and _are_zeros(parts)


def _are_zeros(parts: Any) -> bool:
    cells = [cell for part in parts for cell in np.array(part, dtype=object).flat]
    return 2 <= len(cells) <= 4 and all(np.isscalar(cell) and cell == 0 for cell in cells)


def absent(own: Execution) -> str:
    """A sentence on what a script had to do without, or nothing."""
    names = dict.fromkeys([*own.wanted, *(name.partition(".")[0] for name in own.called)])
    said = [f"The check ran it without {joined(list(names), 'or')}."] if names else []
    if typed := [text for text in own.typed if text]:
        more = ", and more" * (len(typed) > MAX_TYPED)
        said.append(f"It typed {', '.join(typed[:MAX_TYPED])}{more}.")
    return " ".join(said)
