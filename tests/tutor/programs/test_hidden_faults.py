"""Faulty programs whose every update is one that the rule allows."""

import pytest

from perceptron_helpers import check_program
from support.pasted import FIT

TABLE = "X, y = np.array([[1.0, 3], [2, 1], [3, 4], [4, 1]]), [1, -1, 1, -1]\n"
BY_PLACE = """\
import numpy as np
def train(X, y):
    w = np.zeros(len(X[0]))
    for epoch in range(30):
        for i in range(len(X)):
            if y[i] * (w @ X[i]) <= 0:
                w += y[i] * X[i]
    return w
"""
SQUARE = "train(np.array([[1.0, 3, 3], [1, 4, 3], [1, 1, 1]]), [1, 1, -1])"
LIMITED = """\
import numpy as np
def train(X, y, most=100):
    w, b, done = np.zeros(X.shape[1]), 0, False
    epoch = 0
    while not done and epoch < most:
        done = True
        epoch += 1
        for x, t in zip(X, y):
            if t * (w @ x + b) <= 0:
                w, b, done = w + t * x, b + t, False
    return w, b
"""
UNTIL_STEADY = """\
import numpy as np
def train(X, y, w):
    before = np.ones(len(w))
    while not np.array_equal(before, w):
        before = w.copy()
        for x, t in zip(X, y):
            if t * (w @ x) <= 0:
                w += t * x
    return w
"""
NOT_GATE = """\
w, b = 2.3, 0.6
for epoch in range(10):
    total = 0
    for x, wanted in zip([0, 1], [1, 0]):
        error = wanted - (1 if w * x + b >= 0 else 0)
        w, b, total = w + 0.25 * error * x, b + 0.25 * error, total + abs(error)
    if total == 0:
        break
"""
SCORED_FIRST = """\
import numpy as np
def fit(X, y):
    w = np.zeros(X.shape[1])
    for epoch in range(30):
        for k in range(len(X)):
\t\t\tscore = w @ X[k]
            w += (y[k] - (1 if score > 0 else -1)) * X[k]
    return w
"""
LENT = f"""\
import numpy as np
{TABLE}
def one_pass(X, y, w):
    for x, t in zip(X, y):
        if t * (w @ x) <= 0:
            w += t * x
    return w
w, fewest = np.zeros(2), 99
for epoch in range(20):
    w = one_pass(X, y, w)
    if (misses := sum(np.sign(X @ w) != y)) < fewest:
        fewest = misses
        best = w.copy()
"""
SWEPT = """\
import numpy as np
X, y = np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]), [1, -1, -1, -1]
w = np.zeros(3)
while True:
    wrong = []
    for k in range(len(X)):
        if y[k] * (w @ X[k]) <= 0:
            wrong.append(k)
    if not wrong:
        break
    k = wrong[0]
    if y[k] * (w @ X[k]) <= 0:
        w = w + y[k] * X[k]
"""
UNTIL_CLEAN = LIMITED.replace(" and epoch < most", "").replace(", most=100", "") + (
    "train(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [-1, 1, 1, 1])"
)
WITH_EPOCHS = FIT.replace("(X, y)", "(X, y, epochs)", 1).replace("100", "epochs")
WITH_SIGN = """\
import numpy as np
def sign(score):
    if score > 0:
        return 1
    if score <= 0:
        return -1
def fit(X, y):
    w = np.array([1.0, 0.0])
    for epoch in range(30):
        for x, t in zip(X, y):
            w = w + (t - sign(w @ x)) * x
    return w
"""
PREDICTING = """\
import numpy as np
class Unit:
    def fit(self, X, y):
        self.w = np.zeros(X.shape[1])
        for epoch in range(30):
            for x, t in zip(X, y):
                if t * (self.w @ x) <= 0:
                    self.w += t * x
    def predict(self, X):
        return np.where(X @ self.w > 0, 1, -1)
"""
WITH_ONES = PREDICTING.replace(
    "        self.w = np.z", "        X = np.c_[X, np.ones(len(X))]\n        self.w = np.z"
)
WITH_SCORES = """\
import numpy as np
class Unit:
    def fit(self, X, y):
        self.w, self.b = np.zeros(X.shape[1]), 0
        for epoch in range(30):
            for x, t in zip(X, y):
                if t * (self.w @ x + self.b) <= 0:
                    self.w, self.b = self.w + t * x, self.b + t
    def predict(self, X):
        return X @ self.w + self.b
"""
FROM_A_FILE = """\
import random
import numpy as np
table = np.loadtxt("rows.txt")
X, y, w = table[:, :-1], table[:, -1], np.zeros(table.shape[1] - 1)
for turn in range(8):
    wrong = np.flatnonzero(y * (X @ w) <= 0).tolist()
    if not wrong: break
    k = random.choice(wrong)
    w = w + y[k] * X[k]
"""
# A sound program, the change that spoils it, and the verdict and some words that it then gets.
FAULTS = {
    "scores without the bias": (
        WITH_SCORES,
        "self.w + self.b\n",
        "self.w\n",
        "unsure",
        "its score",
    ),
    "a choice among no mistakes": (FROM_A_FILE, "if not wrong: break", "", "unsure", "to choose"),
    "a pass that stops short of the only positive row": (
        BY_PLACE + "train(np.c_[np.ones(12), np.arange(12) // 11], [-1] * 11 + [1])",
        "len(X))",
        "8)",
        "unsure",
        "8 of your 12 rows",
    ),
    "a second trainer that cannot run": (
        FIT.replace("def fit", "def other").replace(", 0.0", ", 0") + BY_PLACE,
        "]), 0",
        "]), np.zeros(2)",
        "unsure",
        "but other stops",
    ),
    "a sign that is nothing at zero": (WITH_SIGN, "score <= 0", "score < 0", "wrong", "every case"),
    "predictions with other labels": (PREDICTING, "1, -1)", "1, 0)", "unsure", "answers 0"),
    "a flipped test of rows with ones": (WITH_ONES, "w > 0", "w < 0", "wrong", "other class"),
    "a loop over the columns": (BY_PLACE, "len(X))", "len(w))", "wrong", "counts the columns"),
    "the same, on a square table": (BY_PLACE + SQUARE, "len(X))", "len(w))", "wrong", "columns"),
    "old weights that are no copy": (UNTIL_STEADY, "w.copy()", "w", "wrong", "it stops while"),
    "a count that stands still": (LIMITED, "epoch += 1", "pass", "unsure", "epoch never changes"),
    "weights that are the first row": (
        BY_PLACE + TABLE + "train(X, y)",
        "np.zeros(len(X[0]))",
        "X[0]",
        "unsure",
        "rows themselves change",
    ),
    "errors that cancel, on two rows": (NOT_GATE, "abs(error)", "error", "unsure", "stops while"),
    "a list that is never made": (
        f"{FIT}{TABLE}kept = []\nkept.append(fit(X, y))",
        "kept = []",
        "",
        "wrong",
        "'kept' is not defined",
    ),
    "an update after the loop": (
        SCORED_FIRST,
        "\n            ",
        "\n        ",
        "wrong",
        "Indent it",
    ),
    "a pocket that a function goes on changing": (LENT, "w.copy()", "w", "wrong", "Keep a copy"),
    "labels that never let it stop": (
        UNTIL_CLEAN,
        "[-1, 1, 1, 1]",
        "[-1, 1, 1, -1]",
        "unsure",
        "no line",
    ),
    "a short sweep, whose choice is scored again": (
        SWEPT,
        "len(X))",
        "len(X) - 1)",
        "wrong",
        "never visited",
    ),
    "a misspelt setting": (
        f"{WITH_EPOCHS}{TABLE}epochs = 20\nfit(X, y, epochs)  # go",
        "epochs)  # go",
        "epoche)",
        "unsure",
        "'epoche' is not defined",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_outside_the_updates_is_no_pass(name):
    sound, old, new, verdict, words = FAULTS[name]
    assert check_program(sound).verdict == "right"
    check = check_program(sound.replace(old, new))
    assert check.verdict == verdict, check
    assert words in " ".join(check.advice)


def test_predictions_of_0_and_1_suit_a_trainer_that_takes_those_labels():
    converting = PREDICTING.replace("zip(X, y)", "zip(X, np.where(y > 0, 1, -1))")
    assert check_program(converting.replace("w > 0, 1, -1)", "w > 0, 1, 0)"))
