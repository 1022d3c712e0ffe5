"""What a program's text shows that watching its updates cannot."""

import ast
import re
from collections import Counter

from .bias import addends
from .probes import PROBE_ROWS
from .source import Pasted
from .syntax import ends_in, has
from .training import Training

COUNTER = re.compile("epoch|epoca|iter|count|step", re.IGNORECASE)
FRAME_CALLS = ("pause", "draw", "flip", "flush_events")
TOLERANCE = re.compile(r"(?i)(acc|err|loss|mse)\w* *[<>]=? *(0?\.([1-9]|0[5-9])|[5-9]\d\b)")


def has_votes(source: Pasted) -> bool:
    """Whether a name says that it is the voted perceptron."""
    names = (getattr(node, field, None) for node in source.nodes for field in ("id", "name"))
    return any(re.search("(?<!pi)vot(e|ing)", name or "", re.IGNORECASE) for name in names)


def has_tolerance(source: Pasted) -> bool:
    """Whether it may mean to stop with some rows wrong, as at `accuracy >= 75`."""
    return bool(TOLERANCE.search(source.text))


def rounds_weights(source: Pasted) -> bool:
    """Whether some number is rounded as it is added to, so that no step is quite the rule's."""
    assignments = (node for node in source.nodes if isinstance(node, ast.Assign))
    pairs = ((ast.unparse(node.targets[0]), ast.unparse(node.value)) for node in assignments)
    return any(re.match(rf"[\w.]*round\(+{re.escape(name)} [-+]", value) for name, value in pairs)


def is_animation(source: Pasted, line: int | None) -> bool:
    """Whether the loop at a line has no way out, and draws frames until its window is closed."""
    nodes = _in_loop_at(source, line)
    draws = any(getattr(node, "attr", "") in FRAME_CALLS for node in nodes)
    is_open = any(isinstance(getattr(node, "test", None), ast.Constant) for node in nodes[:1])
    return draws and is_open and not any(isinstance(n, ast.Break | ast.Return) for n in nodes)


def counts_to_a_size(source: Pasted, line: int | None) -> bool:
    """Whether the loop at a line tests something against what may be its table's length."""
    settings = [node for node in source.nodes if isinstance(node, ast.Assign)]
    named = {ast.unparse(node.targets[0]) for node in settings if _is_size(node.value)}
    tests = [node for node in _in_loop_at(source, line) if isinstance(node, ast.Compare)]
    sides = [side for test in tests for side in (test.left, *test.comparators)]
    return any(_is_size(side) or ast.unparse(side) in named for side in sides)


def _is_size(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int and node.value > PROBE_ROWS


def has_open_ending(source: Pasted, line: int) -> bool:
    """Whether a line is in a function that returns a value on some paths, and not at its end."""
    functions = [node for node in source.nodes if isinstance(node, ast.FunctionDef)]
    around = [each for each in functions if each.lineno <= line <= (each.end_lineno or 0)]
    returning = [each for each in around if has(each, (ast.Return,))]
    return not all(ends_in(each.body, (ast.Return,)) for each in returning)


def idle_counter(source: Pasted) -> ast.Name | None:
    """A count of passes that a `while` tests against a limit, and that nothing ever raises."""
    names = [node for node in source.nodes if isinstance(node, ast.Name)]
    stored = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
    whiles = [loop for loop in source.loops if isinstance(loop, ast.While)]
    tests = [node for loop in whiles for node in ast.walk(loop) if isinstance(node, ast.Compare)]
    for test in tests:
        count, limit = test.left, test.comparators[0]
        if isinstance(count, ast.Name) and stored[count.id] == 1 and COUNTER.search(count.id):
            is_zero = re.search(rf"(?m)^\s*{count.id} *= *[01] *(#|$)", source.text)
            if is_zero and stored[ast.unparse(limit)] < 2:
                return count
    return None


def has_dormant_step(source: Pasted, training: Training) -> bool:
    """Whether a bias that never moves has an update, under a test that was never true."""
    names = {name.partition(": ")[2] for site, _ in addends(training.stretch) for name in site[2:4]}
    ran = {working.line for working in training.tape.workings}
    tests = [node for node in source.nodes if isinstance(node, ast.If)]
    steps = [node for test in tests for node in test.body if node.lineno not in ran]
    return any(re.split(" [-+]?= ", ast.unparse(step))[0] in names for step in steps)


def _in_loop_at(source: Pasted, line: int | None) -> list[ast.AST]:
    """The loop at a line, and then all that is in it."""
    return [node for loop in source.loops if loop.lineno == line for node in ast.walk(loop)]
