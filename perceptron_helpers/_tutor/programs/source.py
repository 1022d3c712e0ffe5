"""Turn a pasted text into statements, keeping each on its own line number."""

import ast
import builtins
import pickle
import re
import sys
import textwrap
import warnings
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar, cast

from .limits import MAX_PROGRAM_CHARACTERS

Tree = TypeVar("Tree", bound=ast.AST | list[ast.stmt] | list[ast.expr])
FILE = "<your program>"
CELL = re.compile(r"(?m)^(?=# ?%%|# In\[)")
MAGIC = re.compile(r"(?m)^( *)(?:%[A-Za-z]|! ?[A-Za-z./{]|pip3? install |from __future__ ).*")
OLD_PRINT = re.compile(r"(?m)(^ *|[:;] *)print(?: +(?![ =(])|(?=[\"'])| *(?=\(.*\) *[%,]))(.*)")
OLD_WORDS = re.compile(r"\b(xrange|raw_input|iteritems|has_key)\(")
OLD_METHODS = re.compile(r"\.iter(items|keys|values)\(\)")
# lambda (x, w): body, where the body ends at a comma that no bracket of its own is round
OLD_LAMBDA = re.compile(r"lambda *\(([\w, ]+)\) *:((?:[^,()\[\]]|\([^()]*\)|\[[^\[\]]*\])+)")
OLD_EXCEPT = re.compile(r"(?m)^( *except [\w.]+), *(\w+):")
OLD_ESCAPE = re.compile(r"(?<!\\)\\(?=[UuN])")  # as in "C:\Users", which Python 3 cannot read
# What Python 2 allowed, and _from_python_2 may not mend: tuples as parameters, and so on.
OLD_SYNTAX = re.compile(
    r"(?m)lambda +\(|def \w+\((.*, *)?\(|^ *raise \w+,|^ *exec +[^ (=]|\b\d+L\b"
)
IDENTITIES: dict[type, ast.cmpop] = {ast.Eq: ast.Is(), ast.NotEq: ast.IsNot()}
GUARD = "__stop_if_spent__"


