"""The entries of the Examples menu."""

from dataclasses import dataclass

from gaussviz.text.i18n import N_

Rows = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Example:
    title: str
    cov: Rows
    mean: tuple[float, float] = (0, 0)
    before: tuple[tuple[tuple[float, float], Rows], ...] = ()  # the mean and Σ of further Gaussians
    samples: int = 0  # of each, to show at once
    reach: float | None = None  # of fixed axes around the origin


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
}


@dataclass(frozen=True)
class DataExample:
    title: str
    columns: tuple[str, ...] | None = None
    group: str | None = None
    one_by_one: bool = False  # its groups would hide each other


# Each is resources/data/<id>.csv.
DATA_EXAMPLES = {
    "faithful": DataExample(N_("Old Faithful: eruptions of a geyser")),
    "iris": DataExample(N_("Iris: three species of flower"), group="species"),
    "penguins": DataExample(
        N_("Palmer penguins"),
        ("bill length (mm)", "bill depth (mm)", "flipper length (mm)", "body mass (g)"),
        "species",
    ),
    "anscombe": DataExample(N_("Anscombe's quartet"), ("x", "y"), "set", one_by_one=True),
}
