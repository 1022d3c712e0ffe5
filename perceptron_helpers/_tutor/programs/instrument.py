"""Rewrite a program's statements so that a Watcher does their arithmetic."""

import ast
import functools
import re
from types import CodeType
from typing import Any, TypeGuard

from .source import copied

# The built-in names of a rewritten program.
WATCHER, SITES, TICK = "__watcher__", "__sites__", "__tick__"
OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.NotEq: "ne",
}
POCKET = re.compile("best|pocket|opt", re.IGNORECASE)
VARIABLES = (ast.Name, ast.Attribute, ast.Subscript)
NEED_THEIR_FRAME = {"super", "locals", "globals", "vars", "dir", "eval", "exec"}


@functools.lru_cache(maxsize=1024)
def compiled(statement: ast.stmt, file: str) -> CodeType:
    watched = _Watched().visit(copied(statement))
    try:
        module = ast.fix_missing_locations(ast.Module([watched], []))
        return compile(module, file, "exec", dont_inherit=True)
    except SyntaxError:  # it made sense only inside the function that it was taken from
        return compile("", file, "exec")


class _Watched(ast.NodeTransformer):
    def __init__(self) -> None:
        self._scope = 0
        self._begun: set[str] = set()  # as `total` is after `total = bias`

    def _site(self, node: ast.expr | ast.stmt, *operands: ast.expr) -> ast.expr:
        """Operands that are written alike, in one function, have one name."""
        names = [
            "" if isinstance(operand, ast.Constant) else f"{self._scope}: {ast.unparse(operand)}"
            for operand in operands
        ]
        column = 1000 * node.col_offset + (node.end_col_offset or 0)
        is_begun = len(operands) == 2 and ast.unparse(operands[0]) in self._begun
        left, right, *_ = *names, "", ""
        fields: Any = node.lineno, column, left, right, is_begun
        return ast.Subscript(ast.Name(SITES, ast.Load()), ast.Constant(fields), ast.Load())

    def _hook(self, node: ast.AST, method: str, *arguments: ast.expr) -> ast.expr:
        function = ast.Attribute(ast.Name(WATCHER, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, list(arguments), []), node)

    def _operation(self, node: ast.expr | ast.stmt, name: str, *operands: ast.expr) -> ast.expr:
        site = self._site(node, *operands)
        return self._hook(node, "operate", site, ast.Constant(name), *map(self.visit, operands))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self._scope = self._scope, node.lineno
        self.generic_visit(node)
        self._scope = outer
        node.body.insert(bool(ast.get_docstring(node)), ast.copy_location(ast.Expr(_tick()), node))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        node.body = ast.BoolOp(ast.And(), [_tick(), node.body])
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        # This also keeps it a loop in the bytecode, even if its body always leaves it.
        node.body = [ast.copy_location(ast.If(_tick(), node.body, []), node)]
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        self.generic_visit(node)
        for line in filter(fills_pocket, node.body):
            line.value = self._hook(line, "pocketed", self._site(line), line.value)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = [self.visit(statement) for statement in node.body]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", 0), str):
            return self._hook(node, "formatted", node.left, self.visit(node.right))
        if type(node.op) not in OPERATORS:
            return self.generic_visit(node)
        return self._operation(node, OPERATORS[type(node.op)], node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if not isinstance(node.op, ast.USub):
            return self.generic_visit(node)
        return self._operation(node, "neg", node.operand)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        operands = [node.left, *node.comparators]
        if not all(type(op) in OPERATORS for op in node.ops) or any(map(_calls, operands[1:-1])):
            return self.generic_visit(node)
        lefts = [node.left, *copied(operands[1:-1])]
        tests = [
            self._operation(node, OPERATORS[type(op)], left, right)
            for op, left, right in zip(node.ops, lefts, operands[1:], strict=True)
        ]
        return ast.copy_location(ast.BoolOp(ast.And(), tests), node) if tests[1:] else tests[0]

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if type(node.op) not in OPERATORS or _calls(node.target):
            return self.generic_visit(node)
        old = copied(node.target)
        old.ctx = ast.Load()
        value = self._operation(node, f"i{OPERATORS[type(node.op)]}", old, node.value)
        return self._assignment(node, node.target, value)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if len(node.targets) > 1 or _calls(node.targets[0]):
            return self.generic_visit(node)
        if isinstance(node.value, VARIABLES):
            self._begun.add(ast.unparse(node.targets[0]))
        elif isinstance(node.value, ast.Constant):
            self._begun.discard(ast.unparse(node.targets[0]))
        return self._assignment(node, node.targets[0], self.visit(node.value))

    def _assignment(self, node: ast.stmt, target: ast.expr, value: ast.expr) -> ast.stmt:
        if isinstance(target, ast.Subscript):
            value = self._hook(node, "stored", value, *self._holder_and_key(copied(target)))
        return ast.copy_location(ast.Assign([self.visit(target)], value), node)

    def _holder_and_key(self, target: ast.Subscript) -> list[ast.expr]:
        is_place = isinstance(target.slice, ast.Name | ast.Constant)
        return [target.value, target.slice if is_place else ast.Constant(None)]

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if not isinstance(node.ctx, ast.Load):
            node.slice = self._key(node.slice)
            return node
        site = self._site(node, node.value, node.slice)
        return self._hook(node, "item", site, self.visit(node.value), self._key(node.slice))

    def _key(self, key: ast.expr) -> ast.expr:
        if isinstance(key, ast.Tuple):
            return ast.Tuple([self._key(part) for part in key.elts], ast.Load())
        if isinstance(key, ast.Slice):
            limits = [limit or ast.Constant(None) for limit in (key.lower, key.upper, key.step)]
            return self._hook(key, "span", *limits)
        is_plain = not any(isinstance(part, ast.Call | ast.Compare) for part in ast.walk(key))
        return key if is_plain else self.visit(key)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id in NEED_THEIR_FRAME:
            return self.generic_visit(node)
        owner = [node.func.value] if len(node.args) < 2 and hasattr(node.func, "value") else []
        site = self._site(node, *[*owner, *node.args][:2])
        self.generic_visit(node)
        node.func = self._hook(node, "callee", site, node.func)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_tick()), node.body[0]))
        node.iter = self._hook(node.iter, "each", self._site(node.iter), node.iter)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = self._hook(node.iter, "each", self._site(node.iter), node.iter)
        node.ifs.insert(0, _tick())
        return node


def _tick() -> ast.expr:
    return ast.Call(ast.Name(TICK, ast.Load()), [], [])


def fills_pocket(statement: ast.stmt) -> TypeGuard[ast.Assign]:
    """Whether a name for the best weights so far is given another variable's value."""
    if not (isinstance(statement, ast.Assign) and POCKET.search(ast.unparse(statement.targets[0]))):
        return False
    values = getattr(statement.value, "elts", [statement.value])
    return any(isinstance(value, VARIABLES) for value in values)


def _calls(node: ast.AST) -> bool:
    """Whether working something out twice might have an effect."""
    return any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node))
