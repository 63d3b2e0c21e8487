"""The Samples topic: how many points, and which."""

import math

from gaussviz.controllers.limits import whole_number
from gaussviz.maths.rounding import to_digits
from gaussviz.model.animation import Animation, to_and_fro
from gaussviz.model.document import Document

MOST_SAMPLES = 100_000
LARGEST_SEED = 999_999


def set_count(document: Document, value: float) -> Document:
    return document.amended("samples", count=whole_number(value, 1, MOST_SAMPLES))


def set_magnitude(document: Document, value: float) -> Document:
    """The count's logarithm, which is what the slider moves."""
    return set_count(document, round(to_digits(10**value, 2)))


def set_seed(document: Document, value: float) -> Document:
    return document.amended("samples", seed=whole_number(value, 0, LARGEST_SEED))


def draw_again(document: Document) -> Document:
    return set_seed(document, (document.samples.seed + 1) % (LARGEST_SEED + 1))


def animation(document: Document) -> Animation:
    return to_and_fro(0.3, max(4.0, math.log10(document.samples.count)), 0.0, set_magnitude)
