"""What a program's text shows that watching its updates cannot."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from .bias import addends
from .instrument import fills_pocket
from .probes import PROBE_ROWS, role_of
from .source import Pasted, names_set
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
    returning = [each for each in around if _has(each, (ast.Return,))]
    return not all(_ends_in(each.body, (ast.Return,)) for each in returning)


def idle_counter(source: Pasted) -> ast.Name | None:
    """A count of passes that a `while` tests against a limit, and that nothing ever raises."""
    names = [node for node in source.nodes if isinstance(node, ast.Name)]
    stored = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
    whiles = [loop for loop in _loops(source) if isinstance(loop, ast.While)]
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


def single_turn(source: Pasted, lines: set[int]) -> int | None:
    """The line of a loop, of those at these lines, that is always left in its first turn."""
    for loop in _loops(source):
        is_left = _ends_in(loop.body, (ast.Return, ast.Break)) and not _has(loop, (ast.Continue,))
        if is_left and loop.lineno in lines:
            return loop.lineno
    return None


def late_update(source: Pasted) -> int | None:
    """The line of a step that uses the row of a loop which has by then run to its end."""
    functions = [node for node in source.nodes if isinstance(node, ast.FunctionDef)]
    for body in (outer.body for outer in (*_loops(source), *functions)):
        for place, inner in enumerate(body):
            if not isinstance(inner, ast.For) or _has(inner, (ast.Break, ast.Return)):
                continue
            after = body[place + 1 :]
            stale = _of_one_turn(inner).difference(*map(names_set, after))
            stepped = {name for name, _ in _steps([inner])}
            for name, step in _steps(after):
                is_learnt = role_of(name) in ("weights", "number") and name not in stepped
                if is_learnt and stale & _names(step):
                    return step.lineno
    return None


def _of_one_turn(loop: ast.For) -> set[str]:
    """The names of a loop's item, and of what it looks up with that, as in `row = X[i]`."""
    own = _names(loop.target)
    assignments = [line for line in loop.body if isinstance(line, ast.Assign)]
    lookups = [a for a in assignments if own & _names(a.value) and not _has(a.value, (ast.BinOp,))]
    return own | {a.targets[0].id for a in lookups if isinstance(a.targets[0], ast.Name)}


def unrun_pocket(source: Pasted, run: set[int]) -> int | None:
    """A line, not among those run, at which a pocket takes weights that something adds to."""
    changed = {_last_name(node.target) for node in source.nodes if isinstance(node, ast.AugAssign)}
    tests = [node for node in source.nodes if isinstance(node, ast.If)]
    for line in (line for test in tests for line in test.body if fills_pocket(line)):
        kept = _last_name(line.value)
        if line.lineno not in run and kept in changed and role_of(kept) == "weights":
            return line.lineno
    return None


def _steps(statements: list[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    """For each `w += step` or `w = w + step`, the last name in w and the step."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.AugAssign(target, ast.Add() | ast.Sub(), step):
                yield _last_name(target), step
            case ast.Assign([target], ast.BinOp(old, ast.Add() | ast.Sub(), step)):
                if ast.unparse(old) == ast.unparse(target):
                    yield _last_name(target), step


def _last_name(target: ast.expr) -> str:
    """As `w` is in `self.w[1:]`."""
    return ast.unparse(target).partition("[")[0].rpartition(".")[2]


def _has(node: ast.AST, kinds: tuple[type, ...]) -> bool:
    return any(isinstance(part, kinds) for part in ast.walk(node))


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _ends_in(body: list[ast.stmt], kinds: tuple[type, ...]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return _ends_in(last.body, kinds) and _ends_in(last.orelse, kinds)
    return isinstance(last, kinds)


def _loops(source: Pasted) -> list[ast.For | ast.While]:
    return [node for node in source.nodes if isinstance(node, ast.For | ast.While)]


def _in_loop_at(source: Pasted, line: int | None) -> list[ast.AST]:
    """The loop at a line, and then all that is in it."""
    return [node for loop in _loops(source) if loop.lineno == line for node in ast.walk(loop)]
