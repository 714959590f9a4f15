"""Run what a learner typed into the page."""

import io
import json
import linecache
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from typing import Any

from .checker import Report, check_named, own_traceback

FILE = "your code"
SHOWN = 5_000  # characters of output
ENDLESS = 500_000


class EndlessOutput(BaseException):
    """Not an Exception, so that a learner's ``except Exception`` lets it through."""


class Output(io.StringIO):
    def write(self, text: str) -> int:
        written = super().write(text[:ENDLESS])
        if self.tell() > ENDLESS:
            raise EndlessOutput
        return written

    def shown(self) -> str:
        text = self.getvalue()
        return text if len(text) <= SHOWN else f"{text[:SHOWN]}\n… (the rest is not shown)"


def run(names: str, code: str, demo: str = "") -> str:
    """Run the code, check the functions that it defines and, if they pass, run the demo on them.

    Parameters
    ----------
    names : str
        The functions to check, with spaces between.
    code, demo : str
        Python source. The demo sees those functions and nothing else.

    Returns
    -------
    str
        JSON: the fields of a report, ``output`` from the code, and ``demo``, the demo's output.

    Examples
    --------
    >>> import json
    >>> json.loads(run("mse", "print(1 + 1)"))["output"]
    '2\\n'
    """
    namespace: dict[str, Any] = {"__name__": "__main__"}
    linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE

    def check_code() -> Report:
        exec(compile(code, FILE, "exec"), namespace)
        for name in names.split():
            if not callable(namespace.get(name)):
                advice = f"Define it, and keep the name exactly: def {name}(…)."
                return Report(False, f"There is no function called {name}.", (advice,))
        return check_named({name: namespace[name] for name in names.split()}, namespace)

    def show_demo() -> Report:
        exec(compile(demo, "the example", "exec"), {n: namespace[n] for n in names.split()})
        return report

    report, output = _watch(check_code, namespace, "Your code raised an error.")
    shown = ""
    if report.passed:
        headline = "The checks passed, but the example below raised an error with your code."
        report, shown = _watch(show_demo, namespace, headline)
    return json.dumps(asdict(report) | {"output": output, "demo": shown})


def _watch(
    work: Callable[[], Report], namespace: dict[str, Any], headline: str
) -> tuple[Report, str]:
    output = Output()
    try:
        with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings():
            warnings.simplefilter("default")
            report = work()
    except EndlessOutput:
        advice = "Look for a loop that never ends, or take the print out of a long one."
        report = Report(False, "Your code kept printing, so we stopped it.", (advice,))
    except (Exception, SystemExit) as error:
        report = Report(False, headline, (), own_traceback(error, namespace))
    return report, output.shown()
