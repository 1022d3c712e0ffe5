"""Choose, among the places where a program scores rows, those where it learns."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .bias import constant_column
from .labelling import labellings
from .tape import Context, Tape
from .training import Training, multiples, training_of
from .visits import Stretch, Visits, merged, stretches, visits_in

MAX_CONTEXTS = 12


class _Candidate(NamedTuple):
    merit: tuple[float, ...]
    found: list[Stretch]
    acts: bool  # some update adds the row that has just been scored here


def learners(tapes: list[Tape]) -> list[list[Training]]:
    """The trainings of each part of a program that learns, in several runs; the clearest first.

    If no weights ever move, the one part given is that which makes the most visits.
    """
    widths = {c: d[0].total.width for tape in tapes for c, d in tape.decisions.items() if d[1:]}
    contexts = sorted(widths, key=lambda context: widths[context] == 1)[:MAX_CONTEXTS]
    seen = {context: visits_in(tapes, (context,)) for context in contexts}
    seen = {c: parts for c, parts in seen.items() if any(_may_score(v) for _, v in parts)}
    ranked = [_candidate_of((context,), parts) for context, parts in seen.items()]
    siblings = [_candidate_of(group, visits_in(tapes, group)) for group in _siblings(tapes[0])]
    ranked += filter(_is_orderly, [*siblings, *_joined(seen, tapes)])
    ranked.sort(key=lambda candidate: candidate.merit, reverse=True)
    chosen: list[list[Training]] = []
    for candidate in ranked:
        is_another = candidate.acts and _share_worked(candidate.found) > 0.7
        if not candidate.found or (chosen and not is_another):
            continue
        if any(_overlap(training.stretch, candidate.found) for each in chosen for training in each):
            continue
        pairs = zip(candidate.found, labellings(candidate.found), strict=True)
        column = constant_column(candidate.found)
        trainings = [training_of(stretch, labels, column) for stretch, labels in pairs if labels]
        if not trainings and not chosen and candidate.merit[0]:
            return []  # whatever else moves only follows these weights
        chosen += [trainings] if trainings else []
    return chosen


def has_learnt(tape: Tape) -> bool:
    """Whether some weights were updated several times, whatever can be made of that."""
    parts = ((context, v) for context in tape.decisions for _, v in visits_in([tape], (context,)))
    wide = ((context, visits) for context, visits in parts if visits.rows.shape[1] > 1)
    return any(each.worked > 2 for c, visits in wide for each in stretches(tape, (c,), visits))


def _siblings(tape: Tape) -> list[tuple[Context, ...]]:
    """The contexts in which one function is called from several lines of one loop."""
    groups = defaultdict(list)
    for (site, lines), loops in tape.nests.items():
        groups[site, lines[:-1], tuple(loops)].append((site, lines))
    return [tuple(group) for group in groups.values() if len(group) > 1]


def _candidate_of(contexts: tuple[Context, ...], parts: list[tuple[Tape, Visits]]) -> _Candidate:
    return _candidate([s for tape, visits in parts for s in stretches(tape, contexts, visits)])


def _is_orderly(candidate: _Candidate) -> bool:
    """Whether contexts that are taken together show one set of weights, updated a row at a time."""
    adding = sum(len(_adding(stretch.visits, by_own_row=True)) for stretch in candidate.found)
    moves = sum(np.diff(s.visits.weights, axis=0).any(axis=1).sum() for s in candidate.found)
    return bool(adding >= 0.9 * moves)


def _may_score(visits: Visits) -> bool:
    """A single product may be anything, unless both of its factors vary."""
    return visits.rows.shape[1] > 1 or (np.ptp(visits.rows) > 0 and bool(visits.offsets.any()))


def _joined(seen: dict[Context, list[tuple[Tape, Visits]]], tapes: list[Tape]) -> list[_Candidate]:
    """Contexts that take turns with the same weights, as a loop for each class does."""
    acting: dict[Context, None] = {}
    for tape in tapes[:3]:
        parts = _alike(seen, tape)
        if len(parts) > 1:
            visits = merged(list(parts.values()))
            adding = _adding(visits, by_own_row=True)
            is_reset = (visits.weights[adding + 1] == visits.weights[0]).all(axis=1)
            times = visits.times[adding[~is_reset]]
            acting |= {c: None for c, part in parts.items() if np.isin(times, part.times).any()}
            acting |= dict.fromkeys(_other_branches(tape, parts, [*acting]))
    if len(acting) < 2:
        return []
    found = []
    for tape in tapes:
        if parts := _alike({context: seen[context] for context in acting}, tape):
            # Past the end of one context's record, its updates would seem to come from nowhere.
            ends = [part.times[-1] for c, part in parts.items() if c in tape.overflowed]
            visits = merged(list(parts.values()))
            found += stretches(
                tape, tuple(parts), visits.part(visits.times <= min(ends, default=np.inf))
            )
    candidate = _candidate(found)
    spans = [[visits.times[[0, -1]] for t, visits in seen[c] if t is tapes[0]] for c in acting]
    take_turns = all(spans) and max(s[0][0] for s in spans) < min(s[-1][1] for s in spans)
    return [candidate] if take_turns else []


def _other_branches(
    tape: Tape, parts: dict[Context, Visits], acting: list[Context]
) -> list[Context]:
    """The contexts in the same loops that score other rows, as `elif y == -1 and ...` does."""
    present = [context for context in acting if context in parts]
    scored = {row.tobytes() for context in present for row in parts[context].rows}
    return [
        context
        for context, visits in parts.items()
        if any(tape.nests[context] == tape.nests[other] for other in present)
        if scored.isdisjoint(row.tobytes() for row in visits.rows)
    ]


def _alike(seen: dict[Context, list[tuple[Tape, Visits]]], tape: Tape) -> dict[Context, Visits]:
    """The visits that one run made a row at a time, with its greatest number of weights."""
    parts = {c: v for c, pairs in seen.items() for t, v in pairs if t is tape and v.places[0] < 0}
    width = max((visits.rows.shape[1] for visits in parts.values()), default=0)
    return {context: visits for context, visits in parts.items() if visits.rows.shape[1] == width}


def _adding(visits: Visits, by_own_row: bool) -> np.ndarray:
    """The visits after which the weights gained a multiple of that row, or of any."""
    changes = np.flatnonzero((visits.weights[1:] != visits.weights[:-1]).any(axis=1))[:100]
    steps = visits.weights[changes + 1] - visits.weights[changes]
    rows = visits.rows[changes] if by_own_row else np.unique(visits.rows[:1000], axis=0)
    fits = np.isfinite(multiples(steps, rows, 1e-4 * abs(steps).max(axis=1, initial=0)))
    return np.asarray(changes[fits.diagonal() if by_own_row else fits.any(axis=1)])


def _candidate(found: list[Stretch]) -> _Candidate:
    own = sum(len(_adding(stretch.visits, by_own_row=True)) for stretch in found)
    adding = sum(len(_adding(stretch.visits, by_own_row=False)) for stretch in found)
    changes = sum(len(stretch.visits.changes) for stretch in found)
    worked = sum(stretch.worked for stretch in found)
    is_wide = any(stretch.visits.rows.shape[1] > 1 for stretch in found)
    learning = (adding + own / 2 + worked + changes / 10) * (1 if is_wide else 0.3)
    learning *= 0.3 + min(_share_worked(found), 1)  # a count of errors may switch between weights
    visits = sum(len(stretch.visits.times) for stretch in found)
    if not learning:
        return _Candidate((0, 0, 0, visits), found, False)
    # A branch for one class may never update, and is still a part of the training.
    rows = len({row.tobytes() for row in found[0].visits.rows})
    return _Candidate((learning, rows, -len(found[0].contexts), visits), found, own > 0)


def _share_worked(found: list[Stretch]) -> float:
    moves = sum(np.diff(s.visits.weights, axis=0).any(axis=1).sum() for s in found)
    return float(sum(stretch.worked for stretch in found) / max(moves, 1))


def _overlap(stretch: Stretch, others: list[Stretch]) -> bool:
    first, last = stretch.visits.times[[0, -1]]
    return any(
        other.tape is stretch.tape
        and other.visits.times[0] <= last
        and first <= other.visits.times[-1]
        for other in others
    )
