"""Look for a way to make a program train, and judge it on the first that works."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from ..working.conventions import Conventions
from . import trials
from .afterwards import followed_up
from .calling import Trainer
from .endings import is_one_pass
from .judging import judge
from .labelling import matched_pairs
from .outcome import LABEL_SLIPS, Outcome, against_probes, clearer, combined
from .places import is_square
from .probes import FORMS, GATE_ROWS, PROBES, Form, Offer
from .reading import learners
from .running import Allowance, Execution
from .stopping import stops_by_itself
from .trials import Way

SCREENING = 2  # probes on which a form and its labels are chosen
MANY_ROWS, MANY_FEATURES = range(7, 501), range(6, 1025)  # numbers in a program that may be sizes
ENDINGS = 22  # runs in all, for a program that decides for itself when to stop
FEW_UPDATES = 8
HUNT_STEPS = 55_000  # that some ways may take, so that the next ones get their turn
MAX_DOUBTS = 4  # forms in which a program is seen to train unclearly, before it is left at that


@dataclass
class Hunt:
    task: Conventions | None
    label_pairs: list[tuple[Any, Any]]
    numbers: list[int] = field(default_factory=list)  # that are written in the program
    allowance: Allowance = field(default_factory=Allowance)
    runs: dict[tuple[Way, Offer], Execution] = field(default_factory=dict)

    def by_calling(self, trainers: list[Trainer], home: Execution | None) -> Outcome | None:
        """Judge functions, which a run has defined or else were passed as they are."""
        ways = [trials.by_calling(trainer, self.allowance, home, "once") for trainer in trainers]
        outcome = self.in_any_form(ways)
        if outcome and outcome.trainer and outcome.offer and is_one_pass(outcome.finding.found):
            if outcome.finding.verdict == "wrong" and outcome.finding.cause == "stopped-early":
                return outcome  # it has a loop for its passes, and leaves it
            again = trials.by_calling(outcome.trainer, self.allowance, home, "again")
            repeated = self.on_probes(again, outcome.offer, PROBES)
            goes_on = repeated and len(repeated.finding.found) <= len(repeated.runs)
            return repeated if goes_on else outcome
        if outcome and (outcome.is_exact or outcome.finding.found[0].labelling.is_read):
            return outcome
        takers = [trainer for trainer in trainers if "labels" in trainer.wanted.values()]
        recast = [other for trainer in trainers for other in trainer.recastings()]
        for how, suited in ("by row", takers), ("again", takers), ("once", recast):
            ways = [trials.by_calling(trainer, self.allowance, home, how) for trainer in suited]
            driven = self.in_any_form(ways)
            if not (driven and any(len(training.updates) for training in driven.finding.found)):
                continue  # it only scores rows
            if driven.is_exact:
                return self._with_its_callers(driven)
            if outcome := clearer(outcome, driven):
                break
        return outcome

    def _with_its_callers(self, step: Outcome) -> Outcome:
        """A sound step's outcome, in doubt if a loop that calls it ran and did not learn."""
        if step.trainer is None or step.finding.verdict != "right":
            return step
        name = step.trainer.name.rpartition(".")[2]
        for (way, _), run in self.runs.items():
            has_run = not (run.failure or run.wanted) and any(run.tape.nests.values())
            if has_run and way.trainer and way.trainer.takes_labels and name in way.trainer.calls:
                text = f"{name} follows the rule, but {way.trainer.name} did not learn with it."
                return step.doubted(text)
        return step

    def judged(self, runs: list[Execution]) -> Outcome | None:
        parts = learners([run.tape for run in runs])
        findings = [judge(found, self.task) for found in parts]
        if not findings or findings[0] is None:
            return None
        finding = followed_up(findings[0], runs, self.allowance) if len(parts) == 1 else findings[0]
        return combined([Outcome(each, runs) for each in [finding, *findings[1:]] if each])

    def in_any_form(self, ways: list[Way], usual: list[Form] = FORMS) -> Outcome | None:
        """The outcome in the first form of table that the program plainly takes."""
        vague, doubts = None, Counter[Way]()
        reserve = self.allowance.steps - HUNT_STEPS
        for form in [*usual, *self._sized_forms()]:
            exact, broken = [], []
            for way in [way for way in ways if self._may_suit(form, way)]:
                outcome = self._at_its_length(self._screened(way, form))
                if by_columns := self.over_columns(outcome):
                    return by_columns
                vague = clearer(vague, outcome)
                exact += [self.in_full(outcome)] if outcome and outcome.is_exact else []
                broken += [outcome] if outcome and _is_broken(outcome) else []
                doubts[way] += _doubt_of(way, form, self.first_run(way, form), outcome)
            if sure := [outcome for outcome in exact if outcome and outcome.is_exact]:
                return self._widened(combined(sure + broken))
            ways = [way for way in ways if self._might_train(way) and doubts[way] < MAX_DOUBTS]
            if vague and vague.finding.found[0].labelling.is_read and vague.way not in ways:
                break  # the part that trains has been found, and no form makes it clearer
            if self.allowance.is_spent or self.allowance.steps < reserve:
                if vague and vague.took_its_table and not self.allowance.is_spent:
                    break
                return vague and vague.doubted(f"Our table may not suit it. {vague.finding.text}")
        full = vague and self.in_full(vague)
        return full and self._whatever_the_labels(full)

    def _whatever_the_labels(self, outcome: Outcome) -> Outcome:
        """A program that fails on labels of our choosing must also fail on those that suit it."""
        assert outcome.way and outcome.offer
        others = {*self.label_pairs} - {outcome.offer.labels}
        predicted = others & {*matched_pairs(outcome.runs[0].tape)}
        cause = outcome.finding.cause
        if outcome.has_own_labels or not (cause in LABEL_SLIPS or (predicted and not cause)):
            return outcome
        suited = outcome
        for labels in self.label_pairs[:2] if cause else predicted:
            other = self.in_full(outcome._replace(offer=outcome.offer._replace(labels=labels)))
            if other is None or other.finding.verdict != "wrong":
                return outcome.doubted(f"Our labels may not suit it. {outcome.finding.text}")
            suited = other if labels in predicted else suited
        return suited

    def _sized_forms(self) -> list[Form]:
        """The plainest forms at each size that the program has written in."""
        lengths = sorted([n for n in self.numbers if n in MANY_ROWS][:4])
        widths = [n - k for n in self.numbers if n in MANY_FEATURES for k in (0, 1)]
        widths = sorted(set(widths))[:6]
        plain = [FORMS[0], Form(data="table"), Form(data="label first")]
        sizes = [*product([2, 4, 3], lengths), *product(widths, [0, *lengths])]
        return [f._replace(features=w, length=n) for (w, n), f in product(sizes, plain)]

    def _may_suit(self, form: Form, way: Way) -> bool:
        """A size that a program has written in is tried only if its errors call for that."""
        if form.features == 1:
            decisions = self.first_run(way).tape.decisions.values()
            return bool(decisions) and max(decisions, key=len)[0].total.width == 1
        if not form.is_sized or not form.matters_to(way.roles):
            return form.matters_to(way.roles)
        tried = [
            run for (w, offer), run in self.runs.items() if w is way and not offer.form.is_sized
        ]
        failures = [run.failure for run in tried if run.failure]
        overruns = any(failure.is_overrun for failure in failures)
        if form.features in MANY_FEATURES:
            sizes = {size for failure in failures for size in failure.sizes}
            is_named = any(abs(form.features - size) < 2 for size in sizes)
            return (is_named or overruns) and not any(map(_has_trained, tried))
        return overruns or way.trainer is None or any(failure.sizes for failure in failures)

    def _might_train(self, way: Way) -> bool:
        """False for a script that took no table, or a function that no other form could help."""
        first = self.first_run(way)
        if way.trainer is None:
            return not first.tape.has_own_rows
        may_be_form = first.failure and type(first.failure.raised) is not NameError
        return bool(may_be_form or first.tape.decisions)

    def first_run(self, way: Way, form: Form = FORMS[0]) -> Execution:
        labels = min(self.label_pairs, key=lambda pair: isinstance(pair[0], str))
        return self._run(way, self.offer(form, labels))

    def offer(self, form: Form, labels: tuple[Any, Any]) -> Offer:
        rate = float(self.task.rate) if self.task else 1.0
        return Offer(0, form, labels, rate, is_stated=len(self.label_pairs) == 1)

    def _run(self, way: Way, offer: Offer) -> Execution:
        if (way, offer) not in self.runs:
            is_long = SCREENING <= offer.number < SCREENING + trials.LONG_RUNS
            self.runs[way, offer] = run = way.run(offer, is_long)
            run.tape.given = None if run.tape.has_own_rows else offer.table
        return self.runs[way, offer]

    def _screened(self, way: Way, form: Form) -> Outcome | None:
        """The outcome on the first few probes, with the labels that suit the program."""
        best, pairs = None, list(self.label_pairs)
        for labels in pairs:  # which grows
            best = clearer(best, self.on_probes(way, self.offer(form, labels), SCREENING))
            if best and best.is_exact:
                break
            if best and labels == pairs[-1] and len(self.label_pairs) == len(pairs) > 1:
                predicted = matched_pairs(best.runs[0].tape)
                pairs += [pair for pair in predicted if pair not in pairs][:2]
        return best

    def _at_its_length(self, outcome: Outcome | None) -> Outcome | None:
        """An outcome on tables of four rows, if a program that is meant for gates reads no more."""
        if not (outcome and outcome.way and outcome.offer and outcome.finding.cause == "few-rows"):
            return outcome
        if len(outcome.finding.found[0].table.X) != GATE_ROWS:
            return outcome
        offer = outcome.offer._replace(form=outcome.offer.form._replace(length=GATE_ROWS))
        return clearer(outcome, self.on_probes(outcome.way, offer, SCREENING))

    def over_columns(self, outcome: Outcome | None) -> Outcome | None:
        """A verdict of "wrong", if one more feature makes a function visit one more row."""
        if not (outcome and outcome.way and outcome.offer and _visits_columns(outcome)):
            return None
        wider = self._one_wider(outcome.way, outcome.offer)
        if not (outcome.trainer and wider and _visits_columns(wider)):
            return None
        text = f"{outcome.finding.text} Its loop counts the columns, and not the rows."
        finding = replace(outcome.finding, verdict="wrong", cause="skipped-row", text=text)
        return outcome._replace(finding=finding)

    def in_full(self, outcome: Outcome) -> Outcome | None:
        assert outcome.way and outcome.offer
        if max(outcome.offer.form.length, outcome.offer.form.features) >= 20:
            return self.on_probes(outcome.way, outcome.offer, 3)
        full = self.on_probes(outcome.way, outcome.offer, PROBES)
        if full and needs_more_endings(full):
            return self.on_probes(outcome.way, outcome.offer, ENDINGS) or full
        return full

    def on_probes(self, way: Way, offer: Offer, count: int) -> Outcome | None:
        """The outcome of one offer. It is given up at once if the first run shows no training."""
        runs: list[Execution] = []
        for number in range(count):
            if self.allowance.is_spent:
                return None
            runs.append(self._run(way, offer._replace(number=number)))
            if not any(len(decisions) > 2 for decisions in runs[0].tape.decisions.values()):
                return None
        outcome = self.judged(runs)
        if outcome is None or len(outcome.finding.found[0].table.X) < 3:
            return None  # it took the columns for rows
        if outcome.broke_off and not (outcome.finding.verdict == "wrong" and outcome.finding.cause):
            return None
        return against_probes(outcome._replace(way=way, offer=offer), way, offer)

    def _widened(self, outcome: Outcome) -> Outcome:
        """A function's outcome, in doubt if it takes one more feature and then breaks the rule."""
        way, offer = outcome.way, outcome.offer
        if outcome.finding.verdict != "right" or not (way and way.trainer and offer):
            return outcome
        if way.roles & {"weights", "width"}:  # their number is then the caller's business
            return outcome
        wider = self._one_wider(way, offer)
        if wider is None or wider.finding.manner or wider.runs[0].failure:
            return outcome
        # A label that is looked for in a fixed column is lost in the wider table.
        if wider.finding.found[0].labelling.is_read and not wider.runs[0].tape.has_own_rows:
            features = offer.form.features + 1
            return wider.doubted(f"It follows the rule, but not with {features} features.")
        return outcome

    def _one_wider(self, way: Way, offer: Offer) -> Outcome | None:
        """The outcome on the first few probes, with one more feature."""
        form = offer.form._replace(features=offer.form.features + 1)
        return self.on_probes(way, offer._replace(form=form), SCREENING)


