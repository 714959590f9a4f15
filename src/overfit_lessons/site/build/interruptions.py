"""Keep a build that was killed, or lost its parent, from spoiling the next one."""

from pathlib import Path

from filelock import FileLock
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from overfit_lessons.site.markup import PARALLEL_SAFE

FIRST, LAST = 0, 1000


def take_turn(app: Sphinx, _: object) -> None:
    """The command has a lock too, but Sphinx runs on if only the command is killed."""
    lock = FileLock(app.doctreedir / "lock")
    lock.acquire()
    app.connect("build-finished", lambda *_: lock.release(), priority=LAST + 1)


def _marker(app: Sphinx) -> Path:
    return app.doctreedir / "unfinished"


def begin_writing(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx forgets which pages an unfinished build still had to write, so write them all."""
    unfinished = _marker(app).exists()
    _marker(app).touch()
    return sorted(env.found_docs) if unfinished else []


def finish_writing(app: Sphinx, exception: Exception | None) -> None:
    if exception is None:
        _marker(app).unlink(missing_ok=True)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", take_turn, priority=FIRST)
    app.connect("env-updated", begin_writing)
    app.connect("build-finished", finish_writing, priority=LAST)
    return PARALLEL_SAFE
