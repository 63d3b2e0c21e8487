"""When one bell fails: mixtures and EM on Old Faithful."""

from dataclasses import replace

from gaussviz.controllers import em
from gaussviz.controllers.loading import example_document, gathered
from gaussviz.lessons.building import (
    framed,
    gaussian,
    hiding,
    on,
    showing,
    step,
    with_levels,
)
from gaussviz.model.document import Step
from gaussviz.text.i18n import N_


def steps() -> list[Step]:
    one = framed(with_levels(example_document("faithful"), 2), (2.4, 34.0), 0.05, (3.5, 70.0))
    guesses = gathered([gaussian([[0.3, 0], [0, 50]], mean) for mean in ([2.5, 75], [4.2, 60])])
    placed = on(with_levels(replace(one, components=guesses.components)), "mixture", part="em")
    start = showing(em.go_to(placed, 0), "plane")
    end = em.run_to_end(start)
    return [
        step(
            hiding(showing(one, "plane"), "matrix", "results", "shape"),
            ask=N_(
                "Each point is an eruption of the geyser Old Faithful: "
                "its length, and the wait until the next. "
                "Where will one Gaussian put its peak?"
            ),
            say=N_(
                "At the mean, {mean}, where there are few points. One bell cannot show two kinds of "
                "eruption. Its log-likelihood is {log_likelihood}."
            ),
            look=N_("the gap in the middle."),
        ),
        step(
            start,
            say=N_(
                "A mixture adds up several Gaussians, "
                "with weights that sum to 1. We start with two, A and B, "
                "placed badly on purpose. The log-likelihood is {mixture_log_likelihood}."
            ),
            look=N_("nobody has told us which point belongs to which."),
        ),
        step(
            em.go_to(start, 1),
            ask=N_("If these two were right, which of them would have drawn each point?"),
            say=N_(
                "We can only give probabilities, called responsibilities: "
                "each Gaussian's share of the density "
                "at that point. Working them out is the E step."
            ),
            look=N_("the colours blend near the dashed border."),
        ),
        step(
            em.go_to(start, 2),
            ask=N_(
                "Now fit each Gaussian anew, counting every point by its responsibility. Where do they go?"
            ),
            say=N_(
                "Each moves to the middle of its own colour. This is the M step, and it has raised the "
                "log-likelihood to {mixture_log_likelihood}."
            ),
            look=N_("both have tilted to follow their points."),
        ),
        step(
            showing(em.go_to(start, 8), "plane", "topic"),
            ask=N_("The EM algorithm repeats these two steps. Can the log-likelihood ever fall?"),
            say=N_("Never. After {iteration} rounds it is {mixture_log_likelihood}."),
            look=N_("the climb on the right."),
        ),
        step(
            showing(end, "plane", "surface"),
            say=N_(
                "It settles at {mixture_log_likelihood}, far above the single Gaussian's. A has the weight "
                "{weight}. EM finds only a local maximum, so in practice it is started several times."
            ),
            look=N_("one bell for each kind of eruption."),
        ),
        step(
            showing(on(end, "mixture", part="bic"), "plane", "topic"),
            ask=N_("More Gaussians always fit at least as well. Should we use more than two?"),
            say=N_(
                "BIC charges for each one's six parameters, "
                "and lower is better. The second Gaussian earns that "
                "many times over, and a third does not."
            ),
            look=N_("BIC against the number of Gaussians, K."),
        ),
    ]
