"""Whether the weights that a program keeps as its best so far are a copy."""

import ast

import numpy as np

from .endings import Doubt
from .instrument import fills_pocket
from .probes import role_of
from .source import Pasted
from .syntax import last_name
from .tape import Pocket
from .training import Training
from .values import holds, vectors_in

MAX_POCKETS = 3  # that are looked into, in one run


def pocket_doubt(found: list[Training], source: Pasted) -> Doubt | None:
    for training in found:
        for pocket in training.tape.pockets[:MAX_POCKETS]:
            if _has_changed(pocket, training):
                text = (
                    "Its updates are right, but the pocket is only a second name for the weights, "
                    "so it changes with them. Keep a copy."
                )
                return Doubt("wrong", None, text, line=pocket.line)
    filled = {pocket.line for training in found for pocket in training.tape.pockets}
    if unseen := _at_risk(source) - filled:
        text = (
            "Its updates are right, but the pocket may be the very array that the next pass "
            "changes. Keep a copy."
        )
        return Doubt("unsure", None, text, line=min(unseen))
    return None


def _has_changed(pocket: Pocket, training: Training) -> bool:
    """Whether a pocket was given some of a training's weights, and holds them no longer."""
    size, states = training.states.shape[1], np.unique(training.states[:, :-1], axis=0)
    then, now = (vectors_in(each, size, with_counts=True) for each in (pocket.then, pocket.kept))
    given = [weights for weights in states if holds(then, weights)]
    return bool(now and given) and not any(holds(now, weights) for weights in given)


def _at_risk(source: Pasted) -> set[int]:
    """The lines at which a pocket takes weights that something adds to in place."""
    changed = {last_name(node.target) for node in source.nodes if isinstance(node, ast.AugAssign)}
    weights = {name for name in changed if role_of(name) == "weights"}
    tests = [node for node in source.nodes if isinstance(node, ast.If)]
    fillings = (line for test in tests for line in filter(fills_pocket, test.body))
    return {line.lineno for line in fillings if last_name(line.value) in weights}
