"""The entries of the Examples menu."""

from dataclasses import dataclass, field
from typing import Any

from gaussviz.model.document import Held
from gaussviz.text.i18n import N_

Rows = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Example:
    title: str
    cov: Rows
    mean: tuple[float, ...] = ()  # by default 0
    before: tuple[tuple[tuple[float, float], Rows], ...] = ()  # the mean and Σ of further Gaussians
    samples: int = 0  # of each, to show at once
    reach: float | None = None  # of fixed axes around the origin
    view: dict[str, Any] = field(default_factory=dict)  # how it is best seen
    held: tuple[Held, ...] = ()  # it then opens on the partition


START: Rows = ((5, 2), (2, 2))

EXAMPLES = {
    "standard": Example(N_("Standard: Σ = I"), ((1, 0), (0, 1))),
    "isotropic": Example(N_("Isotropic: Σ = 4I"), ((4, 0), (0, 4))),
    "diagonal": Example(N_("Diagonal: unequal variances"), ((4, 0), (0, 1))),
    "positive": Example(N_("Positive correlation: ρ = 0.8"), ((2.5, 2), (2, 2.5))),
    "negative": Example(N_("Negative correlation: ρ = −0.8"), ((2.5, -2), (-2, 2.5))),
    "nearly-singular": Example(N_("Nearly singular: ρ = 0.99"), ((4, 1.98), (1.98, 1))),
    "singular": Example(N_("Singular: ρ = 1"), ((4, 2), (2, 1))),
    "not-a-covariance": Example(N_("Not a covariance: ρ = −3"), ((4, -3), (-3, 0.25))),
    "three-clouds": Example(
        N_("Three clouds, one of them impossible"),
        ((4, -3), (-3, 0.25)),
        mean=(4, 4),
        before=(((0, 0), ((1, 0), (0, 1))), ((0, -5), ((4, 0), (0, 0.25)))),
        samples=2000,
        reach=10,
    ),
    "ellipsoid": Example(
        N_("An ellipsoid in three dimensions"),
        ((4, 1.2, 1.8), (1.2, 2, -0.4), (1.8, -0.4, 3)),
        view={"slots": ("plane", "ellipsoid"), "reading": "covariance"},
        held=(Held(2, 1.5),),
    ),
    "chain": Example(
        N_("A chain: its precision has zeros"),
        tuple(tuple(min(row, column) for column in range(1, 6)) for row in range(1, 6)),  # a random walk
        view={"slots": ("plane", "matrices"), "reading": "precision", "cell": (0, 2)},
        held=(Held(2, 1.0),),
    ),
    "impossible-correlations": Example(
        N_("Correlations that are impossible together"),
        ((1, 0.8, 0.6), (0.8, 1, -0.5), (0.6, -0.5, 1)),
        view={"slots": ("plane", "pairs"), "reading": "correlation", "cell": (1, 2)},
    ),
}


@dataclass(frozen=True)
class DataExample:
    title: str
    columns: tuple[str, ...] | None = None
    group: str | None = None
    one_by_one: bool = False  # its groups would hide each other
    file: str = ""  # in resources/data; by default its id
    standardised: bool = False
    pair: tuple[int, int] = (0, 1)
    view: dict[str, Any] = field(default_factory=dict)


DATA_EXAMPLES = {
    "faithful": DataExample(N_("Old Faithful: eruptions of a geyser")),
    "iris": DataExample(N_("Iris: three species of flower"), group="species"),
    "penguins": DataExample(
        N_("Palmer penguins"),
        ("bill length (mm)", "bill depth (mm)", "flipper length (mm)", "body mass (g)"),
        "species",
    ),
    "anscombe": DataExample(N_("Anscombe's quartet"), ("x", "y"), "set", one_by_one=True),
    "iris-4d": DataExample(
        N_("Iris in four dimensions"),
        group="species",
        file="iris",
        view={"slots": ("plane", "pairs"), "reading": "correlation"},
    ),
    "wine": DataExample(
        N_("Wine: 13 measurements"),
        standardised=True,
        pair=(5, 6),
        view={"slots": ("plane", "matrices"), "reading": "correlation", "topic": "spectrum", "cell": (5, 6)},
    ),
}
