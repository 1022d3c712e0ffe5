"""Watch a function whose source is not to hand, by giving it numbers that report their use."""

import contextlib
import copy
import math
import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from numbers import Number
from types import ModuleType
from typing import Any

import numpy as np

from .attempt import is_theirs
from .sums import Site
from .watching import Watcher

WATCHED = ("add", "sub", "mul", "matmul", "truediv")
COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")
UNWATCHED = ("floordiv", "mod", "pow", "and_", "or_", "xor")


class Spy:
    """Acts as a number, an array, or a part of NumPy. Whatever comes of it is a spy as well."""

    __slots__ = ("_name", "_plain", "_watcher")
    _name: str
    _plain: Any
    _watcher: Watcher

    def __init__(self, value: Any, name: str, watcher: Watcher) -> None:
        self._plain, self._name, self._watcher = value, name, watcher

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._plain)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(plain(value), self._plain)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        value = getattr(self._plain, name)
        return value if name in ("shape", "size", "ndim") else self._made(value, self._name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        site = _site(self._watcher, *(self, *arguments[:2])[-2:])
        function = self._watcher.callee(site, self._plain)
        return self._made(function(*plain(arguments), **plain(keywords)), _name_of(site))

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **keywords: Any) -> Any:
        function = ufunc if method == "__call__" else getattr(ufunc, method)
        if "out" in keywords and ufunc in (np.add, np.subtract):
            return self._operate("iadd" if ufunc is np.add else "isub", *operands)
        return self._made(function, "")(*operands, **keywords)

    def __array_function__(self, function: Any, _: Any, arguments: Any, keywords: Any) -> Any:
        return self._made(function, "")(*arguments, **keywords)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self._plain, dtype=dtype, copy=copy or None)

    def __getitem__(self, key: Any) -> Any:
        site = _site(self._watcher, self)._replace(right="place")
        value = self._watcher.item(site, self._plain, plain(key))
        # A label has one name, wherever it is looked up.
        is_label = self._name.isidentifier() and np.size(value) == 1 and np.ndim(self._plain) == 1
        return self._made(value, self._name if is_label else _name_of(site))

    def __setitem__(self, key: Any, value: Any) -> None:
        self._plain[plain(key)] = self._watcher.stored(plain(value), self._plain, plain(key))

    def __iter__(self) -> Iterator[Any]:
        name = self._name if self._name.isidentifier() else ""
        for place, value in enumerate(self._watcher.each(_site(self._watcher, self), self._plain)):
            is_label = name and np.size(value) == 1
            yield self._made(value, name if is_label else f"{self._name}, {place * (not name)}")

    def __neg__(self) -> Any:
        return self._operate("neg", self)

    def __round__(self, digits: int | None = None) -> Any:
        return self._made(round, "")(self, digits)

    def __deepcopy__(self, memo: object = None) -> Any:
        return self._made(copy.copy(self._plain), self._name)

    __copy__ = __deepcopy__

    def _made(self, value: Any, name: str) -> Any:
        return spied(value, name, self._watcher)

    def _operate(self, name: str, *operands: Any) -> Any:
        site = _site(self._watcher, *operands)
        if name.removeprefix("i") in (*WATCHED, *COMPARISONS, "neg"):
            result = self._watcher.operate(site, name, *plain(operands))
        else:
            result = getattr(operator, name)(*plain(operands))
        return self._made(result, _name_of(site))


def _operator(name: str, is_reflected: bool = False) -> Callable[..., Any]:
    if is_reflected:
        return lambda spy, other: spy._operate(name, other, spy)
    return lambda spy, *others: spy._operate(name, spy, *others)


def _conversion(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda spy, *others: function(spy._plain, *plain(others))


for _name in (*WATCHED, *UNWATCHED):
    _short = _name.rstrip("_")
    setattr(Spy, f"__{_short}__", _operator(_name))
    setattr(Spy, f"__r{_short}__", _operator(_name, is_reflected=True))
    setattr(Spy, f"__i{_short}__", _operator(f"i{_short}"))
for _name in (*COMPARISONS, "abs", "pos", "invert"):
    setattr(Spy, f"__{_name}__", _operator(_name))
for _function in (
    bool,
    int,
    float,
    len,
    hash,
    str,
    repr,
    format,
    operator.index,
    operator.contains,
):
    setattr(Spy, f"__{_function.__name__}__", _conversion(_function))


def _site(watcher: Watcher, *operands: Any) -> Site:
    """Where the program has got to. Its operands keep the names that they had the first time."""
    frame = sys._getframe(2)
    while frame.f_back and not is_theirs(frame.f_code):
        frame = frame.f_back
    spot = frame.f_lineno, frame.f_lasti
    if spot not in watcher.sites:
        names: list[Any] = [each._name if type(each) is Spy else "" for each in operands]
        watcher.sites[spot] = Site(*spot, *names)
    return watcher.sites[spot]


def _name_of(site: Site) -> str:
    return f"{site.line}: {site.column}"


def spied(value: Any, name: str, watcher: Watcher) -> Any:
    """A value in which each number, array and library function is a spy."""
    if type(value) in (list, tuple):
        return type(value)(spied(item, name, watcher) for item in value)
    if type(value) is Spy or isinstance(value, bool | np.bool_):
        return value
    is_data = isinstance(value, Number | np.ndarray)
    is_method = isinstance(getattr(value, "__self__", 0), np.ndarray | np.generic | ModuleType)
    return Spy(value, name, watcher) if is_data or is_method or _is_numerical(value) else value


def _is_numerical(value: Any) -> bool:
    """Whether something is a part of NumPy, or of Python's mathematics."""
    if isinstance(value, np.dtype) or value is float or value is math:
        return not isinstance(value, np.dtype)
    homes = [value.__name__] if isinstance(value, ModuleType) else [type(value).__module__]
    homes += [getattr(value, "__module__", None) or ""] if callable(value) else []
    return any(home.partition(".")[0] == "numpy" for home in homes)


def plain(value: Any) -> Any:
    """A value with no spy in it."""
    kind = type(value)
    if kind is Spy:
        return value._plain
    if kind is dict:
        return {key: plain(item) for key, item in value.items()}
    if kind is slice:
        return slice(plain(value.start), plain(value.stop), plain(value.step))
    if kind is list or kind is tuple:
        items = [plain(item) for item in value]
        # A list that is to be shuffled in place must stay the same list.
        return value if all(map(operator.is_, items, value)) else kind(items)
    return value


@contextlib.contextmanager
def spying(namespaces: Iterable[dict[str, Any]], watcher: Watcher) -> Iterator[None]:
    """For a while, put spies in place of NumPy and its arrays among some global names."""
    originals = [(names, dict(names)) for names in {id(n): n for n in namespaces}.values()]
    for names, original in originals:
        for name, value in ({"float": float} | original).items():
            if not isinstance(value, Number) and _is_numerical(value):
                names[name] = spied(value, name, watcher)
    try:
        yield
    finally:
        for names, original in originals:
            names |= {name: plain(value) for name, value in names.items() if type(value) is Spy}
            if "float" not in original:
                del names["float"]
