"""Sound programs of several shapes, each spoilt by one small change."""

import textwrap

import pytest

from perceptron_helpers import check_program

GATE = """\
x1, x2, t = [1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, -1]
w1, w2, b = 0, 0, 0
for epoch in range(2):
    for k in range(4):
        if t[k] * (w1 * x1[k] + w2 * x2[k] + b) <= 0:
            w1 = w1 + t[k] * x1[k]
            w2 = w2 + t[k] * x2[k]
            b = b + t[k]
"""
AND = """\
import numpy as np
X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [0, 0, 0, 1]
w, b = np.zeros(2), 0
for epoch in range(20):
    for k in range(len(X)):
        row = X[k]
        error = y[k] - (1 if w @ row + b > 0 else 0)
        if error:
            w = w + error * row
            b = b + error
"""
RUNNING_TOTAL = """\
def train(rows, labels):
    weights = [0.0] * (len(rows[0]) + 1)
    for epoch in range(30):
        for row, label in zip(rows, labels):
            total = weights[0]
            for k in range(len(row)):
                total += weights[k + 1] * row[k]
            if label * total <= 0:
                weights[0] += label
                for k in range(len(row)):
                    weights[k + 1] += label * row[k]
    return weights
"""
LARGE = """\
import numpy as np
X = np.random.rand(900, 2) * 1000
y = np.where(X[:, 1] > X[:, 0], 1, -1)
w = np.random.rand(3)
for epoch in range(50):
    for point, label in zip(X, y):
        x = np.append(point, 1)
        w += 0.0001 * (label - np.sign(w @ x)) * x
    print(w)
"""
RESTARTING = """\
import numpy as np
X, y = np.array([[3, 3], [4, 3], [1, 1]]), [1, 1, -1]
w, b = np.zeros(2), 0
for turn in range(100):
    for k in range(len(X)):
        if y[k] * (w @ X[k] + b) <= 0:
            w, b = w + y[k] * X[k], b + y[k]
            break
"""
FROM_FILE = """\
import numpy as np
table = np.loadtxt("rows.txt")
X, y, w = table[:, :-1], table[:, -1], np.zeros(2)
for epoch in range(20):
    for k in range(len(X)):
        if y[k] * (w @ X[k]) <= 0:
            w += y[k] * X[k]
"""
THRESHOLD = AND.replace("+ b > 0", "> b").replace("            b = b + error\n", "")
THRESHOLD = "import random\n" + THRESHOLD.replace("np.zeros(2), 0", "np.zeros(2), 2.5")
UPDATE = "        if error:\n            w = w + error * row\n            b = b + error\n"
LATE_UPDATE = textwrap.indent(textwrap.dedent(UPDATE), "    ")
COUNTING = """\
import numpy as np
def fit(X, y):
    w = np.random.rand(X.shape[1])
    for epoch in range(30):
        errors = 0
        for x, t in zip(X, y):
            error = t - (1 if w @ x > 0 else 0)
            w += error * x
            errors += abs(error)
        if errors == 0:
            break
    return w
"""
GATE_CALL = "fit(np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]), [1, 0, 0, 0])"
STOP = "        if errors == 0:\n            break\n"

