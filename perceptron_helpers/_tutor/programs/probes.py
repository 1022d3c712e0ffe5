"""The small tables on which a program is tried, and the forms in which it may want them."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from .absent import nothing
from .frames import DataFrame, Series
from .rules import Rule, updates_needed
from .tape import SeenTable
from .values import numbers_in

PROBES, PROBE_ROWS, GATE_ROWS = 10, 6, 4
FEW_ROWS, MAX_TRIES = 9, 40
TANGLED, GATE = 7, 8  # the probe that no line separates, and AND, which has a row of zeros

# What a name asks for. Watching then shows whether the guess was a good one.
ROLES = {
    "callback": r"on_.*|.*(hook|callback).*",
    "activation": r"f|g|fn|phi|.*(activ|ativa|transfer|func).*",
    "tolerance": r"tol|tolerance|eps|epsilon|(max_|min_)?erro?r?(_.*)?",
    "rate": r"lr|eta\d?|alpha|alfa|mu|nu|r|c|gamma|step|.*(rate|learn|step_?size|taxa|tasa).*",
    "epochs": r".*(epoch|epoca|iter|pass|steps|times|rounds|max|limit|loops|updates).*",
    "count": r"(n|num|no|number)_?(of_)?(samples|points|rows|examples)",
    "width": r"d|n|.*(dim|size|length).*|.*_(num|count)"
    r"|(n|nb|num|no|number).*(feat|input|weight).*|(n|nb|num)_?in",
    "generator": r"rng|rs|rand(om)?_?gen.*",
    "file": r".*(file|path).*",
    "weights": r"(init.*|start.*|cur.*|old_?)?(w|ws|weights?|theta|pesos|poids|wagi)"
    r"(_?(init.*|vec.*)|_i|_ini|_old|_start)?",
    "settings": r"(hyper_?)?(params|parameters|options|config|settings)",
    "number": r"(init.*|cur.*)?(b_?0?|bias|threshold|umbral|limiar|sesgo|w_?\d|theta_?0|"
    r"seed|random_state|verbose|plot|debug)",
    "labels": r"(.*_)?(ys?|t)(_.*|\d|train|test)?|(train|test)_?y"
    r"|.*(label|target|class|out|desired|answer|expected).*",
    "first": r"(x|input)_?1s?",
    "second": r"(x|input)_?2s?",
    "rows": r"(.*_)?xs?(_.*|train|test)?|(train|test)_?x|.*(feature|input).*",
}


class Probe(NamedTuple):
    X: np.ndarray
    signs: np.ndarray


@cache
def probe(number: int, features: int, count: int = 0) -> Probe:
    """A seeded table of whole numbers, which takes the rule several updates if any such is found.

    Its first row is of each class in turn, and the first two probes can do without a bias. Those
    past the usual number are the smallest, where a faulty test for stopping most often shows.
    """
    if (number, features, count) == (GATE, 2, 0):
        return Probe(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, -1, -1, 1]))
    generator = np.random.RandomState(number)
    has_bias = number > 1 and not (number >= PROBES and number % 2)
    usual = 4 if number % 3 == 2 or number >= PROBES else PROBE_ROWS
    for _ in range(MAX_TRIES):
        X, signs = _drawn(generator, count or usual, features, has_bias)
        signs *= signs[0] * (-1) ** number
        if max(count, features) > FEW_ROWS or is_hard_enough(SeenTable(X, signs), has_bias):
            break
    if number == TANGLED:  # one row is made to lie midway between two of the other class
        middle = np.flatnonzero(signs != signs[0])[0]
        X[-1], signs[-1] = 2 * X[middle] - X[0], signs[0]
    return Probe(X, signs)


def _drawn(generator: np.random.RandomState, count: int, features: int, has_bias: bool) -> Probe:
    """Rows on both sides of a boundary. If they are few, they are near it, and not parallel."""
    reach = 4 if count <= FEW_ROWS else 9
    while True:
        X = generator.randint(-reach, reach + 1, (2 * count + 6, features))
        bias = has_bias * generator.randint(-reach, reach + 1)
        scores = X @ generator.randint(-3, 4, features) + bias
        chosen = np.flatnonzero(X.any(axis=1) & (abs(scores) > reach // 5))
        if count <= FEW_ROWS and features > 1:
            lowest_terms = X[chosen] // np.gcd.reduce(X[chosen], axis=1)[:, None]
            directions = [max(tuple(row), tuple(-row)) for row in lowest_terms]
            distinct = dict(zip(directions, chosen, strict=True)).values()
            chosen = np.sort(sorted(distinct, key=lambda k: abs(scores[k]))[:count]).astype(int)
        signs = np.sign(scores[chosen[:count]])
        if len(signs) == count and abs(signs.mean()) < 0.4:
            return Probe(X[chosen[:count]].astype(float), signs)


def is_hard_enough(table: SeenTable, has_bias: bool) -> bool:
    """Whether the rule makes several updates and then stops, whichever class a tie goes to."""
    zeros = np.zeros(table.X.shape[1] + 1)
    return all(
        4 <= updates_needed(Rule(step), table._replace(limits=limits), zeros, 1, most=16) < np.inf
        for step, limits in [(1, (-0.5, 0.5)), (1, (0.5, -0.5)), (has_bias, (0, 0))]
    )


class Form(NamedTuple):
    """One way to hand a table over."""

    # Or "lists", "tuples", "whole", "across", "columns", "matrix", "frame", "classes", or
    # "signed", in which each row has been multiplied by its label.
    rows: str = "array"
    # For a name with no plain role. Or "table", "label first", "pairs", "records", "named" or
    # "words".
    data: str = "rows"
    upright: bool = False  # the labels are a column, and so are the weights
    features: int = 2
    ones: bool = False  # each row begins with a constant 1
    room: int = 0  # weights beyond the length of a row
    length: int = 0  # in rows, for a program that has it written in

    @property
    def is_sized(self) -> bool:
        """Whether it is made to fit some numbers in one program."""
        return self not in FORMS and self not in FILE_FORMS

    def matters_to(self, roles: frozenset[str]) -> bool:
        """Whether a program that asks for these roles can tell this form from a plainer one."""
        if "table" in roles:  # a file, whose labels are in it
            return self.data != "table"
        if self.rows == "classes":
            return {"rows", "labels"} <= roles
        if self.rows == "signed":
            return "data" in roles and "labels" not in roles
        has_room = bool(roles & {"weights", "width"}) or not self.room
        return has_room and ("data" in roles or self.data == "rows")


FORMS = [
    Form(),
    Form(data="table"),
    Form("signed", ones=True),
    Form(ones=True),
    Form("lists", "pairs"),
    Form("lists"),
    Form("columns"),
    Form("lists", "table"),
    Form("lists", "label first"),
    Form(data="table", room=1),
    Form(room=1),
    Form(data="pairs"),
    Form(upright=True),
    Form(data="pairs", upright=True),
    Form("across", upright=True),
    Form(ones=True, upright=True),
    Form("across"),
    Form("matrix", upright=True),
    Form("matrix", "table", upright=True),
    Form(data="label first"),
    Form("frame"),
    Form("frame", "table"),
    *(Form(data=data, features=count) for count in (3, 4, 5) for data in ("rows", "table")),
    *(Form("lists", "pairs", features=count) for count in (3, 4, 5)),
    Form(data="pairs", ones=True),
    Form(features=4, ones=True),
    Form("classes"),
    Form("whole"),
    Form("tuples"),
    Form("lists", "records"),
    Form(data="named", ones=True),
]


FILE_FORMS = [
    Form(),
    Form(features=1),
    Form(data="words"),
    Form("classes"),
    Form(data="label first"),
    *(Form(features=count) for count in (3, 4, 5)),
    Form(features=4, data="label first"),
    Form(ones=True),
]


@lru_cache(maxsize=1024)
def role_of(name: str) -> str:
    plain = name.lower().strip("_")
    if name == "T":
        return "epochs"
    return next((role for role, names in ROLES.items() if re.fullmatch(names, plain)), "data")


def held_labels(names: dict[str, Any]) -> list[tuple[Any, Any]]:
    """The labels that some variables hold, if that is plain."""
    held = [value for name, value in names.items() if role_of(name) == "labels"]
    kinds = {frozenset(part.real) for value in held for part in numbers_in(value) if len(part) > 2}
    return [pair for pair in [(-1, 1), (0, 1)] if kinds == {frozenset(pair)}]


class _Anything(int):
    def __eq__(self, other: object) -> bool:
        return True

    __hash__ = int.__hash__


class _Settings(dict[str, Any]):
    """Options by name. One that has no plain role is 0, and equals whatever it is compared with."""

    def __init__(self, offer: "Offer") -> None:
        self._offer = offer

    def __missing__(self, name: str) -> Any:
        role = role_of(name)
        return self._offer.value(role) if role in ("rate", "epochs", "width") else _Anything()


class _Record(dict[str, Any]):
    """A row and its label, or a table and its labels, each under whatever name suits it."""

    def __init__(self, row: Any, label: Any) -> None:
        self._row, self._label = row, label

    def __missing__(self, name: str) -> Any:
        return self._label if role_of(str(name)) == "labels" else self._row

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]


class Offer(NamedTuple):
    """A probe in one form, with a value for each role."""

    number: int
    form: Form
    labels: tuple[Any, Any]
    rate: float
    is_stated: bool = False  # no other labels are allowed

    @property
    def table(self) -> SeenTable:
        return SeenTable(*probe(self.number, self.form.features, self.form.length), self.labels)

    def value(self, role: str) -> Any:
        table = self.table
        X, signs, y = table.X, table.signs, np.array(table.y)
        X = np.c_[np.ones(len(X)), X] if self.form.ones else X.copy()
        X = X * signs[:, None] if self.form.rows == "signed" else X
        if self.form.rows == "classes" and role in ("rows", "labels"):
            return X[signs > 0] if role == "rows" else X[signs < 0]
        if role == "data":
            return self._data(X, y)
        if role == "rows":
            return self._matrix(X)
        if role in ("first", "second"):
            return self._vector(X[:, -1 - (role == "first")])
        if role == "labels":
            return self._matrix(y[:, None]) if self.form.upright else self._vector(y)
        if role == "weights":
            zeros = np.zeros(X.shape[1] + self.form.room)
            return zeros[:, None] if self.form.upright else self._vector(zeros)
        if role == "generator":
            return np.random.default_rng(self.number)
        others = {
            "rate": self.rate,
            "epochs": 30,
            "count": len(X),
            "file": "data.txt",
            "callback": nothing,
            "settings": _Settings(self),
            "width": X.shape[1] + self.form.room,
        }
        return others.get(role, 0)

    def _data(self, X: np.ndarray, y: np.ndarray) -> Any:
        if self.form.data == "rows":
            return self._matrix(X)
        if self.form.data == "pairs":
            rows = X[:, :, None] if self.form.upright else self._matrix(X)
            return list(zip(rows, y.tolist(), strict=True))
        if self.form.data == "named":
            return _Record(X, y)
        if self.form.data == "records":
            return [_Record(x, label) for x, label in zip(X.tolist(), y.tolist(), strict=True)]
        labels = y[:, None].astype(float if y.dtype.kind in "if" else object)
        return self._matrix(np.hstack([X, labels] if self.form.data == "table" else [labels, X]))

    def _vector(self, numbers: np.ndarray) -> Any:
        if self.form.rows == "frame":
            return numbers.view(Series)
        return numbers.tolist() if self.form.rows == "lists" else numbers

    def _matrix(self, rows: np.ndarray) -> Any:
        if self.form.rows == "across":
            return rows.T
        if self.form.rows == "frame":
            return DataFrame.of(rows, is_open=True)
        if self.form.rows == "columns":
            return rows[:, :, None]
        if self.form.rows == "tuples":
            return [tuple(row) for row in rows.tolist()]
        if self.form.rows == "whole":
            return rows.astype(int)
        return np.asmatrix(rows) if self.form.rows == "matrix" else self._vector(rows)
