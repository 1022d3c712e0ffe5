"""Sums of products, followed through a program's arithmetic. A score is such a sum."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple, TypeGuard

import numpy as np

from .limits import MAX_CELLS

Flat = Any  # a float, or an array of floats with one axis


class Site(NamedTuple):
    """An operation in a program, and a name for each operand. A literal has no name."""

    line: int
    column: int
    left: str = ""
    right: str = ""
    is_begun: bool = False  # the left operand is a running total that began as another variable


class Term(NamedTuple):
    """Two factors. Each is a float, or has a row of numbers for each of several sums."""

    site: Site
    left: Any
    right: Any
    sign: int = 1


class Sum(NamedTuple):
    """What lies behind a number that the program holds, which is `scale` × `value` + `shift`."""

    terms: tuple[Term, ...]
    value: Flat  # of the products, and whatever was added to them
    width: int  # the number of products
    era: int  # how many decisions had been made when it was last added to
    scale: Flat | None = None  # a label, as in y × score
    shift: Flat = 0.0
    addends: tuple[tuple[Site, bool], ...] = ()  # where what is no product was added, or taken off
    is_product: bool = False  # and nothing has been added to it


def flat(value: Any) -> Flat | None:
    """A copy of a number, or of an array's numbers. None for anything else."""
    if isinstance(value, (float, int)):
        return float(value) if abs(value) < 1e300 else None
    if type(value) is np.ndarray and value.dtype == float and 1 < value.size <= MAX_CELLS:
        return value.flatten()
    if isinstance(value, np.integer):
        return float(value)
    if isinstance(value, (np.ndarray, np.generic)):
        numbers = _floats(value)
        if numbers is None:
            return None
        return numbers.item() if numbers.size == 1 else numbers.ravel()
    return float(value) if isinstance(value, Real) else None


def _floats(value: Any) -> np.ndarray | None:
    try:
        numbers = np.asarray(value)
        is_usable = 0 < numbers.size <= MAX_CELLS and numbers.dtype.kind in "biufO"
        return numbers.astype(float) if is_usable else None
    except (TypeError, ValueError, OverflowError):
        return None


def size_of(numbers: Flat) -> int:
    return 1 if isinstance(numbers, float) else len(numbers)


def is_score(total: Sum | None) -> TypeGuard[Sum]:
    """Whether there are several products. A single one is more often a step."""
    return total is not None and total.width > 1


def are_signs(numbers: Flat) -> bool:
    """Whether numbers may be labels."""
    if isinstance(numbers, float):
        return numbers in (-1, 0, 1)
    return bool(((abs(numbers) == 1) | (numbers == 0)).all())


def multiplied(site: Site, left: Any, right: Any, result: Any, era: int) -> Sum | None:
    """The products of two numbers, or of two arrays cell by cell."""
    value = flat(result)
    if value is None:
        return None
    factors = [_factor(side, result) for side in (left, right)]
    if factors[0] is None or factors[1] is None:
        return None
    return Sum((Term(site, *factors),), value, 1, era, is_product=True)


def _factor(side: Any, result: Any) -> Any:
    if isinstance(side, (float, int)):
        return float(side)
    numbers = _floats(side)
    if numbers is None or numbers.size == 1:
        return None if numbers is None else numbers.item()
    if numbers.shape != result.shape:
        numbers = np.broadcast_to(numbers, result.shape)
    return numbers.reshape(-1, 1)


def dotted(site: Site, left: Any, right: Any, result: Any, era: int) -> Sum | None:
    """The inner products of a vector with another, or with each row of a table."""
    first, second, value = _floats(left), _floats(right), flat(result)
    if first is None or second is None or value is None:
        return None
    if min(first.size, second.size) == 1:
        return multiplied(site, left, right, result, era)
    width = first.size if np.size(value) == 1 else first.shape[-1]
    if width not in (first.size, second.size) or max(first.ndim, second.ndim) > 2:
        return None
    rows = second.T if len(second) == width else second
    term = Term(site, first.reshape(-1, width), rows.reshape(-1, width))
    return Sum((term,), value, width, era)


def added(parts: Sequence[Sum | None], result: Flat) -> Sum | None:
    """The sum of some numbers, given what lies behind each."""
    sums = [part for part in parts if part]
    if not sums:
        return None
    terms: list[Term] = []
    for part in sums:
        is_negated = part.scale is not None and np.min(part.scale) < 0
        terms += (
            [term._replace(sign=-term.sign) for term in part.terms] if is_negated else part.terms
        )
    addends = [addend for part in sums for addend in part.addends]
    width = sum(part.width for part in sums)
    return Sum(tuple(terms), result, width, sums[0].era, addends=tuple(addends))


def scaled(total: Sum, factor: Flat) -> Sum:
    scale = factor if total.scale is None else total.scale * factor
    return total._replace(scale=scale, shift=total.shift * factor)


def totalled(total: Sum, shape: tuple[int, ...], axis: int | None, result: Flat) -> Sum:
    """The sums of an array of sums, along an axis or over all of it."""
    if isinstance(result, float) and len(total.terms) == 1:  # the usual case, and the quickest
        site, *sides, sign = total.terms[0]
        left, right = (side if isinstance(side, float) else side.reshape(1, -1) for side in sides)
        width = total.width * np.size(total.value)
        return total._replace(terms=(Term(site, left, right, sign),), value=result, width=width)
    cells = np.arange(np.size(total.value)).reshape(shape)
    groups = cells if axis is None else np.moveaxis(cells, axis, -1)
    groups = groups.reshape(np.size(result), -1)
    terms = _regrouped(total, groups)
    return total._replace(terms=terms, value=result, width=total.width * groups.shape[1])


def picked(total: Sum, shape: tuple[int, ...], key: Any) -> Sum:
    """Some of an array of sums."""
    if np.size(total.value) == 1:
        return total
    cells = np.ravel(np.arange(np.size(total.value)).reshape(shape)[key])
    value, scale, shift = (
        flat(numbers[cells]) if isinstance(numbers, np.ndarray) else numbers
        for numbers in (total.value, total.scale, total.shift)
    )
    terms = _regrouped(total, cells[:, None])
    return total._replace(terms=terms, value=value, scale=scale, shift=shift)


def gathered(parts: list[Sum | None]) -> Sum | None:
    """A list of single sums, which were all made alike, as an array of them."""
    sums = [part for part in parts if part and isinstance(part.value, float) and part.scale is None]
    if len(sums) < len(parts) or len({(part.width, len(part.terms)) for part in sums}) > 1:
        return None
    terms = []
    for alike in zip(*(part.terms for part in sums), strict=True):
        left, right = map(np.vstack, zip(*(factors_of(term, 1) for term in alike), strict=True))
        terms.append(alike[0]._replace(left=left, right=right))
    return sums[-1]._replace(
        terms=tuple(terms), value=flat(np.array([part.value for part in sums]))
    )


def _regrouped(total: Sum, groups: np.ndarray) -> tuple[Term, ...]:
    terms = []
    for term in total.terms:
        sides = factors_of(term, np.size(total.value))
        left, right = (side[groups].reshape(len(groups), -1) for side in sides)
        terms.append(term._replace(left=left, right=right))
    return tuple(terms)


def factors_of(term: Term, count: int) -> list[np.ndarray]:
    """A term's two factors, with a row for each of so many sums."""
    width = max(np.shape(side)[-1] if np.ndim(side) else 1 for side in (term.left, term.right))
    return [np.broadcast_to(side, (count, width)) for side in (term.left, term.right)]
