"""Do a program's arithmetic for it, keeping track of which of its values are sums of products.

This runs at every operation, so `isinstance` gets tuples: the page's Python makes a union slowly.
"""

import copy
import functools
import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from . import sums
from .absent import may_be_threshold
from .arithmetic import Operation, follow
from .attempt import is_theirs
from .limits import MAX_VISITS
from .probes import held_labels
from .sums import Site, Sum, flat, size_of
from .tape import Pocket, Tape, their_frames

# What the functions of Python and NumPy do to a sum, by their names.
OPERATIONS = {"multiply": "mul", "add": "add", "subtract": "sub", "negative": "neg"}
OPERATIONS |= dict.fromkeys(["dot", "matmul", "inner", "vdot", "sumprod"], "matmul")
OPERATIONS |= {"less": "lt", "less_equal": "le", "greater": "gt", "greater_equal": "ge"}
OPERATIONS |= {"equal": "eq", "not_equal": "ne", "divide": "truediv", "mul": "mul"}
TOTALS = {"sum", "fsum", "nansum"}
COPIES = {"float", "float64", "float32", "int", "item", "round", "around", "array", "asarray"}
COPIES |= {"squeeze", "flatten", "ravel", "reshape", "copy", "astype", "transpose"}
ROUNDINGS = {"int", "round", "around"}
THRESHOLDS = {"sign", "heaviside", "signbit", "copysign"}
CURVES = {"exp", "tanh", "pow", "power"}
TAKE_IT_SECOND = {"copysign", "pow", "power"}  # a score, as pow(e, -score) does
SHUFFLERS = {"shuffle", "permutation", "sample"}
WALKERS = {"zip", "enumerate"}
TRAINERS = {"Perceptron.fit", "BaseSGDClassifier.fit", "train", "solve"}  # in libraries
KNOWN = {*OPERATIONS, *TOTALS, *COPIES, *THRESHOLDS, *CURVES, *WALKERS, *TRAINERS, "tolist"}
MAX_LISTED = 1000  # scores that are followed out of an array, one at a time
# Arithmetic on what is no vector may raise these as it is followed. That is no fault of a program.
ODD_SHAPES = (ValueError, IndexError, TypeError, OverflowError)


class Sites(dict[tuple[Any, ...], Site]):
    """Each site by its fields, since compiled code can hold only plain tuples."""

    def __missing__(self, fields: tuple[Any, ...]) -> Site:
        return self.setdefault(fields, Site(*fields))


class _Whole(int):
    """An int that is an object of its own, as the small ones are not."""


