"""Judge a whole script: on its own rows and more like them, or else on what it is given."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from . import trials
from .calling import trainers_among
from .limits import LARGE_TABLE
from .outcome import Outcome, clearer
from .places import is_square, row_count
from .probes import FILE_FORMS, FORMS, Form
from .reading import has_learnt, learners
from .running import Execution
from .search import ENDINGS, FEW_UPDATES, SCREENING, Hunt, needs_more_endings
from .source import Pasted
from .training import Training

OTHER_ROWS = 4  # tables that are written over a script's own


def as_written(hunt: Hunt, source: Pasted, own: Execution) -> Outcome | None:
    """Judge a script on its own data, and on more like it."""
    parts = learners([own.tape])
    if not parts:
        return None
    runs = [own, *trials.reruns(source, own, parts[0][0].table, hunt.allowance)]
    outcome = _judged_as_own(hunt, runs)
    if outcome and outcome.finding.verdict == "wrong":
        return outcome
    found = outcome.finding.found if outcome else parts[0]
    wider = _on_other_rows(hunt, source, runs, found)
    # A sound program for inputs of 0 and 1 need not follow the rule on other numbers.
    is_excused = outcome and outcome.finding.manner and {*found[0].table.X.flat} <= {0, 1}
    if wider and is_excused and not (wider.finding.manner or wider.finding.cause):
        wider = None
    outcome = wider or outcome
    if outcome is None:
        return None
    is_unread = outcome.finding.verdict == "unsure" and not found[0].labelling.is_read
    if outcome.finding.cause == "few-updates" or (outcome.finding.manner and is_unread):
        return _called_instead(hunt, own, row_count(found[0])) or outcome
    is_large = row_count(found[0]) >= LARGE_TABLE and needs_more_endings(outcome)
    needs_more = own.tape.has_shuffled or is_large or not wider or is_square(found[0])
    called = _as_a_function(hunt, outcome, own) if outcome.finding.manner and needs_more else None
    return called or outcome


def _called_instead(hunt: Hunt, own: Execution, rows: int) -> Outcome | None:
    """The outcome of calling a script's functions, when its own rows showed too little."""
    called = hunt.by_calling(trainers_among(own.names.values()), own)
    if not (called and called.offer and called.is_exact and called.finding.manner):
        return None
    if 0 < (taken := called.offer.form.length) < rows:
        return called.doubted(f"Its updates are right, but it takes {taken} of your {rows} rows.")
    return called


def _judged_as_own(hunt: Hunt, runs: list[Execution]) -> Outcome | None:
    """The outcome of some runs, but for any in which our rewriting has spoilt the labels."""
    outcome = hunt.judged(runs)
    found = outcome.finding.found if outcome else []
    own = [training for training in found if training.tape is runs[0].tape]
    labels = {label for training in own for label in training.table.labels}
    spoilt = {t.tape for t in found if own and not labels >= {*t.table.labels}}
    if own and not any(training.labelling.conflicts for training in own):
        spoilt |= {t.tape for t in found if t.labelling.conflicts and not t.tape.has_shuffled}
    return hunt.judged([run for run in runs if run.tape not in spoilt]) if spoilt else outcome


def _on_other_rows(
    hunt: Hunt, source: Pasted, runs: list[Execution], found: list[Training]
) -> Outcome | None:
    """A script's outcome with runs on other rows added, if it can take other rows."""
    more = partial(trials.on_other_rows, source, runs, found, hunt.allowance)
    added = more(range(OTHER_ROWS))
    wider = _judged_as_own(hunt, runs + added) if added else None
    if wider and needs_more_endings(wider):
        wider = _judged_as_own(hunt, runs + added + more(range(len(runs + added), ENDINGS)))
    trained = {t.tape for t in wider.finding.found if len(t.updates)} if wider else set()
    if wider is None or trained <= {run.tape for run in runs}:
        return None
    # Its labels may be worked out from its rows, as by `x1 or x2`, and then be misread.
    before, after = found[0].table, wider.finding.found[0].table
    is_same = before.labels == after.labels and np.array_equal(before.signs, after.signs)
    was_read = found[0].labelling.is_read and wider.finding.found[0].tape is found[0].tape
    return wider if is_same or not was_read else None


def _as_a_function(hunt: Hunt, outcome: Outcome, own: Execution) -> Outcome | None:
    """What the probes add to a script's outcome, given to the function that it trains with."""
    first = outcome.finding.found[0]
    functions = [loop.function for loop in first.loops]
    trainers = [t for t in trainers_among(own.names.values()) if t.name in functions]
    if not (trainers and trainers[-1].takes_labels):
        return None
    way = trials.by_calling(trainers[-1], hunt.allowance, own, "once")
    labels = hunt.label_pairs[0] if len(hunt.label_pairs) == 1 else first.table.labels
    if is_square(first):
        narrow = hunt.on_probes(way, hunt.offer(Form(features=3), labels), SCREENING)
        if by_columns := hunt.over_columns(narrow):
            return by_columns
    screened = hunt.on_probes(way, hunt.offer(FORMS[0], labels), SCREENING)
    called = screened and hunt.in_full(screened)
    if called is None or called.finding.verdict != "wrong" or called.runs[0].failure:
        return None
    if called.finding.manner:
        return called
    # It may be meant only for tables like its own, if those were enough to show the rule.
    is_thin = sum(len(training.updates) for training in outcome.finding.found) < FEW_UPDATES
    return called.doubted(f"Our table may not suit it. {called.finding.text}") if is_thin else None


def without_its_data(hunt: Hunt, source: Pasted, own: Execution) -> Outcome | None:
    """Judge a script that did not train: give it what it lacked, or call its functions."""
    vague = None
    for outcome in filter(None, _supplied(hunt, source, own)):
        if outcome.finding.verdict == "right" and has_learnt(own.tape):
            text = "It follows the rule on our tables, but what it did on its own is unclear."
            return outcome.doubted(text)
        made_labels = outcome.has_own_labels and len(hunt.label_pairs) > 1
        if outcome.is_exact or (outcome.finding.verdict == "wrong" and made_labels):
            return outcome
        vague = clearer(vague, outcome)
    if vague and own.tape.overflowed:  # its own arguments went unseen, and ours are a guess
        return vague.doubted(f"Our arguments may not suit it. {vague.finding.text}")
    return vague


def _supplied(hunt: Hunt, source: Pasted, own: Execution) -> Iterator[Outcome | None]:
    if own.wanted or own.wants_files:
        yield hunt.in_any_form([trials.from_file(source, hunt.allowance)], FILE_FORMS)
    if own.missing or own.wanted:
        yield hunt.in_any_form(trials.by_filling(source, hunt.allowance))
    yield hunt.by_calling(trainers_among(own.names.values()), own)
