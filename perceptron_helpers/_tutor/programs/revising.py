"""Revise the outcome of watching a program, in the light of what its text shows."""

import ast
from dataclasses import replace

from ..wording import facts
from . import hazards
from .endings import Doubt
from .judging import Finding
from .misplaced import misplaced
from .outcome import VAGUE_SLIPS, Outcome
from .places import row_count
from .pockets import pocket_doubt
from .result import ProgramCheck, told
from .running import Execution
from .source import Pasted


def revised(outcome: Outcome, source: Pasted) -> Outcome:
    return _with_misplaced_line(_with_hazards(_with_excuses(outcome, source), source), source)


def misplaced_line(source: Pasted, runs: list[Execution]) -> ProgramCheck | None:
    """The verdict on a program that was not seen to train, if it has a line in the wrong loop."""
    loops = [loop for run in runs for nest in run.tape.nests.values() for loop in nest]
    if (doubt := misplaced(source, loops, (ast.Return,))) is None or doubt.line is None:
        return None
    code = facts({f"line {doubt.line}": source.line(doubt.line)})
    return told("wrong", doubt.cause, [doubt.text, code], doubt.line)


def _with_misplaced_line(outcome: Outcome, source: Pasted) -> Outcome:
    """A line in the wrong loop is the cause, whichever slip the few updates may look like."""
    finding, is_wrong = outcome.finding, outcome.finding.verdict == "wrong"
    is_brief = all(t.is_by_row and len(t.rows) <= row_count(t) for t in finding.found)
    loops = finding.found[0].loops[:2] if is_brief and not is_wrong else []
    doubt = misplaced(source, loops, (ast.Return, ast.Break))
    if doubt is None:
        return outcome
    return _overruled(outcome, doubt._replace(fault=finding.fault if is_wrong else None))


def _overruled(outcome: Outcome, doubt: Doubt) -> Outcome:
    return outcome._replace(finding=replace(outcome.finding, **doubt._asdict()))


def _with_excuses(outcome: Outcome, source: Pasted) -> Outcome:
    """An outcome, in doubt if what it blames may be meant, or may come of a guess of ours."""
    finding = outcome.finding
    if finding.verdict != "wrong":
        return outcome
    if outcome.runs[0].tape.guesses and finding.cause in VAGUE_SLIPS:
        return outcome.doubted(f"Our threshold may not suit it. {finding.text}")
    if finding.cause in VAGUE_SLIPS and any(run.tape.rounds_scores for run in outcome.runs):
        return outcome.doubted(f"It rounds its score, which may be the cause. {finding.text}")
    if _may_be_meant(finding, source):
        return outcome.doubted(f"This may be as you meant it. {finding.text}")
    return outcome


def _may_be_meant(finding: Finding, source: Pasted) -> bool:
    match finding.cause:
        case None:
            return hazards.rounds_weights(source)
        case "stopped-early":
            return hazards.has_tolerance(source)
        case "does-not-stop":
            is_ours = not finding.found[0].tape.has_own_rows
            may_want_more = is_ours and hazards.counts_to_a_size(source, finding.line)
            return may_want_more or hazards.is_animation(source, finding.line)
        case "no-bias":
            return hazards.has_dormant_step(source, finding.found[0])
    return False


def _with_hazards(outcome: Outcome, source: Pasted) -> Outcome:
    if outcome.finding.verdict != "right":
        return outcome
    if doubt := pocket_doubt(outcome.finding.found, source):
        return _overruled(outcome, doubt)
    if counter := hazards.idle_counter(source):
        return outcome.doubted(
            f"Its updates are right, but {counter.id} never changes, so the limit on line "
            f"{counter.lineno} cannot end the loop. Add 1 to it in each pass."
        )
    text = (
        "Its updates are right, but it also keeps votes, and the check cannot judge those. Check "
        "the plain perceptron without them."
    )
    return outcome.doubted(text) if hazards.has_votes(source) else outcome
