"""Bringing in a whole matrix: at the start, from an example, or from the clipboard."""

from dataclasses import replace
from functools import partial

import numpy as np

from gaussviz.controllers import components, variables
from gaussviz.controllers.covariance import constrained, set_matrix, set_mean, set_structure
from gaussviz.controllers.data import set_standardised, with_table
from gaussviz.controllers.drafts import cause_of
from gaussviz.controllers.framing import fitted, is_usable
from gaussviz.controllers.gestures import all_settled, settled
from gaussviz.controllers.limits import check_matrix
from gaussviz.controllers.placing import into_view
from gaussviz.controllers.problems import InvalidEdit, Offer
from gaussviz.controllers.projecting import refitted, show_pair
from gaussviz.controllers.variables import default_names
from gaussviz.files.matrix_reading import MAX_DIM
from gaussviz.files.tables import load_table
from gaussviz.maths.arrays import Array, symmetric_part
from gaussviz.maths.gaussian import Gaussian
from gaussviz.maths.repair import keep_variances
from gaussviz.maths.validity import explain_asymmetry
from gaussviz.model.document import Document, Projection
from gaussviz.model.examples import DATA_EXAMPLES, EXAMPLES, START, Example
from gaussviz.model.table import Table
from gaussviz.model.view import TopicId, View
from gaussviz.resources import resource
from gaussviz.text.i18n import _


def new_document(matrix: Array, mean: Array | None = None, most: int = MAX_DIM) -> Document:
    """One that starts invalid has its repair behind it."""
    if len(matrix) > most:
        raise InvalidEdit(_("This is too large: the limit is {limit} variables.").format(limit=most))
    check_matrix(matrix)
    if cause := explain_asymmetry(matrix):
        raise InvalidEdit(cause)
    matrix = symmetric_part(matrix)
    valid = keep_variances(matrix) if cause_of(matrix) else matrix
    component = components.component_of(Gaussian(np.zeros(len(matrix)), valid))
    document = Document((component,), default_names(len(matrix)))
    document = settled(set_matrix(document if mean is None else set_mean(document, mean), matrix))
    return into_view(replace(document, view=fitted(document)))


def gathered(documents: list[Document]) -> Document:
    """The Gaussians of several new documents in one, with the last selected."""
    document, *rest = documents
    for other in rest:
        if other.dim != document.dim:
            raise InvalidEdit(_("The Gaussians must all have the same number of dimensions."))
        document = components.append(document, other.component)
    return into_view(replace(document, view=fitted(document)))


def starting_document() -> Document:
    return new_document(np.array(START, dtype=float))


def table_document(table: Table) -> Document:
    return with_table(starting_document(), table)


def example_document(name: str) -> Document:
    if name in DATA_EXAMPLES:
        return load_example(starting_document(), name)
    example = EXAMPLES[name]
    moments = (*example.before, (example.mean or (0,) * len(example.cov), example.cov))
    document = gathered(
        [new_document(np.array(cov, dtype=float), np.array(mean, dtype=float)) for mean, cov in moments]
    )
    if example.samples:
        document = document.amended("samples", count=example.samples, everywhere=True).amended(
            "view", topic="samples"
        )
    if example.held:
        document = refitted(_arranged(document, example))
    document = document.amended("view", **example.view)
    if example.reach:
        document = document.amended("view", centre=(0.0, 0.0), half=(float(example.reach),) * 2)
    return document


def load_example(document: Document, name: str) -> Document:
    """Takes its Gaussians, and keeps what the topics do with them."""
    if data := DATA_EXAMPLES.get(name):
        table = load_table(resource("data", f"{data.file or name}.csv"), data.columns, data.group)
        document = with_table(document.amended("view", slots=View.slots, reading=View.reading), table)
        document = (set_standardised(document, True) if data.standardised else document).amended(
            "view", **data.view
        )
        document = show_pair(document, data.pair)
        first, *rest = document.components
        return replace(
            document,
            components=(first, *(replace(each, hidden=data.one_by_one) for each in rest)),
            selected=0,
        )
    if document.data.present:
        document = variables.without_data(document).amended("view", equal_scales=True)
    source = example_document(name)
    if document.view.topic in ("data", "spectrum"):  # they would have nothing to show
        document = document.amended("view", topic="slice", line=0)
    document = document.amended("view", slots=View.slots) if document.dim > 2 else document
    document = variables.set_dimension(document, source.dim).amended("view", **EXAMPLES[name].view)
    document = replace(
        document,
        components=source.components,
        selected=source.selected,
        names=source.names,
        projection=Projection(),
    )
    document = _arranged(document, EXAMPLES[name])
    if EXAMPLES[name].samples:
        document = replace(document, samples=source.samples).amended("view", topic="samples", line=0)
    return into_view(document)


def _arranged(document: Document, example: Example) -> Document:
    if not example.held:
        return document
    document = document.amended("projection", held=example.held).amended(
        "condition", partitioned=True, alone=False
    )
    return all_settled(document.amended("view", topic="condition", line=0))


def with_topic(document: Document, topic: TopicId) -> Document:
    """Fits the axes anew if the topic needs more room."""
    opened = document.amended("view", topic=topic, line=0) if topic != document.view.topic else document
    keeps_axes = document.view.locked or is_usable(opened) or not is_usable(document)
    return opened if keeps_axes else replace(opened, view=fitted(opened))


def paste_matrix(document: Document, matrix: Array) -> Document:
    if cause := explain_asymmetry(matrix):
        repair = partial(_paste_as_full, matrix=symmetric_part(matrix))
        raise InvalidEdit(
            _("Not pasted. {cause}").format(cause=cause),
            Offer(_("Use its symmetric part, (A + Aᵀ)/2"), repair),
        )
    structure = document.component.structure
    if not np.array_equal(matrix, nearest := constrained(matrix, structure)):
        raise InvalidEdit(
            _("Not pasted: that matrix is not diagonal.")
            if structure == "diagonal"
            else _("Not pasted: that matrix is not isotropic."),
            Offer(_("Switch to Full and paste it"), partial(_paste_as_full, matrix=matrix)),
            Offer(_("Paste the nearest matrix of this structure"), partial(paste_matrix, matrix=nearest)),
        )
    document = variables.set_dimension(document, len(matrix))
    old = document.component
    new = new_document(matrix, old.gaussian.mean).component
    pasted = document.with_component(replace(new, name=old.name, colour=old.colour, weight=old.weight))
    return into_view(set_structure(pasted, structure))


def _paste_as_full(document: Document, matrix: Array) -> Document:
    return paste_matrix(set_structure(document, "full"), matrix)
