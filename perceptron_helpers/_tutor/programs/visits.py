"""Read a tape's decisions as visits: a row, the weights that scored it, and what was added."""

from collections import defaultdict
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from .limits import MAX_UPDATES, MAX_VISITS
from .sums import Site, Term, factors_of
from .tape import Context, Decision, Tape, remembered

SAMPLE = 8  # changes of a factor, and numbers in each, that are traced to their arithmetic
MAX_TRAININGS = 6  # in one context of one run


@dataclass(frozen=True, eq=False)
class Visits:
    """Arrays with an entry for each visit. One decision may visit a whole table."""

    weights: np.ndarray
    rows: np.ndarray
    offsets: np.ndarray  # the score, less the products
    thresholds: np.ndarray
    scales: np.ndarray  # the label that multiplied the score, or 1
    times: np.ndarray
    places: np.ndarray  # of the row among those of its decision; -1 if it was alone

    def part(self, chosen: slice | np.ndarray) -> "Visits":
        return Visits(*(column[chosen] for column in self.columns))

    @property
    def columns(self) -> list[np.ndarray]:
        return [getattr(self, column.name) for column in fields(self)]

    @property
    def net_offsets(self) -> np.ndarray:
        """The offsets, with each threshold moved to the score's side of the test."""
        return self.offsets - self.thresholds * self.scales

    @cached_property
    def changes(self) -> np.ndarray:
        """The visits after which the weights or the offset were different."""
        moved = (self.weights[1:] != self.weights[:-1]).any(axis=1)
        offsets = self.net_offsets
        return np.flatnonzero(moved | (offsets[1:] != offsets[:-1]) & (self.places[1:] < 1))


@dataclass(frozen=True, eq=False)
class Stretch:
    """Visits in which the weights are never begun afresh."""

    tape: Tape
    contexts: tuple[Context, ...]
    visits: Visits
    worked: int  # the changes that were seen to be made by adding
    cut: bool  # it went on for longer than it was watched
    until: float  # the time of the next visit that is not its own

    @cached_property
    def decisions(self) -> list[Decision]:
        first, last = self.visits.times[[0, -1]]
        return [
            each for each in self.tape.decisions_in(self.contexts) if first <= each.time <= last
        ]


@dataclass(frozen=True, eq=False)
class _Products:
    """Visits in which it is not yet known which factors are the weights."""

    visits: Visits
    sites: list[Site]  # for each column
    signs: np.ndarray


def visits_in(tapes: list[Tape], contexts: tuple[Context, ...]) -> list[tuple[Tape, Visits]]:
    """The visits that several runs of one program made in some contexts."""
    found = [(tape, part) for tape in tapes for part in _products(tape, contexts)]
    votes: dict[Site, float] = defaultdict(float)
    for tape, _ in found:
        for voters in contexts, *_branches(tape, contexts):
            for site, vote in _votes(tape, voters).items():
                votes[site] += vote
    turned = []
    for tape, products in found:
        visits = _turned(products, tuple(votes[site] >= 0 for site in products.sites))
        turned += [(tape, visits)] if visits else []
    return turned


def _branches(tape: Tape, contexts: tuple[Context, ...]) -> list[tuple[Context, ...]]:
    """Other tests in the same loops. One that meets a single row cannot tell it from weights."""
    nests = [tape.nests[context] for context in contexts if tape.nests.get(context)]
    callers = contexts[0][1][1:]
    return [
        (other,)
        for other, loops in tape.nests.items()
        if other not in contexts and loops in nests and other[1][1:] == callers
    ]


@remembered
def _turned(products: _Products, is_left: tuple[bool, ...]) -> Visits | None:
    """The visits, given the products whose left factor is the weight."""
    visits = products.visits
    weights = np.where(is_left, visits.weights, visits.rows)
    rows = np.where(is_left, visits.rows, visits.weights) * products.signs + 0.0
    is_one_unit = (weights[1:] == weights[:-1])[visits.places[1:] > 0].all()
    if not is_one_unit or np.array_equal(weights, rows):
        return None
    return replace(visits, weights=weights, rows=rows)


@remembered
def _products(tape: Tape, contexts: tuple[Context, ...]) -> list[_Products]:
    decisions = tape.decisions_in(contexts)
    if len(decisions) < 2:
        return []
    # A bias that has just been made is a product too, but only the score's are always there.
    sites = {term.site for term in decisions[0].total.terms}
    for other in tape.decisions:
        sites = sites & _constant_sites(tape, other) or sites
    parts: list[tuple[Decision, list[Term]]] = []
    count = 0
    for decision in decisions:
        terms = [term for term in decision.total.terms if term.site in sites]
        count += np.size(decision.total.value)
        if terms and (count <= MAX_VISITS or len(parts) < SAMPLE):
            parts.append((decision, terms))
    layouts = groupby(parts, key=lambda part: [(t.site, _width(t)) for t in part[1]])
    found = (_stacked(list(group), layout) for layout, group in layouts)
    return [part for part in found if len(part.visits.times) > 1][:MAX_TRAININGS]