CHANGES = {
    "random weights in each epoch": (
        COUNTING,
        "errors = 0\n",
        "errors = 0\n        w = np.random.rand(X.shape[1])\n",
        "Set them once",
    ),
    "a test for stopping inside the pass": (
        COUNTING,
        STOP,
        textwrap.indent(STOP, "    "),
        "keeps to one row",
    ),
    "no row in the step, with labels 0 and 1": (COUNTING, "error * x", "error", "labels 0 and 1"),
    "a row skipped in both of two passes": (GATE, "range(4)", "range(3)", "never visited"),
    "the only positive row skipped": (AND, "len(X)", "len(X) - 1", "never visited"),
    "an update after the loop": (AND, UPDATE, LATE_UPDATE, "Indent it"),
    "weights replaced at every row": (COUNTING + GATE_CALL, "w += ", "w = ", "Write +=, not ="),
    "a total that starts from an idle bias": (
        RUNNING_TOTAL,
        "weights[0] += label",
        "pass",
        "bias that never moves",
    ),
    "a threshold drawn at random": (THRESHOLD, "2.5", "random.uniform(1, 3)", "never moves"),
    "a small step that leaves out a large row": (LARGE, ")) * x", "))", "breaks the rule"),
    "a break after a long first pass": (LARGE, "print(w)", "break", "first turn"),
    "steps that keep one row wrong": (
        RESTARTING,
        "w + y[k] * X[k], b + y[k]",
        "w - y[k] * X[k], b - y[k]",
        "wrong sign",
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_one_change_makes_it_wrong(name):
    sound, old, new, words = CHANGES[name]
    assert check_program(sound).verdict == "right"
    check = check_program(sound.replace(old, new))
    assert check.verdict == "wrong", check
    assert words in " ".join(check.advice)
    assert check.advice[0].startswith("Trained on")


def test_a_count_of_rows_that_is_written_in_is_no_pass():
    assert check_program(FROM_FILE)
    check = check_program(FROM_FILE.replace("len(X)", "16"))
    assert check.verdict == "unsure" and "a table of 16 rows" in check.advice[1]


def test_an_error_before_the_training_is_no_pass():
    check = check_program(f"Monday\n{AND}")
    assert check.verdict == "unsure" and "Line 1 stopped with NameError" in check.advice[-1]
    assert check_program(f"{AND}plot_line(w)")


def test_a_pocket_that_was_never_filled_is_in_doubt():
    unrun = "def keep(w, is_better):\n    if is_better:\n        best = w\n"
    assert check_program(FROM_FILE + unrun).verdict == "unsure"
    assert check_program(FROM_FILE + unrun.replace("= w", "= w.copy()"))


def test_scores_for_a_report_are_kept_apart_from_those_for_learning():
    source = """\
import numpy as np
def classes(rows, w):
    return np.array([1 if score >= 0 else -1 for score in rows @ w])
def fit(X, y):
    w = np.zeros(X.shape[1])
    for epoch in range(30):
        for k in range(len(X)):
            w += (y[k] - classes(X[k : k + 1], w)[0]) * X[k]
        print((classes(X, w) == y).mean())
    return w
"""
    assert check_program(source)


LOOKALIKES = {
    "weights made anew for each trial": (
        AND.replace("w, b = np.zeros(2), 0\nfor epoch in range(20):", "for turn in range(20):"),
        "trial = 0\nwhile trial < 3:\n    trial += 1\n    w = np.zeros(2)\n    b = 0\n",
    ),
    "weights made anew for each number of epochs": (
        AND.replace("w, b = np.zeros(2), 0\n", "").replace("range(20)", "range(epochs)"),
        "for epochs in range(10, 13):\n    w = np.zeros(2)\n    b = 0\n",
    ),
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_several_trainings_are_no_reset(name):
    source, opening = LOOKALIKES[name]
    lines = source.splitlines(keepends=True)
    loops = textwrap.indent("".join(lines[2:]), "    ")
    assert check_program("".join(lines[:2]) + opening + loops)


def test_a_missing_name_is_a_slip_only_beside_a_like_one_that_is_never_used():
    source = AND.replace("range(20)", "range(epochs)")
    assert check_program(source).verdict != "wrong"
    assert check_program(f"n_epoch = 20\n{source.replace('epochs', 'n_epochs')}").verdict == "wrong"


def test_a_threshold_that_is_typed_in_is_no_idle_bias():
    assert check_program(THRESHOLD.replace("2.5", "float(input('bias: ')) + 4.5"))


def test_an_error_on_a_table_of_ours_comes_with_that_table():
    twin = COUNTING.replace("def fit", "def other").replace("error * x", "error * x[2]")
    check = check_program(COUNTING + twin)
    assert check.verdict == "unsure" and check.advice[0].startswith("Trained on 6 rows of ours")
    assert check.advice[-1].startswith("It was given X = [[") and check.example[0].shape == (6, 2)


def test_single_passes_from_new_random_weights_are_no_pass():
    source = COUNTING.replace("epoch", "turn").replace("random.rand", "zeros").replace(STOP, "")
    assert check_program(source)
    check = check_program(source.replace("errors = 0", "w, errors = np.random.rand(2), 0"))
    assert check.verdict == "unsure" and "Set them once" in check.advice[1]


def test_a_constant_column_of_ours_hides_no_fault():
    source = "def fit(X, y):\n    w1 = w2 = b = 0\n" + textwrap.indent(
        GATE.split("\n", 2)[2].replace("range(2)", "range(30)"), "    "
    )
    source = source.replace("range(4)", "range(len(X))").replace("t[k]", "y[k]")
    source = source.replace("x1[k]", "X[k][0]").replace("x2[k]", "X[k][1]")
    assert check_program(source)
    assert check_program(source.replace("y[k] * X[k][0]", "y[k]")).verdict == "wrong"
