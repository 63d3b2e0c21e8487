"""What the built-in lessons are written with. They are the same values that a lesson's file holds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gaussviz.controllers.loading import new_document
from gaussviz.maths.geometry import Pair
from gaussviz.model.document import Contours, Document, Level, Step, Text
from gaussviz.model.view import Secret, TopicId, ViewId
from gaussviz.text.i18n import LANGUAGES, in_language

Cells = Sequence[Sequence[float]]


def translated(message: str) -> Text:
    return Text(**{language: in_language(language, message) for language in LANGUAGES})


def step(scene: Document, *, ask: str = "", say: str, look: str, formula: bool = False) -> Step:
    return Step(scene, translated(say), translated(look), translated(ask), formula)


def gaussian(cov: Cells, mean: Sequence[float] | None = None) -> Document:
    return new_document(np.array(cov, dtype=float), None if mean is None else np.array(mean, dtype=float))


def framed(document: Document, half: Pair, top: float, centre: Pair = (0.0, 0.0)) -> Document:
    """Steps that are compared need the same axes."""
    return document.amended("view", centre=centre, half=half, top=top)


def on(document: Document, topic: TopicId, line: int = 0, **fields: Any) -> Document:
    return document.amended(topic, **fields).amended("view", topic=topic, line=line)


def plain(document: Document) -> Document:
    """The bell and its contours, with no overlay."""
    return on(document, "density", part="formula", stage="normalised")


def showing(document: Document, *views: ViewId) -> Document:
    """One view alone, or two."""
    if len(views) == 2:
        return document.amended("view", slots=views, maximised=None)
    other = "surface" if views[0] == "plane" else "plane"
    return document.amended(
        "view",
        slots=(*views, other) if views[0] == "plane" else (other, *views),
        maximised=int(views[0] != "plane"),
    )


def hiding(document: Document, *secrets: Secret) -> Document:
    return document.amended("view", hidden=tuple(sorted(secrets)))


def with_samples(document: Document, count: int, seed: int = 0) -> Document:
    return document.amended("samples", count=count, seed=seed, everywhere=True)


def with_levels(document: Document, *radii: float, arrows: bool = False) -> Document:
    """The eigenvectors are drawn only where the lesson speaks of them."""
    return replace(
        document, contours=Contours(tuple(Level("radius", float(each)) for each in radii), arrows=arrows)
    )
