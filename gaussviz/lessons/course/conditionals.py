"""Marginals and conditionals: blocks, precision, and the regression line."""

from gaussviz.controllers import projecting
from gaussviz.controllers.loading import example_document
from gaussviz.lessons.building import (
    framed,
    gaussian,
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.model.document import Document, Step
from gaussviz.model.view import ViewId
from gaussviz.text.i18n import N_


def _marks(given: float, line: int = 0, regression: bool = False) -> Document:
    document = framed(
        with_levels(gaussian([[100, 90], [90, 225]], [70, 60]), 2), (36.0, 42.0), 0.002, (70.0, 60.0)
    )
    document = on(document, "condition", line, values=(given, 60.0), regression=regression)
    return showing(document, "plane") if regression else showing(document, "plane", "topic")


def _three(line: int, *views: ViewId) -> Document:
    return showing(with_levels(example_document("ellipsoid")), *views).amended("view", line=line)


def steps() -> list[Step]:
    chain = with_levels(projecting.show_pair(example_document("chain"), (0, 4)), 2)
    return [
        step(
            _marks(70.0),
            say=N_(
                "x₁ and x₂ are a student's marks in two exams. "
                "The marginal of x₂ ignores x₁. It is Gaussian, "
                "and is simply read off: mean 60, variance Σ₂₂ = {variance2}."
            ),
            look=N_("the blue curve on the right."),
        ),
        step(
            _marks(80.0),
            ask=N_(
                "A student scores 80 in the first exam, 10 above its mean. Should we expect 70 in the second?"
            ),
            say=N_("A little less: {conditional_mean}. Each mark above the mean is worth Σ₁₂/Σ₁₁ = {slope}."),
            look=N_("the orange curve, the conditional. It is the cut along the line, rescaled to area 1."),
        ),
        step(
            _marks(55.0, 1),
            ask=N_(
                "Another student scores 55. "
                "Are we more or less certain about their second mark than about the "
                "first student's?"
            ),
            say=N_(
                "Equally. The conditional variance is {conditional_variance} whatever x₁ is, "
                "and less than the "
                "marginal's {variance2}."
            ),
            look=N_("the orange curve moves, but keeps its width."),
            formula=True,
        ),
        step(
            _marks(90.0, regression=True),
            ask=N_("The conditional means of all the cuts form a line. Is it the major axis of the ellipse?"),
            say=N_(
                "No, this regression line is flatter: its slope is {slope}. It halves every vertical chord, "
                "whereas the major axis halves the chords at right angles to itself."
            ),
            look=N_("it meets the ellipse where that is upright."),
        ),
        step(
            _three(0, "plane", "ellipsoid"),
            say=N_(
                "With more variables, split them into blocks: a, which we ask about, and b, which is given. "
                "Here a is x₁ and x₂, and b is x₃ = 1.5."
            ),
            look=N_("the shadow on the floor is a's marginal, and the orange cut is its conditional."),
        ),
        step(
            _three(1, "matrices"),
            ask=N_(
                "The marginal of a has the covariance Σ_{aa}, "
                "its own block of Σ. Is the conditional's larger "
                "or smaller?"
            ),
            say=N_(
                "Smaller. As with the exams, we take away what b explains: Σ_{a|b} = Σ_{aa} − "
                "Σ_{ab}Σ_{bb}⁻¹Σ_{ba}."
            ),
            look=N_("the variances on the two diagonals."),
        ),
        step(
            _three(4, "matrices"),
            ask=N_(
                "The inverse P = Σ⁻¹ is called the precision. What does its block P_{aa} describe: the "
                "marginal, or the conditional?"
            ),
            say=N_(
                "The conditional: its inverse is Σ_{a|b}. "
                "So a marginal keeps a block of Σ, and a conditional "
                "keeps a block of Σ⁻¹."
            ),
            look=N_("the last two matrices are equal."),
        ),
        step(
            framed(chain, (2.6, 6.0), 0.2).amended("view", cell=(0, 4), equal_scales=False),
            ask=N_(
                "In a random walk of five steps, "
                "the positions x₁ and x₅ are correlated. Are they still, once "
                "we know x₃?"
            ),
            say=N_(
                "No: x₃ stands between them. Σ has no zeros, "
                "but Σ⁻¹ has one for every pair that is independent "
                "given the rest."
            ),
            look=N_("the dashed marginal is tilted, and the conditional is not."),
        ),
    ]