def _visits_columns(outcome: Outcome) -> bool:
    return outcome.finding.cause == "few-rows" and is_square(outcome.finding.found[0])


def _is_broken(outcome: Outcome) -> bool:
    """Whether a function plainly trains, and breaks the rule in a way that has no name."""
    finding = outcome.finding
    updates = sum(len(training.updates) for training in finding.found)
    return finding.cause is None and not finding.manner and updates >= FEW_UPDATES


def needs_more_endings(outcome: Outcome) -> bool:
    """Whether no fault has been found in a program whose test for stopping may have one."""
    finding = outcome.finding
    is_open = finding.verdict == "right" or finding.cause in ("stopped-early", "few-updates")
    return is_open and finding.verdict != "wrong" and stops_by_itself(finding.found)


def _doubt_of(way: Way, form: Form, first: Execution, outcome: Outcome | None) -> int:
    """How much one form counts towards giving a way up."""
    is_file = "table" in way.roles  # whose few layouts are all worth a try
    lacks_labels = way.roles & {"data", "labels"} == {"data"} and form.data == "rows"
    is_excused = not form.is_sized and (is_file or (lacks_labels and not outcome))
    if is_excused or not _has_trained(first):
        return 0
    return 1 if outcome else 2


def _has_trained(run: Execution) -> bool:
    has_scored = any(len(each) > 8 for each in run.tape.decisions.values())
    return run.stopped or (has_scored and not run.broke_off)
