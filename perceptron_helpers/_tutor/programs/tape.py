"""What was seen of one run of a program. Time is counted in things seen."""

import functools
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat
from types import FrameType
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np

from .attempt import Attempt, is_theirs
from .limits import MAX_WEIGHTS
from .loops import CodeLoop, loops_around
from .sums import Flat, Site, Sum, is_score

P = ParamSpec("P")
R = TypeVar("R")
Pair = tuple[float, float]  # for a negative row, and for a positive one
# A decision's site, and the lines that called it, as far out as the last that is in a loop.
Context = tuple[Site, tuple[int, ...]]
# The ends of operands' names: one that is held against another, and the outcome of a test.
MATCHED, TESTED = " matched", " tested"
ROUNDING = 0.051  # that a program may apply to a new weight
STALE = 30  # decisions
MAX_WORKINGS = 2000  # that are looked through for one update


class SeenTable(NamedTuple):
    """Rows and their classes. A row is a mistake while y × score is at most its class's limit."""

    X: np.ndarray
    signs: np.ndarray
    labels: tuple[Any, Any] = (-1, 1)  # the negative one, and the positive
    limits: Pair = (0, 0)  # a fixed threshold θ makes (−θ, θ), and a band (θ, θ)

    @property
    def y(self) -> list[Any]:
        """The label of each row."""
        return [self.labels[int(sign > 0)] for sign in self.signs]

    def signs_of(self, rows: np.ndarray) -> np.ndarray:
        """The class that the table gives each of some rows; 0 for one that is not in it."""
        known = dict(zip(map(tuple, self.X.tolist()), self.signs, strict=True))
        return np.array([known.get(tuple(row), 0) for row in rows.tolist()])


class Decision(NamedTuple):
    """A sum that the program compared with something, or put through a function."""

    time: int
    total: Sum
    thresholds: list[Flat]  # with which the sum's value was compared, in order
    is_smooth: bool
    ties_rise: bool | None = None  # a plain score that equals the threshold goes with those above


class Worked(NamedTuple):
    """A piece of arithmetic that may have made new weights."""

    time: int
    line: int
    old: Flat | None  # what was added to or taken from; nothing, for a product
    result: Flat
    may_be_error: bool = False  # it is one plain number less another, as label − prediction is


class Break(NamedTuple):
    """A moment at which watching ended: by an error, or because the run was too long."""

    time: int
    loops: list[CodeLoop]
    error: Attempt | None = None


class Pocket(NamedTuple):
    """Something that a program kept as its best so far, and a copy of it as it was then."""

    line: int
    kept: Any
    then: Any


