"""A finding with the runs behind it, and which of several such is to be believed."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .calling import Trainer
from .judging import Finding
from .labelling import has_label_column
from .probes import GATE_ROWS, TANGLED, Offer
from .running import Execution
from .tape import MATCHED
from .training import Training
from .trials import Way
from .variants import ROWS_CHANGE

LABEL_SLIPS = ("labels-0-1", "predicts-0-1")
BIAS_SLIPS = ("bias-not-in-score", "missing-brackets", "bias-per-feature")
VAGUE_SLIPS = (None, "always-updates", "no-threshold", "tie-ignore", "untouched", *LABEL_SLIPS)


class Outcome(NamedTuple):
    """A finding, with the runs that led to it."""

    finding: Finding
    runs: list[Execution]
    way: Way | None = None  # None for a script on its own data
    offer: Offer | None = None

    @property
    def trainer(self) -> Trainer | None:
        return self.way.trainer if self.way else None

    @property
    def has_own_labels(self) -> bool:
        """Whether its labels are the program's or the task's, and not a guess of ours."""
        seen = self.finding.found[0].table.labels
        return self.offer is None or self.offer.is_stated or {*self.offer.labels} != {*seen}

    @property
    def took_its_table(self) -> bool:
        """Whether it scored all of a probe's rows, as they were given, and each with its label."""
        first = self.finding.found[0]
        table, given = first.table, first.tape.given
        if given is None or not first.labelling.is_read or table.X.shape != given.X.shape:
            return False
        return abs(given.signs_of(table.X) @ table.signs) == len(given.X)

    @property
    def is_wide(self) -> bool:
        """Whether it scores several features, or the only one that it was given."""
        is_single = self.offer is not None and self.offer.form.features == 1
        return is_single or self.finding.found[0].table.X.shape[1] > 1

    @property
    def is_exact(self) -> bool:
        """Whether one rule, sound or slipped, accounts for every visit, with labels as it wants."""
        finding, first = self.finding, self.finding.found[0]
        if finding.manner:
            is_thin = finding.cause in ("few-updates", "few-rows", *LABEL_SLIPS) or not self.is_wide
            # With one class, either the rows are signed or our labels have all been made alike.
            is_signed = not any(name.endswith(MATCHED) for name in first.tape.operands)
            has_classes = is_signed or _moves_both_ways(first)
            is_even = finding.manner.size is not None and not first.stretch.decisions[0].is_smooth
            return (first.labelling.is_read or (is_even and has_classes)) and not is_thin
        if finding.cause in BIAS_SLIPS and not (
            self.has_own_labels or any(map(_rests, finding.found))
        ):
            return False
        return finding.cause not in VAGUE_SLIPS or (
            finding.cause in LABEL_SLIPS and self.has_own_labels
        )

    @property
    def broke_off(self) -> bool:
        """Whether an error of the program's ended its training."""
        loops = self.finding.found[0].loops
        failures = [run.failure for run in self.runs if run.failure]
        broken = [failure for failure in failures if not loops or loops[-1] in failure.loops]
        return self.runs[0].failure in broken or len(broken) > len(self.runs) / 2

    def doubted(self, text: str) -> "Outcome":
        return self._replace(finding=replace(self.finding, verdict="unsure", text=text))


def clearer(one: Outcome | None, other: Outcome | None) -> Outcome | None:
    """The outcome whose table suits the program better; the first, if they are alike."""
    return max(filter(None, [one, other]), key=_clarity, default=None)


def _clarity(outcome: Outcome) -> tuple[bool, ...]:
    finding, found = outcome.finding, outcome.finding.found
    takes_labels = finding.cause not in LABEL_SLIPS and all(map(_moves_both_ways, found[:2]))
    is_right = finding.verdict == "right" and outcome.is_wide
    return outcome.is_exact, found[0].labelling.is_read, is_right, takes_labels, outcome.is_wide


def _rests(training: Training) -> bool:
    """Whether rows of both classes are sometimes taken for right, so that the labels suit it."""
    return len({*training.table.signs[np.delete(training.rows[:-1], training.updates)]}) == 2


def _moves_both_ways(training: Training) -> bool:
    return len({*training.table.signs[training.rows[training.updates]]}) == 2


def combined(outcomes: list[Outcome]) -> Outcome:
    """One outcome for several parts of a program that each train."""
    right = [outcome for outcome in outcomes if outcome.finding.verdict == "right"]
    wrong = [outcome for outcome in outcomes if outcome.finding.verdict == "wrong"]
    if right and all(outcome.finding.cause in ("no-threshold", "summed-pass") for outcome in wrong):
        return right[0]  # the others are other algorithms, which it is compared with
    if right and wrong and not (wrong[0].finding.cause and len({o.way for o in outcomes}) == 1):
        name = right[0].trainer.name if right[0].trainer else "One of its trainings"
        text = f"{name} follows the rule, but this does not. Check one at a time."
        return wrong[0].doubted(f"{text} {wrong[0].finding.text}")
    return (wrong or right or outcomes)[0]


def against_probes(outcome: Outcome, way: Way, offer: Offer) -> Outcome:
    """An outcome on probes, corrected by what we know of the tables that it was given."""
    finding = outcome.finding
    if finding.manner is None or outcome.runs[0].tape.has_own_rows:
        return outcome
    if way.trainer and _parts_labels(finding.found):
        text = "It shuffles the rows and not their labels, so it learns the wrong classes."
        return outcome._replace(finding=replace(finding, verdict="wrong", text=text))
    scores_labels = all(has_label_column(t.table.X, t.table.signs) for t in finding.found)
    if finding.verdict == "right" and scores_labels:
        text = "Its updates are right, but one of the features that it scores is the label itself."
        return outcome._replace(finding=replace(finding, cause="few-rows")).doubted(text)
    scored = np.count_nonzero(np.ptp(finding.found[0].table.X, axis=0))
    if finding.verdict == "right" and offer.form.ones and scored < offer.form.features:
        text = "Its updates are right, but it does not score every feature."
        return outcome._replace(finding=replace(finding, cause="few-rows")).doubted(text)
    has_more_rows = any(
        t.tape.given and len(t.table.X) > len(t.tape.given.X) for t in finding.found
    )
    if way.trainer and finding.verdict == "right" and has_more_rows:
        return outcome.doubted(ROWS_CHANGE)
    if finding.verdict == "right" and offer.form.length > GATE_ROWS:
        return outcome.doubted(
            f"Its updates are right, but it needs a table of {offer.form.length} rows, and may "
            "skip some of any other. Take the number from the table, with len."
        )
    if finding.cause == "no-bias" and way.trainer and way.trainer.has_switch:
        return outcome._replace(finding=replace(finding, verdict="right", cause=None))
    # A loop that counts its updates, as the pocket's does, is for rows that no line separates.
    is_endless = finding.cause == "does-not-stop"
    if is_endless and not way.run(offer._replace(number=TANGLED), True).meter.endless:
        return outcome._replace(finding=replace(finding, verdict="right", cause=None))
    return outcome


def _parts_labels(found: list[Training]) -> bool:
    """Whether the probes' rows are mostly trained on with one another's labels."""
    parted = []
    for training in found:
        table, given = training.table, training.tape.given or training.table
        agreeing = {*given.signs_of(table.X) * table.signs}
        parted.append(agreeing == {-1, 1} and training.tape.has_shuffled)
    return found[0].labelling.is_read and sum(parted) > len(parted) / 2