@dataclass(frozen=True)
class Pasted:
    text: str
    module: list[ast.stmt]
    statements: list[ast.stmt]  # the same, with those of a __main__ block brought to the top
    unreadable: list[SyntaxError]  # one for each cell that Python cannot read
    is_python_2: bool

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.statements for node in ast.walk(statement)]

    @cached_property
    def constants(self) -> list[object]:
        return [node.value for node in self.nodes if isinstance(node, ast.Constant)]

    @cached_property
    def loops(self) -> list[ast.For | ast.While]:
        return [node for node in self.nodes if isinstance(node, ast.For | ast.While)]

    @property
    def imported(self) -> list[str]:
        """The packages that it imports."""
        names = [node.module or "" for node in self.nodes if isinstance(node, ast.ImportFrom)]
        names += [each.name for n in self.nodes if isinstance(n, ast.Import) for each in n.names]
        return list(dict.fromkeys(name.partition(".")[0] for name in names))

    @property
    def lacks_numpy(self) -> bool:
        """Whether it uses np and imports nothing, as a cell does without a notebook's first."""
        return bool(re.search(r"\bnp\.\w", self.text)) and not self.imported

    @cached_property
    def never_bound(self) -> set[str]:
        """The names that it calls or appends to, though neither it nor Python defines them."""
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        bound = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
        bound |= {getattr(n, field, "") for n in self.nodes for field in ("name", "asname", "arg")}
        functions = [node.func for node in self.nodes if isinstance(node, ast.Call)]
        functions += [f.value for f in functions if isinstance(f, ast.Attribute) if _appends(f)]
        called = {function.id for function in functions if isinstance(function, ast.Name)}
        return called - bound - {*vars(builtins), GUARD}

    @property
    def never_read(self) -> set[str]:
        """The names that it assigns, and makes no use of."""
        targets = [node.targets[0] for node in self.nodes if isinstance(node, ast.Assign)]
        read = {n.id for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        return {target.id for target in targets if isinstance(target, ast.Name)} - read

    def line(self, number: int) -> str:
        return "".join(self.text.split("\n")[number - 1 : number]).strip()


def _appends(method: ast.Attribute) -> bool:
    return method.attr == "append" and ast.unparse(method.value) not in ("np", "numpy")


def read_source(pasted: str) -> Pasted:
    """Parse a script, or a notebook's cells with a line "# %%" before each."""
    if len(pasted) > MAX_PROGRAM_CHARACTERS:
        limit = f"{MAX_PROGRAM_CHARACTERS:,}"
        raise ValueError(f"That program is too long: the limit is {limit} characters.")
    text = re.sub(r"\r\n?", "\n", pasted.removeprefix("\ufeff"))
    statements: list[ast.stmt] = []
    unreadable, old, lines_before = [], bool(OLD_WORDS.search(text)), 0
    for cell in CELL.split(text):
        try:
            found, is_old = _parsed("\n" * lines_before + cell)
            statements, old = statements + found, old or is_old
        except SyntaxError as error:
            unreadable.append(error)
            old = old or bool(OLD_SYNTAX.search(cell) or OLD_PRINT.search(cell))
        lines_before += cell.count("\n")
    return Pasted(text, statements, unwrapped(statements), unreadable, old)


def _parsed(cell: str) -> tuple[list[ast.stmt], bool]:
    """A cell's statements, and whether they had to be read as Python 2."""
    if re.search(r"(?m)^%%(?!time|capture)\w", cell):
        return [], False  # it is for another language
    cell = MAGIC.sub(r"\1pass", re.sub(r"(?m)^%%.*", "", cell).replace("\xa0", " "))
    cell = OLD_METHODS.sub(r".\1()", cell)
    spaced = [textwrap.dedent(cell.expandtabs(width)) for width in (4, 8)]
    errors = []
    for is_old, text in [(False, text) for text in spaced] + [(True, text) for text in spaced]:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = _tree(_from_python_2(text) if is_old else text)
                compile(tree, FILE, "exec")
            return _Prepared().visit(tree).body, is_old
        except SyntaxError as error:
            errors.append(error)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(f"{error}") from None
    raise max(errors, key=lambda error: error.lineno or 0)


def _tree(text: str) -> ast.Module:
    """The parsed text. A line that only prints is left out if its f-string needs a newer Python."""
    try:
        return ast.parse(text, FILE)
    except SyntaxError as error:
        lines, place = text.split("\n"), (error.lineno or 0) - 1
        printing = re.fullmatch(r"( *)print\(f.*\) *", "".join(lines[place : place + 1]))
        if not (printing and error.msg.startswith("f-string") and sys.version_info < (3, 12)):
            raise
        lines[place] = f"{printing[1]}pass"
        return _tree("\n".join(lines))


def _from_python_2(text: str) -> str:
    printing = OLD_PRINT.sub(r"\1_ = \2", text)  # what it would print is worked out, and dropped
    printing = OLD_LAMBDA.sub(r"lambda _row: (lambda \1: \2)(*_row)", printing)
    printing = OLD_ESCAPE.sub("/", printing)
    return OLD_EXCEPT.sub(r"\1 as \2:", printing).replace("<>", "!=")


class _Prepared(ast.NodeTransformer):
    """Lets no handler keep a spent program running, and makes each signed number one constant."""

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        number = getattr(node.operand, "value", None)
        if type(number) not in (int, float) or not isinstance(node.op, ast.USub | ast.UAdd):
            return self.generic_visit(node)
        return ast.copy_location(ast.Constant(ast.literal_eval(node)), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """NumPy once compared a whole array with None, and not each of its cells."""
        if ast.unparse(node.comparators[0]) == "None":
            node.ops[0] = IDENTITIES.get(type(node.ops[0]), node.ops[0])
        return self.generic_visit(node)

    def visit_ExceptHandler(self, handler: ast.ExceptHandler) -> ast.ExceptHandler:
        self.generic_visit(handler)
        guard = ast.parse(f"{GUARD}()").body[0]
        for node in ast.walk(guard):
            ast.copy_location(node, handler)
        handler.body.insert(0, guard)
        return handler


def unwrapped(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Statements, with those under `if __name__ == "__main__":` brought to the top."""
    flat = []
    for statement in statements:
        is_main = isinstance(statement, ast.If) and re.fullmatch(
            r"__name__ == '__main__'|'__main__' == __name__", ast.unparse(statement.test)
        )
        flat += unwrapped(statement.body) if is_main else [statement]  # type: ignore[attr-defined]
    return flat


def opened_out(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Statements, with each `with`, and each plain call such as main(), replaced by its body."""
    bodies = {f"{s.name}()": s.body for s in statements if _is_plain_function(s)}  # type: ignore[attr-defined]
    flat: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, ast.With):
            flat += opened_out(statement.body)
        elif isinstance(statement, ast.Expr) and ast.unparse(statement) in bodies:
            flat += opened_out([s for s in bodies[ast.unparse(statement)] if not _returns(s)])
        else:
            flat.append(statement)
    return flat


def _is_plain_function(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) and not statement.args.args


def _returns(statement: ast.stmt) -> bool:
    defines = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return not defines and any(isinstance(node, ast.Return) for node in ast.walk(statement))


@lru_cache(maxsize=1024)
def names_set(statement: ast.stmt) -> list[str]:
    """The names that a statement assigns or appends to."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return []
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif isinstance(node, ast.Attribute) and node.attr == "append":
            names += [node.value.id] if isinstance(node.value, ast.Name) else []
    return list(dict.fromkeys(names))


def copied(tree: Tree) -> Tree:
    """A copy of some syntax, made several times faster than by `deepcopy`."""
    return cast(Tree, pickle.loads(pickle.dumps(tree)))