@dataclass(eq=False)
class Tape:
    most: int  # decisions that are kept in each context
    time: int = 0
    era: int = 0  # the number of decisions so far
    decisions: dict[Context, list[Decision]] = field(default_factory=dict)
    nests: dict[Context, list[CodeLoop]] = field(default_factory=dict)
    is_full: bool = False  # there is no more to be learnt from the statement that is running
    overflowed: set[Context] = field(default_factory=set)
    workings: list[Worked] = field(default_factory=list)
    # By the operand's name, each value that may be a label, with its time.
    operands: dict[str, list[tuple[int, Any]]] = field(default_factory=lambda: defaultdict(list))
    # By the site and the axis, each place that was looked up, and the length of that axis.
    lookups: dict[Any, list[tuple[int, Any]]] = field(default_factory=lambda: defaultdict(list))
    holders: dict[int, Any] = field(default_factory=dict)  # the lists and arrays looked into
    turns: dict[int, int] = field(default_factory=dict)  # by line, the fewest of a range
    entries: dict[int, list[int]] = field(default_factory=dict)  # by line, when a `for` began
    factors: set[Site] = field(default_factory=set)  # the products that scores are made of
    joins: set[Site] = field(default_factory=set)  # where two sums were added together
    truncations: list[int] = field(default_factory=list)  # when an array of ints lost a fraction
    guesses: dict[Site, Pair] = field(default_factory=dict)  # an absent threshold's two labels
    pockets: list[Pocket] = field(default_factory=list)
    breaks: list[Break] = field(default_factory=list)
    borrowed: bool = False  # a library was asked to train
    has_shuffled: bool = False
    rounds_scores: bool = False  # so that it tests other numbers than those on the tape
    is_script: bool = False  # and not a call of ours
    has_own_rows: bool = True  # and none of ours
    has_own_start: bool = True  # and no weights that we typed in
    given: SeenTable | None = None  # the probe that it was run on
    _latest: Decision | None = None
    _scores: dict[Context, set[int]] = field(default_factory=dict)
    _repeats: dict[Context, list[int]] = field(default_factory=dict)

    def now(self) -> int:
        self.time += 1
        return self.time

    def note(self, name: str, value: Any) -> None:
        if name and value is not None:
            self.operands[name].append((self.now(), value))

    def decide(
        self,
        site: Site,
        total: Sum,
        against: Flat | None,
        is_smooth: bool = False,
        ties_rise: bool | None = None,
    ) -> None:
        """Note a decision on a sum. A second one on the same sum only adds its threshold."""
        thresholds = [] if against is None else [_unscaled(total, against)]
        if self._latest and self._latest.total.terms is total.terms:
            self._latest.thresholds.extend(thresholds)
            return
        self.era += 1
        self._latest = Decision(self.now(), total, thresholds, is_smooth, ties_rise)
        context = site, _callers(their_frames(sys._getframe()))
        if context not in self.decisions:
            self.decisions[context] = []
            self.nests[context] = loops_of(their_frames(sys._getframe()))
            self.factors |= {term.site for term in total.terms if is_score(total)}
        if len(self.decisions[context]) < self.most:
            self.decisions[context].append(self._latest)
        else:
            self.overflowed.add(context)
        if total.width > 1 and (context in self.overflowed or self._is_stale(context, total)):
            self.is_full = True

    def _is_stale(self, context: Context, total: Sum) -> bool:
        """Whether a context has for several passes only done sums that it did before."""
        factors = (side for term in total.terms[-8:] for side in (term.left, term.right))
        score = hash(tuple(f if isinstance(f, float) else f.tobytes() for f in factors))
        known, repeats = (
            self._scores.setdefault(context, set()),
            self._repeats.setdefault(context, []),
        )
        if score in known:
            repeats.append(score)
        else:
            known.add(score)
            repeats.clear()
        if len(repeats) < STALE or len(repeats) % 6 or len(repeats) < 6 * len(set(repeats)):
            return False
        repeats.clear()
        return True

    def decisions_in(self, contexts: tuple[Context, ...]) -> list[Decision]:
        every = (decision for context in contexts for decision in self.decisions.get(context, []))
        return sorted(every, key=lambda decision: decision.time)

    def makers(
        self, start: int, end: int, olds: np.ndarray, news: np.ndarray, surely: bool = False
    ) -> list[list[int]]:
        """For each old number, the lines that added to it between two times and got the new one."""
        befores, afters, lines = _additions(self, start, end, surely)
        found = []
        for old, new in zip(olds, news, strict=True):
            is_near = abs(afters - new) < np.minimum(
                abs(afters - old) / 2, ROUNDING + 1e-6 * abs(new)
            )
            found.append(lines[is_near & (abs(befores - old) <= 1e-7 * abs(old) + 1e-12)].tolist())
        return found

    def passes(self, line: int, times: np.ndarray) -> np.ndarray:
        """How often the `for` at a line had begun, by each of some times."""
        return np.searchsorted(self.entries.get(line, []), times)

    def workings_between(self, start: int, end: int) -> list[Worked]:
        first, last = (bisect_left(self.workings, (time,)) for time in (start, end))
        return self.workings[first:last][-MAX_WORKINGS:]


def remembered(function: Callable[P, R]) -> Callable[P, R]:
    """Keep a function's results on its first argument, so that they go when that does."""

    @functools.wraps(function)
    def recall(*arguments: P.args, **keywords: P.kwargs) -> R:
        known: dict[Any, R] = vars(arguments[0]).setdefault(function.__name__, {})
        if arguments[1:] not in known:
            known[arguments[1:]] = function(*arguments, **keywords)
        return known[arguments[1:]]

    return recall


@remembered
def _additions(tape: Tape, start: int, end: int, surely: bool) -> np.ndarray:
    """Three rows: each number that was added to between two times, the result, and the line."""
    cells: list[tuple[float, float, int]] = []
    for _, line, old, result, may_be_error in tape.workings_between(start, end):
        if isinstance(old, float) and isinstance(result, float) and not (surely and may_be_error):
            cells.append((old, result, line))
        elif isinstance(old, np.ndarray) and len(old) == len(result) <= MAX_WEIGHTS:
            cells += zip(old.tolist(), result.tolist(), repeat(line))
    return np.array(cells).reshape(-1, 3).T


def _unscaled(total: Sum, against: Flat) -> Flat:
    if total.scale is None:
        return against
    if isinstance(total.scale, float):
        return (against - total.shift) / (total.scale or 1)
    return (against - total.shift) / np.where(total.scale, total.scale, 1)


def their_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """The program's own calls that are under way, from the inside out."""
    while frame and frame.f_code.co_name != "spend_on":
        if is_theirs(frame.f_code):
            yield frame
        frame = frame.f_back


def loops_of(frames: Iterable[FrameType]) -> list[CodeLoop]:
    return loops_around((frame.f_code, frame.f_lasti) for frame in frames)


def _callers(frames: Iterable[FrameType]) -> tuple[int, ...]:
    lines, kept = [], -1
    for frame in frames:
        lines.append(frame.f_lineno)
        kept = len(lines) if loops_of([frame]) else kept
    return tuple(dict.fromkeys(lines[:kept]))
