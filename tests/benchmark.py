"""Time the helpers beside their peers: `python tests/benchmark.py` prints Markdown tables.

A time is the least processor time of several runs, on one thread, input checks included. Memory in
the tables is the peak that Python and NumPy allocate during one more run. The exit status is 1 if
two answers differ or a target is missed.
"""

import multiprocessing
import platform
import resource
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from importlib.metadata import version

import numpy as np
from scipy.optimize import linprog
from sklearn.datasets import load_wine
from sklearn.linear_model import Perceptron
from threadpoolctl import threadpool_limits

from perceptron_helpers import datasets, separability, train

# Ten times the work may cost "about" ten times as much: the larger job also outgrows the caches.
MOST_GROWTH = 15
SIX_POINTS = datasets.six_points(Fraction(1, 1000))
long_exact_run = partial(train, *datasets.six_points(Fraction(1, 10_000)))


def timed(work, runs=5):
    times = []
    for _ in range(runs):
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return min(times), answer


def megabytes(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def in_new_process(work):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work).result()


def table(rows, flipped):
    """Twenty normal features, labelled by a plane, with a share of the labels flipped."""
    random = np.random.RandomState(0)
    plane, X = random.randn(20), random.randn(rows, 20)
    return X, np.where((X @ plane > 0.5) ^ (random.rand(rows) < flipped), 1, -1)


def described(rows, flipped):
    return f"{rows:,} × 20, " + (f"{flipped:.0%} flipped" if flipped else "separable")


def outcome(met, same=True):
    return "ANSWERS DIFFER" if not same else "met" if met else "MISSED"


def comparison(work, peer, ours, theirs, target, memory, same):
    ratio = ours / theirs
    times = f"{ours:.3f} s", f"{theirs:.3f} s", f"{ratio:.2g}", f"{target:.2g}"
    return work, peer, *times, f"{memory:.1f} MB", outcome(ratio <= target, same)


def against_scikit_learn(rows, flipped):
    X, y = table(rows, flipped)
    work = partial(train, X, y, exact=False, max_epochs=15, stop_early=False)
    ours, run = timed(work)
    theirs, fit = timed(lambda: Perceptron(shuffle=False, tol=None, max_iter=15).fit(X, y))
    all_epochs = run.status == "out-of-epochs" and run.epochs == fit.n_iter_
    same = all_epochs and run.weights == (*fit.coef_[0], *fit.intercept_)
    name = f"`train`, {described(rows, flipped)}"
    return comparison(name, "`Perceptron`", ours, theirs, 0.8, megabytes(work), same)


def six_points_in_fractions():
    X, y = SIX_POINTS
    rows = [[*map(Fraction, x), Fraction(1)] for x in X]
    w, updates, before = [Fraction(0)] * 3, 0, None
    while updates != before:
        before = updates
        for x, label in zip(rows, y, strict=True):
            if label * (w[0] * x[0] + w[1] * x[1] + w[2] * x[2]) <= 0:
                w = [weight + label * value for weight, value in zip(w, x, strict=True)]
                updates += 1
    return updates, tuple(w)


def six_points():
    run = train(*SIX_POINTS, max_epochs=10**6)
    return run.updates, run.weights


def six_points_with_numba():
    long_exact_run(max_epochs=10**6)  # only a long run starts numba on integers
    return *timed(six_points), megabytes(six_points)


def six_points_without_numba():
    sys.modules["numba"] = None
    return *timed(six_points), megabytes(six_points)


def against_fractions():
    theirs, expected = timed(six_points_in_fractions, runs=2)
    for how, target, (ours, answer, memory) in [
        ("numba compiled", 1 / 100, six_points_with_numba()),
        ("without numba", 1 / 12, in_new_process(six_points_without_numba)),
    ]:
        name = f"`train`, exact, {answer[0]:,} updates, {how}"
        yield comparison(name, "Fraction loop", ours, theirs, target, memory, answer == expected)


