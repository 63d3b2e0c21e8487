"""The tabs at the bottom. A topic is its record, its controller, its parts, and one entry in this list."""

from functools import lru_cache

from gaussviz.controllers import data as data_edits
from gaussviz.controllers import density as density_edits
from gaussviz.controllers import (
    em,
    events,
    partition,
    probing,
    sampling,
    simplifying,
    slicing,
    transforming,
)
from gaussviz.model.derived import derived
from gaussviz.model.document import Document
from gaussviz.model.marks import Mark
from gaussviz.model.view import TopicId
from gaussviz.text.i18n import N_, holding_text
from gaussviz.topics import condition, distance, one_dimension
from gaussviz.topics.common.controls import but_for_orbit
from gaussviz.topics.common.topic import Topic
from gaussviz.topics.data.controls import data_controls
from gaussviz.topics.data.lines import data_explanation, data_lines
from gaussviz.topics.data.overlay import data_overlay
from gaussviz.topics.data.plots import data_picture
from gaussviz.topics.density.controls import density_controls
from gaussviz.topics.density.lines import density_lines
from gaussviz.topics.density.overlay import density_overlay
from gaussviz.topics.density.plots import density_picture
from gaussviz.topics.mixture.controls import mixture_controls
from gaussviz.topics.mixture.explanation import mixture_lines, mixture_picture
from gaussviz.topics.mixture.overlay import mixture_overlay
from gaussviz.topics.probability import explanation as chi_square
from gaussviz.topics.probability.controls import probability_controls
from gaussviz.topics.probability.overlay import probability_overlay
from gaussviz.topics.samples.controls import samples_controls
from gaussviz.topics.samples.explanation import samples_lines, samples_overlay, samples_picture
from gaussviz.topics.slice import plots as slice_plots
from gaussviz.topics.slice.controls import slice_controls
from gaussviz.topics.slice.explanations import slice_lines
from gaussviz.topics.slice.overlay import slice_overlay
from gaussviz.topics.spectrum import spectrum_controls, spectrum_lines, spectrum_overlay, spectrum_picture
from gaussviz.topics.transform.controls import transform_controls
from gaussviz.topics.transform.explanation import transform_lines, transform_picture
from gaussviz.topics.transform.overlay import transform_overlay

TOPICS: dict[TopicId, Topic] = {
    "slice": Topic(
        N_("Slice"),
        slice_controls,
        slice_overlay,
        slice_plots.slice_picture,
        slice_lines,
        slicing.sweep,
        slicing.obstacle,
        slice_plots.picture_inputs,
    ),
    "density": Topic(
        N_("Density"),
        density_controls,
        density_overlay,
        density_picture,
        density_lines,
        density_edits.animation,
        density_edits.obstacle,
    ),
    "distance": Topic(
        N_("Distance"),
        distance.distance_controls,
        distance.distance_overlay,
        distance.distance_picture,
        distance.distance_lines,
        probing.animation,
        probing.obstacle,
    ),
    "probability": Topic(
        N_("Probability"),
        probability_controls,
        probability_overlay,
        chi_square.chi_square_picture,
        chi_square.probability_lines,
        events.animation,
        events.obstacle,
        chi_square.picture_inputs,
    ),
    "condition": Topic(
        N_("Condition"),
        condition.condition_controls,
        condition.condition_overlay,
        condition.condition_picture,
        condition.condition_lines,
        partition.animation,
        partition.obstacle,
        is_wide=partition.is_open,
    ),
    "transform": Topic(
        N_("Transform"),
        transform_controls,
        transform_overlay,
        transform_picture,
        transform_lines,
        transforming.animation,
        transforming.obstacle,
    ),
    "samples": Topic(
        N_("Samples"),
        samples_controls,
        samples_overlay,
        samples_picture,
        samples_lines,
        sampling.animation,
    ),
    "data": Topic(
        N_("Data"),
        data_controls,
        data_overlay,
        data_picture,
        data_lines,
        None,
        data_edits.obstacle,
        explanation=data_explanation,
    ),
    "mixture": Topic(
        N_("Mixture"),
        mixture_controls,
        mixture_overlay,
        mixture_picture,
        mixture_lines,
        em.animation,
        em.obstacle,
    ),
    "spectrum": Topic(
        N_("Spectrum"),
        spectrum_controls,
        spectrum_overlay,
        spectrum_picture,
        spectrum_lines,
        simplifying.animation,
        simplifying.obstacle,
    ),
}
ONE_DIMENSION = Topic(
    N_("One dimension"),
    one_dimension.interval_controls,
    one_dimension.interval_overlay,
    one_dimension.cumulative_picture,
    one_dimension.interval_lines,
    events.animation,
    one_dimension.obstacle,
)


def active_topic(document: Document) -> Topic:
    return TOPICS[document.view.topic] if document.dim > 1 else ONE_DIMENSION


def active_overlay(document: Document) -> list[Mark]:
    return _overlay(but_for_orbit(document), derived.revision)


@holding_text
@lru_cache(maxsize=3)  # each view asks for it
def _overlay(document: Document, _revision: int) -> list[Mark]:
    return active_topic(document).overlay(document)
