"""The page "Your own data", with its settings changed as it tells the reader to change them."""

import re
from pathlib import Path

import numpy as np
import pytest

import overfit_lessons as ol

PAGE = (Path(__file__).parents[2] / "docs" / "your_own_data.md").read_text("utf-8")
CELLS = re.findall(r"(?s)```\{code-cell\}\n(?!:tags)(.*?)```", PAGE)
UNSURE = "Too few rows, or too weak a pattern"


@pytest.fixture
def work_through(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def work_through(columns, **settings):
        rows = [columns, *zip(*columns.values(), strict=True)]
        Path("mine.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
        target, *inputs = (name for name in columns if name != settings.get("GROUP"))
        names = {}
        for cell in CELLS:
            exec(cell, names)
            if "FILE =" in cell:
                names |= {"FILE": "mine.csv", "TARGET": target, "INPUTS": inputs, **settings}
        return names, capsys.readouterr().out

    return work_through


def test_labels_are_classified(work_through):
    x, diagnosis = ol.datasets.wisconsin()
    columns = {"diagnosis": diagnosis} | dict(zip(ol.datasets.wisconsin_names(), x.T, strict=True))
    names, printed = work_through(columns, DEGREES=[1])
    assert "Test error rate" in printed and UNSURE not in printed
    assert names["error"] < 0.08 < names["plain"]


def test_groups_stay_out_of_the_test_set(work_through):
    x, wet, camera = ol.datasets.camera_frames(cameras=20)
    columns = {"wet": np.where(wet, "yes", "no"), "a": x[:, 0], "b": x[:, 1], "camera": camera}
    names, _ = work_through(columns, GROUP="camera")
    assert not {*camera[names["train"]]} & {*camera[names["test"]]}


def test_noise_is_seldom_taken_for_a_pattern(work_through):
    samples = np.random.default_rng(0).normal(size=(40, 4, 60))
    printed = [work_through(dict(zip("yabc", each, strict=True)))[1] for each in samples]
    assert sum(UNSURE in text for text in printed) >= 38
