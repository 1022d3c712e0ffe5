"""Exact perceptron runs, proofs of separability and teaching aids for the book The Perceptron.

The modules ``datasets``, ``plots`` and ``live`` hold the book's data and its figures.
"""

from ._run import Run
from ._separability import Bound, Verdict, mistake_bound, separability
from ._training import train

__all__ = ["Bound", "Run", "Verdict", "mistake_bound", "separability", "train"]