def against_linprog(rows, flipped):
    X, y = table(rows, flipped)
    work = partial(separability, X, y)
    ours, verdict = timed(work)
    signed = y[:, None] * np.column_stack([X, np.ones(rows)])
    peer = partial(linprog, np.zeros(21), -signed, -np.ones(rows), bounds=(None, None))
    theirs, result = timed(peer, runs=1)
    same = result.status == (0 if verdict else 2)  # 0 is feasible, 2 infeasible
    name = f"`separability`, {described(rows, flipped)}"
    return comparison(name, "`linprog`", ours, theirs, 1 / 10, megabytes(work), same)


def growth(more, small, large):
    """Compare each part of two trainings, the second with ten times the rows or the updates."""
    jobs = {"train": (small, large)}
    runs = small(), large()
    for method in "steps", "history", "averaged":
        jobs[method] = [getattr(run, method) for run in runs]
    # Looking after every update recounts every row, so more rows cost their square.
    every = "epoch" if more == "rows" else "update"
    jobs[f'pocket("{every}")'] = [partial(run.pocket, every) for run in runs]
    for name, pair in jobs.items():
        (t, tenfold_t), (m, tenfold_m) = [timed(job, 3)[0] for job in pair], map(megabytes, pair)
        yield (
            f"`{name}`",
            more,
            f"{t:.3f} → {tenfold_t:.3f} s",
            f"{tenfold_t / t:.1f}",
            f"{m:.1f} → {tenfold_m:.1f} MB",
            f"{tenfold_m / m:.1f}",
            outcome(max(tenfold_t / t, tenfold_m / m) <= MOST_GROWTH),
        )


def tenfold():
    floats = partial(train, exact=False, max_epochs=3)
    yield from growth("rows", *(partial(floats, *table(n, 0.1)) for n in (100_000, 1_000_000)))
    pair = (partial(long_exact_run, max_epochs=n) for n in (50_000, 500_000))
    yield from growth("updates", *pair)


def numba_start_up():
    work = partial(train, *table(100_000, 0), exact=False, max_epochs=15)
    return timed(work, runs=1)[0] - timed(work)[0]


def raw_wine():
    X, y = load_wine(return_X_y=True)
    seconds, run = timed(partial(train, X[y < 2], y[y < 2], max_epochs=10**8), runs=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak *= 1 if sys.platform == "darwin" else 1024
    name = f"raw wine, exact, {run.updates:,} updates"
    return (
        name,
        f"{seconds:.1f} s",
        f"{peak / 1e6:.0f} MB",
        outcome(peak < 1e9, run.status == "converged"),
    )


def peers():
    for rows in 100_000, 1_000_000:
        yield from (against_scikit_learn(rows, flipped) for flipped in (0, 0.1))
    yield from against_fractions()
    yield from (against_linprog(100_000, flipped) for flipped in (0, 0.1))


def report(headings, lines):
    """Print a table as its lines arrive, and tell whether every target was met."""
    print(f"\n| {' | '.join(headings)} | result |\n|{'---|' * (len(headings) + 1)}")
    met = True
    for line in lines:
        print(f"| {' | '.join(line)} |", flush=True)
        met &= line[-1] == "met"
    return met


def main():
    # First, because a new process inherits its parent's peak memory.
    wine = in_new_process(raw_wine)
    libraries = (f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn", "numba"))
    print(f"Python {platform.python_version()} on {platform.machine()}, {', '.join(libraries)}.")
    print(f"Starting numba takes {in_new_process(numba_start_up):.1f} s, once in a process.")
    met = [
        report(["work", "peer", "ours", "theirs", "ratio", "at most", "our memory"], peers()),
        report(["work", "ten times the", "time", "factor", "memory", "factor"], tenfold()),
        report(["work", "time", "whole process (under 1 GB)"], [wine]),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(main())