@remembered
def _constant_sites(tape: Tape, context: Context) -> set[Site]:
    return set.intersection(*({t.site for t in d.total.terms} for d in tape.decisions[context]))


def _width(term: Term) -> int:
    return max(1 if isinstance(side, float) else side.shape[1] for side in term[1:3])


def _stacked(parts: list[tuple[Decision, list[Term]]], layout: list[tuple[Site, int]]) -> _Products:
    table = np.vstack([_cells(decision, terms) for decision, terms in parts])
    table = table[np.logical_and.accumulate((abs(table) < 1e100).all(axis=1))]
    widths = [width for _, width in layout]
    signs = np.repeat([term.sign for term in parts[0][1]], widths)
    left, right = np.hsplit(table[:, :-5], 2)
    values, thresholds, scales, times, places = table[:, -5:].T
    products = left * right * signs
    offsets = _steadied(values - products.sum(axis=1), abs(products).sum(axis=1) + abs(values))
    visits = Visits(left, right, offsets, thresholds, scales, times.astype(int), places.astype(int))
    return _Products(visits, [site for site, width in layout for _ in range(width)], signs)


def _cells(decision: Decision, terms: list[Term]) -> list[list[float]] | np.ndarray:
    """A row for each sum: left factors, right factors, value, threshold, scale, time and place."""
    total = decision.total
    scale = 1.0 if total.scale is None else total.scale
    others = [total.value, (decision.thresholds or [0.0])[0], scale, decision.time]
    if isinstance(total.value, float):
        cells: list[float] = []
        for factor, term in [(t.left, t) for t in terms] + [(t.right, t) for t in terms]:
            cells += [factor] * _width(term) if isinstance(factor, float) else factor[0].tolist()
        return [[*cells, *others, -1]]
    count = len(total.value)
    lefts, rights = zip(*(factors_of(term, count) for term in terms), strict=True)
    columns = [np.broadcast_to(other, count) for other in others]
    return np.column_stack([*lefts, *rights, *columns, np.arange(count)])


