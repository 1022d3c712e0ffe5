"""Small questions about a piece of syntax."""

import ast


def has(node: ast.AST, kinds: tuple[type, ...]) -> bool:
    return any(isinstance(part, kinds) for part in ast.walk(node))


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def last_name(target: ast.expr) -> str:
    """As `w` is in `self.w[1:]`."""
    return ast.unparse(target).partition("[")[0].rpartition(".")[2]


def ends_in(body: list[ast.stmt], kinds: tuple[type, ...]) -> bool:
    """Whether every way to the end of a body is by one of these statements."""
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return ends_in(last.body, kinds) and ends_in(last.orelse, kinds)
    return isinstance(last, kinds)
