"""Node and the pinned npm packages, fetched once into the user's cache.

``python -m overfit_lessons.site.toolchain npm run lint`` runs any Node tool on the web sources.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

WEB = Path(__file__).with_name("web")
NODE_VERSION = "22.14.0"  # fetched only where the machine has no Node


def digest(files: Iterable[Path]) -> str:
    """A short fingerprint of the files' names and contents."""
    parts = (file.name.encode() + file.read_bytes() for file in sorted(files))
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """A folder in the cache, which ``fill`` makes the first time. It is whole or absent."""
    folder = user_cache_path("overfit-lessons", ensure_exists=True) / name
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            if not folder.exists():  # another build may have got there first
                draft.rename(folder)
    return folder


def run(*command: str | Path, cwd: Path = WEB, text: str | None = None, **variables: str) -> str:
    """Run a Node tool and return what it printed."""
    path = _search_path()
    program = shutil.which(command[0], path=path) or command[0]
    done = subprocess.run(
        [program, *command[1:]],
        cwd=cwd,
        env=os.environ | {"PATH": path} | variables,
        input=text,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise RuntimeError(f"{Path(program).name} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


@cache
def node_modules() -> Path:
    """The packages of web/package-lock.json."""
    manifests = [WEB / "package.json", WEB / "package-lock.json"]

    def install(folder: Path) -> None:
        print("Fetching the site's npm packages…", flush=True)
        for manifest in manifests:
            shutil.copy(manifest, folder)
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cached(f"npm-{digest(manifests)}", install) / "node_modules"


@cache
def _search_path() -> str:
    path = os.environ.get("PATH", "")
    if shutil.which("node") and shutil.which("npm"):
        return path
    command = [sys.executable, "-m", "nodeenv", "--force", f"--node={NODE_VERSION}"]
    home = cached(f"node-{NODE_VERSION}", lambda to: subprocess.run([*command, to], check=True))
    return os.pathsep.join([str(home / "bin"), str(home / "Scripts"), path])


if __name__ == "__main__":
    try:
        print(run(*sys.argv[1:]))
    except RuntimeError as error:
        sys.exit(str(error))
