"""The command on a machine that is not ideal: odd folders, a busy port, stray or old tools."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request

import pytest
from websockets.sync.client import connect

from overfit_lessons.site.build import toolchain
from overfit_lessons.site.build.builds import Build

from tiny_course import CONF, TinyCourse


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("home") / "Zoë's course [2]")
    course.lesson("a", prose="First `x^2`.")
    return course


def read_until(process, pattern):
    printed = ""
    for line in process.stdout:
        printed += line
        if found := re.search(pattern, line):
            return found
    raise AssertionError(printed)


def test_a_build_waits_for_another_and_works_in_a_folder_with_spaces_and_accents(course):
    target = course.root.with_name("mon café")
    with Build(course.root, "").lock():
        second = course.start("build", target)
        read_until(second, "Waiting for another build")
        time.sleep(2)
        assert second.poll() is None and not (course.root / "docs/lessons").exists()
    printed, _ = second.communicate()
    assert second.returncode == 0, printed
    assert "First" in (target / "lessons/part/plot_a.html").read_text(encoding="utf-8")
    assert (target / ".nojekyll").exists()


STALL = """
def setup(app):
    import os, pathlib, time

    def stall(*_):
        if pathlib.Path(app.srcdir, "stall").exists():
            print(f"Stalled in {os.getpid()}.", flush=True)
            time.sleep(100)

    app.connect("write-started", stall)
"""


def test_a_build_waits_for_an_orphaned_sphinx_and_writes_what_that_left_unwritten(tmp_path):
    course = TinyCourse(tmp_path)
    course.write("docs/conf.py", CONF + STALL)
    course.write("docs/other.rst", ":orphan:\n\nOther\n=====\n")
    script = course.lesson("old", prose="Text.")
    assert course.build() == (0, "")

    script.rename(script.with_name("plot_new.py"))
    stall = course.write("docs/stall", "")
    with course.start("build") as first:
        sphinx = int(read_until(first, r"Stalled in (\d+)")[1])
        first.kill()
        stall.unlink()
        with course.start("build") as second:
            time.sleep(8)
            waited = second.poll() is None
            os.kill(sphinx, signal.SIGKILL)
            printed, _ = second.communicate()
    assert waited and second.returncode == 0, printed
    other = (course.site / "other.html").read_text(encoding="utf-8")
    assert "plot_new.html" in other and "plot_old.html" not in other


def test_the_server_rebuilds_on_save_but_waits_its_turn(course):
    with course.start("serve", "--no-open", "--port=0") as server:
        try:
            address = read_until(server, r"Serving on http://([\d.]+:\d+)")[1]
            with connect(f"ws://{address}/websocket-reload", proxy=None) as reloads:
                with Build(course.root, "").lock():
                    course.lesson("a", prose="Second.")
                    read_until(server, "Waiting for another build")
                assert reloads.recv(timeout=120) == "refresh"
            with urllib.request.urlopen(f"http://{address}/lessons/part/plot_a.html") as page:
                assert b"Second." in page.read()
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate()[0]


def test_a_bad_port_is_refused_before_the_build(tmp_path):
    course = TinyCourse(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for port, words in (busy.getsockname()[1], "is in use"), (70000, "no port 70000"):
            status, message = course.run("serve", "--source", tmp_path, f"--port={port}")
            assert status == 1 and words in message
    assert not course.site.exists()


def test_a_space_in_a_lessons_own_name_is_refused(tmp_path):
    course = TinyCourse(tmp_path)
    script = course.lesson("my idea")
    status, message = course.build()
    assert status == 1 and message.startswith(f"{script}: ") and "space" in message


def test_only_the_pinned_packages_are_used(tmp_path, monkeypatch):
    web, out = tmp_path / "web", tmp_path / "out"
    shutil.copytree(toolchain.SITE, web, ignore=shutil.ignore_patterns("node_modules"))
    for stray in web / "node_modules/katex", tmp_path / "node_modules/d3-scale":
        stray.mkdir(parents=True)
        (stray / "index.js").write_text("throw new Error('a stray package')")
    (web / "web/probe.entry.css").write_text("p { user-select: none }")
    monkeypatch.setattr(toolchain, "SITE", web)

    assert "katex-html" in toolchain.run_script("features/maths/typeset.cjs", text='[["x", false]]')
    toolchain.run_script("build/bundle.cjs", out)
    assert "a stray package" not in (out / "lab.js").read_text(encoding="utf-8")
    assert "-webkit-user-select" in (out / "probe.css").read_text()


@pytest.mark.parametrize(
    ("script", "fault"),
    [("echo v16.20.2", "Node v16.20.2 is too old."), ("exit 1", "does not run.")],
)
def test_an_unfit_node_is_replaced_or_named(tmp_path, script, fault):
    course = TinyCourse(tmp_path)
    course.write("bin/node", f"#!/bin/sh\n{script}").chmod(0o755)
    path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    # This stands in for nodeenv, so that nothing is downloaded.
    course.write("fakes/nodeenv.py", "raise SystemExit(1)")
    places = {"PATH": path, "PYTHONPATH": tmp_path / "fakes", "XDG_CACHE_HOME": tmp_path / "cache"}
    status, message = course.build(env=os.environ | places)
    assert status == 1 and fault in message and "install Node 20 or later" in message

    fetched = course.write(f"cache/overfit-lessons/node-{toolchain.NODE_VERSION}/bin/node", "")
    fetched.write_text("#!/bin/sh\necho fetched")
    fetched.chmod(0o755)
    command = [sys.executable, "-m", toolchain.__name__, "node"]
    assert subprocess.check_output(command, env=os.environ | places).strip() == b"fetched"