def _steadied(offsets: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Offsets without the rounding that subtraction, in single precision at worst, has left."""
    steady, held, doubt = [], 0.0, 0.0
    for offset, noise in zip(offsets.tolist(), (3e-7 * sizes + 1e-13).tolist(), strict=True):
        if abs(offset - held) > noise + doubt:
            held, doubt = float(f"{offset:.11g}") * (abs(offset) > noise), noise
        steady.append(held)
    return np.array(steady)


@remembered
def _votes(tape: Tape, contexts: tuple[Context, ...]) -> dict[Site, float]:
    """For each product, the evidence that its left factor is the weight."""
    votes: dict[Site, float] = defaultdict(float)
    for products in _products(tape, contexts):
        visits, sites = products.visits, products.sites
        for site in dict.fromkeys(sites):
            columns = [k for k, other in enumerate(sites) if other == site]
            sides = visits.weights[:, columns], visits.rows[:, columns]
            left, right = (_likeness(tape, side, visits) for side in sides)
            votes[site] += left - right
    return votes


def _likeness(tape: Tape, factor: np.ndarray, visits: Visits) -> float:
    """Weights change by being added to. Rows change in other ways, more often, and come back."""
    changes = np.flatnonzero((factor[1:] != factor[:-1]).any(axis=1))
    if not len(changes):
        return -0.3 * (abs(factor) == 1).all() * (factor.shape[1] == 1)  # a constant input
    if (visits.places[changes + 1] > 0).any():
        return -3
    some = np.r_[changes[: SAMPLE // 2], changes[SAMPLE // 2 :][-SAMPLE // 2 :]]
    worked = np.mean([all(_makers(tape, factor, visits.times, visit)) for visit in some])
    novelty = len({numbers.tobytes() for numbers in factor[changes + 1]}) / len(changes)
    frequency = len(changes) / len(factor)
    return float((worked + (worked == 1)) / 2 + 0.6 * novelty - 0.3 * frequency - 0.7)


def _makers(
    tape: Tape, numbers: np.ndarray, times: np.ndarray, visit: int, surely: bool = False
) -> list[list[int]]:
    old, new = numbers[visit : visit + 2]
    moved = np.flatnonzero(old != new)[:SAMPLE]
    return tape.makers(times[visit], times[visit + 1], old[moved], new[moved], surely)


@remembered
def stretches(tape: Tape, contexts: tuple[Context, ...], visits: Visits) -> list[Stretch]:
    """Visits, parted wherever the weights were reset and not updated."""
    changes = visits.changes
    if len(changes) > 2 * MAX_UPDATES:
        visits, changes = (
            visits.part(slice(changes[2 * MAX_UPDATES] + 1)),
            changes[: 2 * MAX_UPDATES],
        )
    worked, resets = _worked_and_resets(tape, visits, changes)
    if _is_mid_pass(tape, contexts, visits.times, resets):  # so its updates only look like resets
        resets = resets[:0]
    unwatched = np.searchsorted(visits.times, [each.time for each in tape.breaks]) - 1
    resets = np.union1d(resets, np.intersect1d(unwatched, changes))
    found = []
    for first, end in zip([0, *(resets + 1)], [*(resets + 1), len(visits.times)], strict=True):
        own = changes[(first <= changes) & (changes < end - 1)]
        last = own[MAX_UPDATES] + 1 if len(own) > MAX_UPDATES else end
        part = visits.part(slice(first, last))
        cut = last < end or _is_cut(tape, contexts, visits, end)
        until = np.r_[visits.times, np.inf][last]
        found.append(Stretch(tape, contexts, part, len(np.intersect1d(own, worked)), cut, until))
    return [stretch for stretch in found if len(stretch.visits.times) > 1][:MAX_TRAININGS]


def _is_mid_pass(
    tape: Tape, contexts: tuple[Context, ...], times: np.ndarray, changes: np.ndarray
) -> bool:
    """Whether one of some changes is in the middle of a pass, where no training can begin."""
    nests = {tuple(tape.nests[context]) for context in contexts if context in tape.nests}
    loops = nests.pop() if len(nests) == 1 else ()
    if len(loops) < 2 or not loops[0].is_for or loops[0].line not in tape.entries:
        return False
    passes = tape.passes(loops[0].line, times)
    return bool((passes[changes] == passes[changes + 1]).any())


def _worked_and_resets(
    tape: Tape, visits: Visits, changes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    states = np.c_[visits.weights, visits.net_offsets]
    to_start = {v for v in changes if (states[v + 1] == states[0]).all() and visits.places[v] < 0}
    made = {
        v: makers for v in changes if (makers := _makers(tape, visits.weights, visits.times, v))
    }
    add_rows = all(_adds_its_row(visits, visit) for visit in made.keys() - to_start)
    worked: list[int] = []
    # The bias alone goes back to its start if the weights have ended there.
    resets = [visit for visit in to_start - made.keys() if visits.rows[visit].any()]
    for visit, makers in made.items():
        if visit in to_start:  # which other arithmetic on small whole numbers may happen to give
            is_like_others = _adds_its_row(visits, visit) or not add_rows
            makers = _makers(tape, visits.weights, visits.times, visit, surely=True)
            (worked if is_like_others and all(makers) else resets).append(visit)
        elif all(makers):
            worked.append(visit)
        elif not _adds_its_row(visits, visit):
            resets.append(visit)
    is_habit = len(resets) > max(2, 0.6 * len(made))
    return np.array(worked, dtype=int), np.array([] if is_habit else sorted(resets), dtype=int)


def added_row(visits: Visits, visit: int) -> tuple[int, float]:
    """The latest visit whose row the weights gained a multiple of, and that multiple; or else 0."""
    step, rows = visits.weights[visit + 1] - visits.weights[visit], visits.rows[: visit + 1]
    along, lengths = rows @ step, (rows**2).sum(axis=1)
    fits = np.flatnonzero(
        (abs(along**2 - (step @ step) * lengths) <= 1e-8 * along**2) & (along != 0)
    )
    return (int(fits[-1]), float(along[fits[-1]] / lengths[fits[-1]])) if len(fits) else (visit, 0)


def _adds_its_row(visits: Visits, visit: int) -> bool:
    return added_row(visits.part(slice(visit, visit + 2)), 0)[1] != 0


def _is_cut(tape: Tape, contexts: tuple[Context, ...], visits: Visits, end: int) -> bool:
    time = visits.times[end - 1]
    until = visits.times[end] if end < len(visits.times) else np.inf
    is_last_read = until == np.inf and any(
        context in tape.overflowed or tape.decisions[context][-1].time > time
        for context in contexts
        if context in tape.decisions
    )
    nest = {loop for context in contexts for loop in tape.nests.get(context, [])}
    breaks = [each for each in tape.breaks if time <= each.time < until]
    return is_last_read or any(not nest or nest.intersection(each.loops) for each in breaks)


def merged(parts: list[Visits]) -> Visits:
    """Visits from several contexts, in order of time."""
    joined = Visits(*map(np.concatenate, zip(*(part.columns for part in parts), strict=True)))
    return joined.part(np.argsort(joined.times, kind="stable"))
