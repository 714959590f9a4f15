"""Train networks a few steps at a time, and remember the runs, so that any step can be shown."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from overfit_lessons.evaluation.folds import Split
from overfit_lessons.families.networks import STEPS
from overfit_lessons.metrics import METRICS
from overfit_lessons.models.examples import Examples
from overfit_lessons.models.fits import Fit
from overfit_lessons.models.interface import Model
from overfit_lessons.models.network import Network
from overfit_lessons.models.paths import Path
from overfit_lessons.pausing import Pausable

from .jobs import keep
from .setup import fingerprint

RUNS_KEPT = 14  # the fit on show and a pinned one, each with its folds


class Run:
    """One network's training on one set of examples."""

    def __init__(self, model: Network, examples: Examples) -> None:
        self._training = model.changed(steps=STEPS[-1]).training(examples, keep=STEPS)
        self.fit, self.step = next(self._training), 0
        self._scores: dict[tuple[int, bytes], float] = {}

    def advance(self) -> None:
        self.fit = next(self._training)
        if self.fit.status == "diverged":
            self.step = STEPS[-1]  # every later step shows the last sound one
        elif (reached := max(self.fit.history)) in (0, *STEPS):
            self.step = reached
        else:
            del self.fit.history[reached]  # no slider stops there

    def reach(self, step: int) -> Pausable[Fit]:
        while self.step < step:
            self.advance()
            yield None
        return self.at(step)

    def at(self, step: int) -> Fit:
        return self.fit.along([step])[0]

    def score(self, step: int, examples: Examples, name: bytes) -> float:
        if (step, name) not in self._scores:
            metric = METRICS[self.fit.model.score_name(examples)]
            self._scores[step, name] = float(self.at(step).error_on(examples, metric))
        return self._scores[step, name]


class Progress(NamedTuple):
    run: Run
    step: int
    scores: list[list[float]]  # at each stop: on training and held-out rows, averaged over splits


_runs: dict[object, Run] = {}


def run_of(model: Network, examples: Examples) -> Run:
    """The run so far, if it has been begun."""
    key = *model.changed(steps=0).settings.values(), fingerprint(examples)
    keep(_runs, key, _runs.get(key) or Run(model, examples), RUNS_KEPT)
    return _runs[key]


class _RememberingNetwork(Network):
    def learn_path_with_pauses(self, examples: Examples, values: Sequence[int]) -> Pausable[Path]:
        run = run_of(self, examples)
        yield from run.reach(max(values))
        return run.fit.along(values)


def remembering(model: Model[Any]) -> Model[Any]:
    """The same model. If it is a network, a sweep goes on from the training that was watched."""
    return _RememberingNetwork(**model.settings) if isinstance(model, Network) else model


def follow(model: Network, training: Examples, splits: Sequence[Split]) -> Iterator[Progress]:
    """Train on all the examples and on each split, side by side. It yields at every pause."""
    whole, runs = run_of(model, training), [run_of(model, split.training) for split in splits]
    parts = [[(each, fingerprint(each)) for each in (s.training, s.held_out)] for s in splits]
    so_far = Progress(whole, 0, [])
    for step in STEPS[: STEPS.index(model.steps) + 1]:
        for run in whole, *runs:
            while run.step < step:
                run.advance()
                yield so_far
        both = [
            [run.score(step, *part) for part in pair] for run, pair in zip(runs, parts, strict=True)
        ]
        means = [sum(each) / len(both) for each in zip(*both, strict=True)]
        yield (so_far := Progress(whole, step, [*so_far.scores, means] if means else []))
