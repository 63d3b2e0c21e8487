"""The ten built-in lessons, in order."""

from collections.abc import Callable
from functools import cache

from gaussviz.lessons.building import translated
from gaussviz.lessons.course import (
    axes,
    bell,
    conditionals,
    fitting,
    independence,
    mixtures,
    parameters,
    reading,
    slices,
    stretching,
)
from gaussviz.model.document import Lesson, Step
from gaussviz.text.i18n import N_, _

COURSE: dict[str, tuple[str, Callable[[], list[Step]]]] = {
    "bell": (N_("From one dimension to two"), bell.steps),
    "reading": (N_("Reading Σ"), reading.steps),
    "axes": (N_("Eigenvectors and Mahalanobis distance"), axes.steps),
    "slices": (N_("Slicing the bell"), slices.steps),
    "independence": (N_("Diagonal Σ and independence"), independence.steps),
    "stretching": (N_("Every Gaussian is a stretched standard one"), stretching.steps),
    "conditionals": (N_("Marginals and conditionals"), conditionals.steps),
    "fitting": (N_("Fitting data"), fitting.steps),
    "parameters": (N_("Too many parameters"), parameters.steps),
    "mixtures": (N_("When one bell fails"), mixtures.steps),
}


@cache
def built_in(name: str) -> Lesson:
    if name not in COURSE:
        message = _("There is no lesson “{name}”. The lessons are: {names}.")
        raise ValueError(message.format(name=name, names=", ".join(COURSE)))
    title, steps = COURSE[name]
    return Lesson(translated(title), tuple(steps()))
