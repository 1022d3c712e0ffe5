"""Exact perceptron runs, proofs of separability and teaching aids for the book The Perceptron.

The modules ``datasets``, ``plots`` and ``live`` hold the book's data and its figures.
"""

from ._explain import Explanation, explain
from ._problems import make_problems
from ._reading import read_examples
from ._run import Run
from ._separability import Bound, Verdict, mistake_bound, separability
from ._sheets import write_problem_sheet
from ._training import train

__all__ = [
    "Bound",
    "Explanation",
    "Run",
    "Verdict",
    "explain",
    "make_problems",
    "mistake_bound",
    "read_examples",
    "separability",
    "train",
    "write_problem_sheet",
]
