"""Time work fairly on a noisy machine."""

import time


def side_by_side(*works, seconds=1.5):
    """The best time of each. They take turns, so that a busy moment hits all of them."""
    best, rounds, end = [float("inf")] * len(works), 0, time.perf_counter() + seconds
    while rounds < 3 or time.perf_counter() < end:
        rounds += 1
        for i, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def show_ratio(work, peer, ours, target):
    verdict = "met" if peer / ours >= target else "MISSED"
    times = f"{duration(peer):>10} {duration(ours):>10}"
    print(f"{work:58} {times} {peer / ours:7.1f}×  target {target}×  {verdict}", flush=True)


def show_limit(what, value, limit, unit=""):
    verdict = "met" if value <= limit else "MISSED"
    print(f"{what:58} {value:10.3g} {unit:3} limit {limit:.3g}  {verdict}", flush=True)
