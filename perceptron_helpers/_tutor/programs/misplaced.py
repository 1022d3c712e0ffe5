"""Lines that are in the wrong loop. They leave few updates to watch, so the text is read."""

import ast
import re
from collections.abc import Iterator, Sequence

from .endings import RESETS, Doubt
from .loops import CodeLoop
from .probes import role_of
from .source import Pasted, names_set
from .syntax import ends_in, has, last_name, names_in

EPOCHS = re.compile("[eé]poc", re.IGNORECASE)


def misplaced(source: Pasted, loops: list[CodeLoop], exits: tuple[type, ...]) -> Doubt | None:
    """The first such line. It may be one of these exits, in one of these loops."""
    if line := _single_turn(source, {loop.line for loop in loops}, exits):
        text = "This loop is always left in its first turn. Move its return or its break."
        return Doubt("wrong", "stopped-early", text, line=line)
    if line := _late_update(source):
        text = "The update comes after its loop, so it sees only the last turn. Indent it."
        return Doubt("wrong", "skipped-row", text, line=line)
    if line := _fresh_start(source):
        return Doubt("wrong", None, RESETS, line=line)
    return None


def _single_turn(source: Pasted, lines: set[int], exits: tuple[type, ...]) -> int | None:
    for loop in source.loops:
        if loop.lineno in lines and ends_in(loop.body, exits) and not has(loop, (ast.Continue,)):
            return loop.lineno
    return None


def _late_update(source: Pasted) -> int | None:
    """The line of a step that uses the row of a loop which has by then run to its end."""
    functions = [node for node in source.nodes if isinstance(node, ast.FunctionDef)]
    for body in (outer.body for outer in (*source.loops, *functions)):
        for place, inner in enumerate(body):
            if not isinstance(inner, ast.For) or has(inner, (ast.Break, ast.Return)):
                continue
            after = body[place + 1 :]
            stale = _of_one_turn(inner).difference(*map(names_set, after))
            stepped = dict(_steps([inner]))
            for name, step in _steps(after):
                is_mean = has(step, (ast.Div,))  # whose count may be the loop's last place
                if name not in stepped and stale & names_in(step) and not is_mean:
                    return step.lineno
    return None


def _of_one_turn(loop: ast.For) -> set[str]:
    """The names of a loop's item, and of what it looks up with that, as in `row = X[i]`."""
    own = names_in(loop.target)
    assignments = [line for line in loop.body if isinstance(line, ast.Assign)]
    lookups = [a for a in assignments if own & names_in(a.value) and not has(a.value, (ast.BinOp,))]
    return own | {a.targets[0].id for a in lookups if isinstance(a.targets[0], ast.Name)}


def _fresh_start(source: Pasted) -> int | None:
    """The line at which a loop over epochs makes its weights anew, before each pass."""
    for loop in source.loops:
        inner = [node for line in loop.body for node in ast.walk(line)]
        if not isinstance(loop, ast.For) or not _repeats(loop) or any(map(_repeats, inner)):
            continue
        for place, line in enumerate(loop.body):
            passes = [later for later in loop.body[place + 1 :] if isinstance(later, ast.For)]
            if isinstance(line, ast.Assign) and last_name(line.targets[0]) in dict(_steps(passes)):
                used = re.findall(r"\w+", ast.unparse(line.value))
                if not any(word in names_set(loop) or _is_learnt(word) for word in used):
                    return line.lineno
    return None


def _repeats(node: ast.AST) -> bool:
    """Whether something is a loop that may be the one over the passes."""
    if not isinstance(node, ast.For):
        return isinstance(node, ast.While)
    return bool(EPOCHS.search(ast.unparse(node.target) + ast.unparse(node.iter)))


def _steps(statements: Sequence[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    """For each `w += step` or `w = w + step` of weights or a bias, their name and the step."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.AugAssign(target, ast.Add() | ast.Sub(), step):
                old: ast.expr = target
            case ast.Assign([target], ast.BinOp(old, ast.Add() | ast.Sub(), step)):
                pass
            case _:
                continue
        if ast.unparse(old) == ast.unparse(target) and _is_learnt(last_name(target)):
            yield last_name(target), step


def _is_learnt(name: str) -> bool:
    return role_of(name) in ("weights", "number")
