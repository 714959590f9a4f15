"""Put questions to the lab's engine as its page does."""

import json
import re

import numpy as np

from overfit_lessons.browser import lab
from overfit_lessons.browser.lab.presets import PRESETS
from overfit_lessons.families import IN_LAB

POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ",%")


def question(what, data, model, stops=None, **settings):
    preset = PRESETS.get(data.get("preset"))
    columns, family = preset.columns if preset else data, IN_LAB[model]
    knobs = family.knobs(len(columns["names"]) - 1, bool(columns["labels"]))
    usual = family.model(bool(columns["labels"])).settings
    return json.dumps(
        {
            "ask": what,
            "data": data,
            "model": model,
            "settings": {knob.name: usual[knob.name] for knob in knobs} | settings,
            "stops": {knob.name: knob.stops for knob in knobs} | (stops or {}),
            "frame": preset.frame if preset else [[0, 1], [0, 1]],
        }
    )


def replies(*about, **settings):
    """Each early reply, or None for a slice that had none, and then the last."""
    asked = question(*about, **settings)
    while "soFar" in (reply := json.loads(lab.respond(asked))):
        yield reply["soFar"]
    yield reply


def answer(*about, **settings):
    return list(replies(*about, **settings))[-1]


def own(points, labels=None):
    return {"names": ["a", "b", "c"][: len(points[0])], "labels": labels, "points": points}


def value(text):
    """The number that a reader sees."""
    plain = re.sub("(?:(?<=\\d)×|^)10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "e", text).translate(POWERS)
    return float(re.sub("^e", "1e", plain)) / (100 if "%" in text else 1)


def surface(drawing):
    """The inputs at which a fit was drawn, and its heights there."""
    heights = drawing["low"] + drawing["step"] * np.array(drawing["heights"])
    spans = drawing["frame"][: 1 if len(heights) == 1 else 2]
    steps = np.meshgrid(*(np.linspace(*span, heights.shape[1]) for span in spans))
    return np.column_stack([each.ravel() for each in steps]), heights.ravel()
