"""Times drags in every topic against the Slice topic's, which is timed around each. Prints JSON."""

import json
import statistics
import sys
from dataclasses import replace

import numpy as np
from frames import drag, knob_of, open_window, rest
from PySide6.QtWidgets import QWidget

from gaussviz.controllers import components, em
from gaussviz.controllers.framing import fitted
from gaussviz.controllers.loading import example_document, new_document, with_topic
from gaussviz.controllers.projecting import slots_of

ROUNDS = 2
MANY = {"count": 100_000, "everywhere": True}
# Each: the topic, its record's fields, the samples' fields, and its own grip in the plane view or slider.
ROWS = {
    "Density: bowl": ("density", {"stage": "square"}, {}, None),
    "Density: terms": ("density", {"part": "terms"}, {}, "direction"),
    "Density: antisymmetric": ("density", {"part": "skew"}, {}, "probe-1"),
    "Density: direction": ("density", {"part": "direction"}, {}, "direction"),
    "Distance: two probes": ("distance", {"compares": True}, {}, "probe-1"),
    "Probability: ellipse": ("probability", {}, {}, "region"),
    "Probability: rectangle": ("probability", {"shape": "rectangle"}, {}, "region"),
    "Probability: half-plane": ("probability", {"shape": "half-plane"}, {}, "region"),
    "Condition": ("condition", {"product": True}, {}, "given-1"),
    "Transform": ("transform", {"progress": 1.5}, {}, "progress-slider"),
    "Samples: 200": ("samples", {"quadrants": True}, {}, None),
    "Samples: 10,000": ("samples", {}, {"count": 10_000}, None),
    "100,000: Samples": ("samples", {"quadrants": True}, MANY, None),
    "100,000: Slice": ("slice", {}, MANY, "plane"),
    "100,000: direction": ("density", {"part": "direction"}, MANY, "direction"),
    "100,000: ellipse": ("probability", {}, MANY, "region"),
    "100,000: rectangle": ("probability", {"shape": "rectangle"}, MANY, "region"),
    "100,000: Transform": ("transform", {"progress": 1.5}, MANY, "progress-slider"),
}


def documents(start):
    for name, (topic, fields, samples, grip) in ROWS.items():
        yield name, with_topic(start.amended(topic, **fields).amended("samples", **samples), topic), grip
    crowd = start
    for count in range(2, 9):
        crowd = components.add(crowd)
        if count in (3, 8):
            yield f"Slice: {count} Gaussians", replace(crowd, selected=0, view=fitted(crowd)), None
        if count in (2, 3):
            summed = replace(crowd, selected=0).amended("view", topic="mixture")
            yield f"Mixture: {count} Gaussians", replace(summed, view=fitted(summed)), None
    faithful = example_document("faithful")
    yield "Data: Old Faithful", faithful, "mean"
    yield (
        "Mixture: Old Faithful",
        with_topic(em.start_by_kmeans(faithful.amended("mixture", part="em")), "mixture"),
        "mean",
    )
    yield "One dimension", new_document(np.array([[4.0]])), "spread"
    yield "100,000: one dimension", new_document(np.array([[4.0]])).amended("samples", **MANY), "spread"


def timed(window, document, grip):
    """Of the ρ slider, unless a grip is named."""
    window.session.start_over(document)
    rest(350)

    def find(name):
        return next(each for each in window.workspace.findChildren(QWidget, name) if each.isVisible())

    left, right = map(find, slots_of(document) if document.dim > 1 else ("curve", "exponent"))
    if grip is None or grip.endswith("-slider"):
        target, reach = knob_of(find, (grip or "rho").removesuffix("-slider")), (-23, 0)
    else:
        target, reach = (left, left.grip(grip).position), np.array([-55, 22]) * window.width() / 1280
    return drag(window, *target, reach, [left.viewport(), right.viewport()], rounds=1)["median"]


def measure():
    window = open_window()
    start, results = window.session.document, {}
    for name, document, grip in documents(start):
        if not all(word in name for word in sys.argv[1:]):
            continue
        grips = {"ρ": None} if document.dim > 1 and not document.data.present else {}
        grips |= {"own": grip} if grip else {}
        timed(window, document, next(iter(grips.values())))  # its panel is built, and its formula typeset
        ratios, before = {key: [] for key in grips}, timed(window, start, None)
        for _round in range(ROUNDS):
            times, after = (
                {key: timed(window, document, each) for key, each in grips.items()},
                timed(window, start, None),
            )
            for key, milliseconds in times.items():
                ratios[key].append(2 * milliseconds / (before + after))
            before = after
        results[name] = {key: statistics.median(values) for key, values in ratios.items()}
    return results


if __name__ == "__main__":
    print(json.dumps(measure()))