class Watcher:
    """Each public method gives what the program would have got without it."""

    span = slice

    def __init__(self, tape: Tape) -> None:
        self.tape, self.is_on, self.sites = tape, True, Sites()
        # These hold on to each value, so that no other can take its identity.
        self._sums: dict[int, tuple[Any, Sum]] = {}
        self._cells: dict[tuple[int, int], tuple[np.ndarray, Sum | None]] = {}

    def operate(self, site: Site, name: str, *operands: Any) -> Any:
        """The operator of this name, such as "add" or "iadd"."""
        function = getattr(operator, name)
        if not self.is_on:
            return function(*operands)
        is_dot = name.endswith("mul") and _are_matrices(*operands)
        return self._apply(site, "matmul" if is_dot else name.removeprefix("i"), function, operands)

    def callee(self, site: Site, function: Any) -> Any:
        """A function that is about to be called, or one that calls it and watches."""
        if may_be_threshold(function):
            return functools.partial(self._in_place_of, site, function)
        name = "sign" if type(function) is np.vectorize else getattr(function, "__name__", "")
        self.tape.has_shuffled |= name in SHUFFLERS
        if name not in KNOWN or (hasattr(function, "__code__") and is_theirs(function.__code__)):
            return function
        if name in TRAINERS:
            self.tape.borrowed |= "perceptron_helpers" in str(getattr(function, "__module__", ""))
            return function
        return functools.partial(self._call, site, name, function)

    def item(self, site: Site, holder: Any, key: Any) -> Any:
        value = holder[key]
        if type(value) is np.matrix and value.ndim > 2:  # with which NumPy can crash
            raise ValueError("a matrix has only two axes")
        if self.is_on and isinstance(holder, (np.ndarray, list, tuple)):
            with suppress(*ODD_SHAPES):
                self._note_places(site, holder, key)
                return self._keep(value, total) if (total := self._cell(holder, key)) else value
        return value

    def stored(self, value: Any, holder: Any, key: Any) -> Any:
        """A value that is about to be put into a holder. NumPy once took an array for a number."""
        if not isinstance(holder, np.ndarray) or holder.dtype == object:
            return value
        self._sums.pop(id(holder), None)
        if self.is_on and holder.dtype.kind == "i" and _has_fraction(value):
            self.tape.truncations.append(self.tape.now())
        if isinstance(key, (int, np.integer)):
            self._cells[id(holder), int(key)] = holder, self._sum(value)
        return _unwrapped(value)

    def pocketed(self, site: Site, value: Any) -> Any:
        """A value that is about to be kept as the best so far."""
        for part in value if type(value) is tuple else [value]:
            if self.is_on and isinstance(part, (np.ndarray, list)):
                self.tape.pockets.append(Pocket(site.line, part, copy.copy(part)))
        return value

    def formatted(self, text: str, values: Any) -> str:
        """`text % values`, in which NumPy once took an array for a number too."""
        return text % (
            tuple(map(_unwrapped, values)) if type(values) is tuple else _unwrapped(values)
        )

    def each(self, site: Site, items: Any) -> Any:
        """Something that is about to be gone through."""
        if self.is_on:
            self.tape.entries.setdefault(site.line, []).append(self.tape.time)
        if type(items) is range:
            fewest = self.tape.turns.get(site.line, MAX_VISITS)
            self.tape.turns[site.line] = len(items[:fewest])
        is_table = isinstance(items, (list, tuple)) or (
            isinstance(items, np.ndarray) and items.ndim
        )
        return self._each_item(site, items) if is_table and self.is_on else items

    def _each_item(self, site: Site, items: Any) -> Iterator[Any]:
        total = self._sum(items)
        for place, value in enumerate(items):
            if self.is_on:
                self.tape.lookups[site, 0].append((self.tape.now(), (place, len(items))))
            yield self._keep(value, sums.picked(total, items.shape, place)) if total else value

    def _note_places(self, site: Site, holder: Any, key: Any) -> None:
        self.tape.holders[id(holder)] = holder
        if not site.right:  # a place that is written in is the same at every visit
            return
        lengths = holder.shape if isinstance(holder, np.ndarray) else [len(holder)]
        if lengths[0] > 1 and type(key) is int and key > 0 and _has_heading(holder):
            key, lengths = key - 1, [lengths[0] - 1]
        for axis, place in enumerate(key[: len(lengths)] if type(key) is tuple else [key]):
            if isinstance(place, (int, np.integer)):
                self.tape.lookups[site, axis].append((self.tape.now(), (place, lengths[axis])))

    def _cell(self, holder: Any, key: Any) -> Sum | None:
        if not isinstance(holder, np.ndarray):
            return None
        if total := self._sum(holder):
            return sums.picked(total, holder.shape, key)
        stored = isinstance(key, (int, np.integer)) and self._cells.get((id(holder), int(key)))
        total = stored[1] if stored else None
        return total if total and size_of(total.value) == 1 and total.value == holder[key] else None

    def _sum(self, value: Any) -> Sum | None:
        kept = self._sums.get(id(value))
        if kept or not isinstance(value, np.ndarray) or not isinstance(value.base, np.ndarray):
            return kept and kept[1]
        is_whole = value.base.size == value.size == max(value.shape, default=1)  # as scores.T is
        return self._sum(value.base) if is_whole else None

    def _keep(self, value: Any, total: Sum | None) -> Any:
        if total is None or isinstance(value, (bool, np.bool_)):
            self._sums.pop(id(value), None)
            return value
        value = _Whole(value) if type(value) is int else value
        self._sums[id(value)] = value, total
        return value

    def _apply(self, site: Site, name: str, function: Callable[..., Any], operands: Any) -> Any:
        behind, numbers = list(map(self._sum, operands)), list(map(flat, operands))
        is_spoilt = function is operator.imul and isinstance(operands[0], np.ndarray)
        before = (operands[0].copy(), operands[1]) if is_spoilt else operands
        result = function(*operands)
        if isinstance(result, np.ndarray) and list in map(type, operands):  # which NumPy took in
            pairs = zip(operands, numbers, strict=True)
            numbers = [flat(np.array(each, object)) if n is None else n for each, n in pairs]
        if type(operands[0]).__module__ == "__main__":
            return result  # a vector of the program's own class, whose methods have been watched
        try:
            total = follow(self.tape, Operation(site, name, before, behind, numbers, result))
        except ODD_SHAPES:
            total = None
        return self._keep(result, total)

    def _call(self, site: Site, name: str, function: Any, /, *given: Any, **keywords: Any) -> Any:
        if name in WALKERS:
            if name == "zip":  # which may end before a range in it does
                self.tape.turns[site.line] = 0
            return function(*(self.each(site, items) for items in given), **keywords)
        if name in TOTALS and given and isinstance(given[0], Iterator):
            given = (list(given[0]), *given[1:])
        owner = getattr(function, "__self__", None)
        operands = (owner, *given) if isinstance(owner, (np.ndarray, np.generic)) else given
        if function in (float, int) or getattr(function, "__module__", "") == "math":
            given = tuple(map(_unwrapped, given))
        is_operation = name in OPERATIONS and len(operands) == 2 - (name == "negative")
        if is_operation and self.is_on and not keywords:
            return self._apply(site, OPERATIONS[name], lambda *_: function(*given), operands)
        result = function(*given, **keywords)
        with suppress(*ODD_SHAPES):
            axis = 0 if function is sum else keywords.get("axis", (*operands, None)[1])
            first = operands[name in TAKE_IT_SECOND]
            return self._follow_call(site, name, first, axis, result) if self.is_on else result
        return result

    def _in_place_of(self, site: Site, absent: Any, /, *given: Any, **keywords: Any) -> Any:
        """An absent function that is given only a score is taken for a threshold at zero."""
        is_scoring = len(given) == 1 and sums.is_score(self._sum(given[0]))
        if is_scoring and site not in self.tape.guesses:
            frames = their_frames(sys._getframe())
            held = [pair for frame in frames for pair in held_labels(frame.f_locals)]
            self.tape.guesses[site] = [*held, (0, 1)][0]
        if site not in self.tape.guesses:
            return absent(*given, **keywords)
        negative, positive = self.tape.guesses[site]
        return np.where(self.operate(site, "gt", given[0], 0), positive, negative)[()]

    def _listed(self, cells: Any, total: Sum, shape: tuple[int, ...], key: Any = ()) -> Any:
        """Lists that were an array of sums, with the sum behind each number."""
        if type(cells) is not list:
            return self._keep(cells, sums.picked(total, shape, key))
        return [self._listed(cell, total, shape, (*key, k)) for k, cell in enumerate(cells)]

    def _follow_call(self, site: Site, name: str, first: Any, axis: Any, result: Any) -> Any:
        if name == "tolist" and (total := self._sum(first)) and first.size <= MAX_LISTED:
            return self._listed(result, total, first.shape)
        if (value := flat(result)) is None:
            return result
        if isinstance(first, (list, tuple)) and 0 < len(first) <= MAX_VISITS:
            parts = list(map(self._sum, first))
            if name in TOTALS:
                live = [part for part in parts if part and part.era == self.tape.era]
                alike = [part for part in live if size_of(part.value) == size_of(value)]
                return self._keep(result, sums.added(alike, value))
            total = sums.gathered(parts)
        else:
            total = self._sum(first)
        if total is None:
            return result
        if name in THRESHOLDS | CURVES:
            self.tape.decide(site, total, 0.0, is_smooth=name in CURVES)
        elif name in TOTALS and total.scale is None and size_of(total.value) > 1:
            return self._keep(result, sums.totalled(total, first.shape, axis, value))
        elif name in TOTALS and total.is_product and size_of(total.scale) == size_of(value) == 1:
            whole = float(np.sum(total.value))  # as in sum(y * w * x)
            return self._keep(result, sums.totalled(total, first.shape, None, whole))
        elif name in COPIES | TOTALS and size_of(value) == size_of(total.value):
            is_rounded = name in ROUNDINGS and bool(np.any(value != flat(first)))
            self.tape.rounds_scores |= is_rounded and sums.is_score(total)
            return self._keep(result, total)
        return result


def _has_heading(holder: Any) -> bool:
    """Whether a list begins with something that is no row or label, as one counted from 1 does."""
    if isinstance(holder, np.ndarray):
        return False
    first, second = holder[:2]
    if type(first) is type(second) is list:
        return list(map(_kind, first[:1])) != list(map(_kind, second[:1]))
    return _kind(first) != _kind(second)


def _kind(value: Any) -> tuple[bool, bool]:
    return value is None, isinstance(value, str)


def _are_matrices(left: Any, right: Any) -> bool:
    has_matrix = isinstance(left, np.matrix) or isinstance(right, np.matrix)
    return has_matrix and min(np.size(left), np.size(right)) > 1


def _has_fraction(value: Any) -> bool:
    numbers = flat(value)
    return numbers is not None and bool(np.any(numbers % 1))


def _unwrapped(value: Any) -> Any:
    return value.flat[0] if isinstance(value, np.ndarray) and value.size == 1 else value
