"""Time fourfold beside its peers in one run, check that the answers agree, and print each ratio beside its target."""

import subprocess
import sys
import time
import tracemalloc

import numpy as np

missed = []


def best_time(call, budget=1.5, most=200):
    """The quickest of several calls, and the result. Slow calls run once or twice."""
    times, began = [], time.perf_counter()
    while len(times) < most:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
        if time.perf_counter() - began > budget and (len(times) >= 3 or times[-1] > budget):
            break
    return min(times), result


def duration(seconds):
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def report(work, detail, figure, target, met):
    if not met:
        missed.append(work)
    print(f"{work:<52} {detail:<42} {figure:>9}  {target:<9} {'ok' if met else 'MISSED'}", flush=True)


def race(work, ours, peers, at_least, tolerance=1e-9):
    """Time `ours` against the fastest of `peers`, a dict of calls by name. A tolerance of None skips the check."""
    own_time, answer = best_time(ours)
    timed = {name: best_time(call) for name, call in peers.items()}
    for name, (_, theirs) in timed.items():
        if tolerance is not None:
            np.testing.assert_allclose(answer, theirs, rtol=tolerance, atol=1e-12, err_msg=f"{work}: {name}")
    fastest = min(timed, key=lambda name: timed[name][0])
    ratio = timed[fastest][0] / own_time
    detail = f"{duration(own_time)} against {duration(timed[fastest][0])} {fastest}"
    report(work, detail, f"{ratio:.1f}x", f">= {at_least:g}x", ratio >= at_least)
    return ratio


def at_most(work, measured, limit, unit="x", detail=""):
    report(
        work,
        detail,
        f"{measured:.3g}{unit}" if measured < 1000 else f"{measured:.0f}{unit}",
        f"<= {limit:g}{unit}",
        measured <= limit,
    )


def traced_peak(call):
    """The most bytes that Python and NumPy hold at once during `call`, beyond what they held before."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
print(done.stdout, end="")
"""


def run_python(*arguments):
    """Run a fresh Python: its seconds, its peak resident megabytes, and what it printed."""
    # A small process in between keeps this one's memory out of the child's peak.
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    first, _, printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.partition("\n")
    seconds, peak = map(float, first.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), printed


def binary_rows(rows, share=0.3, seed=0):
    """Int64 labels, and float64 probabilities with an AUC of about 0.86."""
    random = np.random.default_rng(seed)
    truth = (random.random(rows) < share).astype(np.int64)
    return truth, 1 / (1 + np.exp(1 - 1.5 * truth - random.normal(size=rows)))


def class_rows(rows, classes, seed=0):
    """Int64 labels, and predictions that copy four in five of them."""
    random = np.random.default_rng(seed)
    truth = random.integers(classes, size=rows)
    return truth, np.where(random.random(rows) < 0.8, truth, random.integers(classes, size=rows))


def class_probabilities(truth, classes, seed=0):
    scores = np.random.default_rng(seed).normal(size=(len(truth), classes))
    scores[np.arange(len(truth)), truth] += 1.5
    scores = np.exp(scores)
    return scores / scores.sum(axis=1, keepdims=True)
