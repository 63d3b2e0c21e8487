"""Opens a scene file, and holds it to the rules that every edit obeys."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from gaussviz.controllers.authoring import LONGEST_TEXT, MOST_STEPS
from gaussviz.controllers.components import LONGEST_NAME, MOST_COMPONENTS
from gaussviz.controllers.contours import MOST_LEVELS
from gaussviz.controllers.covariance import constrained
from gaussviz.controllers.drafts import cause_of
from gaussviz.controllers.em import current_run
from gaussviz.controllers.events import LARGEST_SHELL
from gaussviz.controllers.framing import fitted, orbited, with_region
from gaussviz.controllers.gestures import settled
from gaussviz.controllers.limits import LARGEST, check_matrix, check_size
from gaussviz.controllers.mixing import visible
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.controllers.sampling import LARGEST_SEED, MOST_SAMPLES
from gaussviz.controllers.slicing import LARGEST_RADIUS, check_level
from gaussviz.controllers.transforming import LARGEST_ENTRY, stage_count
from gaussviz.files.scene import damaged, read_scene
from gaussviz.maths import forms
from gaussviz.maths.arrays import Array
from gaussviz.maths.fitting import structures_for
from gaussviz.maths.geometry import Box
from gaussviz.model.document import Component, Document, Form, Projection, cells_of
from gaussviz.model.lens import MOST_LISTED
from gaussviz.model.projection import pair_block, shown_block
from gaussviz.model.table import MOST_COLUMNS
from gaussviz.model.view import View
from gaussviz.text.i18n import _

_LONGEST_NAME = 1000


def open_scene(path: Path, table_beside: Callable[[str], Path] | None = None) -> Document:
    document = read_scene(path, table_beside)
    try:
        _check_lesson(document)
        return document.with_scenes(list(map(_checked, document.scenes)))
    except InvalidEdit as error:
        raise damaged(path, str(error)) from error


def _checked(document: Document) -> Document:
    _check_shapes(document)
    _check_projection(document)
    alone = [replace(document, components=(each,), selected=0) for each in document.components]
    components = tuple(map(_checked_component, alone))
    _check_settings(document)
    _check_topics(document)
    _check_data(document)
    document = replace(document, components=components)
    return replace(document, view=fitted(document)) if document.view == View() else document  # it gave none


def _check_lesson(document: Document) -> None:
    lesson = document.lesson
    _require("place", 0 <= document.place.step < (len(lesson.steps) if lesson else 1))
    if lesson:
        _require(
            "steps",
            len(lesson.steps) <= MOST_STEPS and all(step.scene.lesson is None for step in lesson.steps),
        )
        texts = [
            lesson.title,
            *(text for step in lesson.steps for text in (step.text, step.look, step.question)),
        ]
        _require("text", all(max(len(each.en), len(each.zh_CN)) <= LONGEST_TEXT for each in texts))


def _require(field: str, condition: object) -> None:
    if not condition:
        raise InvalidEdit(_("“{field}” has an impossible value").format(field=field))


def _check_shapes(document: Document) -> None:
    count, dim = len(document.components), document.dim
    _require("components", 1 <= count <= MOST_COMPONENTS)
    _require("selected", 0 <= document.selected < count and not document.component.hidden)
    _require(
        "colour", len({each.colour for each in document.components} & set(range(MOST_COMPONENTS))) == count
    )
    _require("names", 1 <= dim <= MOST_COLUMNS and max(map(len, document.names)) <= _LONGEST_NAME)
    if ghost := document.ghost:
        _require("ghost", ghost.dim == dim and np.abs(ghost.mean).max() <= LARGEST)
        check_matrix(ghost.cov)


def _check_projection(document: Document) -> None:
    state, view, indices = document.projection, document.view, set(range(document.dim))
    _require("projection", 0 < state.inside < 1)
    _require("view", view.slots[0] != view.slots[1] and min(view.cell) >= 0)
    _require("view", all(abs(middle) < 1e200 and 1e-200 < half < 1e200 for middle, half in view.spans))
    if document.dim <= 2:
        _require("projection", state == Projection(inside=state.inside))
        return
    for group in (
        [*state.pair, state.third],
        [*state.pair, *(each.index for each in state.held)],
        state.listed,
    ):
        _require("projection", len(set(group) & indices) == len(group))
    _require("held", all(abs(each.value) < 1e30 for each in state.held))
    _require("listed", len(state.listed) != 1 and len(state.listed) <= MOST_LISTED)


def _checked_component(document: Document) -> Component:
    component, dim = document.component, document.dim
    _require("gaussian", component.gaussian.dim == dim)
    _require("name", 0 < len(component.name) <= LONGEST_NAME)
    _require("heading", abs(component.heading) <= LARGEST)
    _require("weight", 0 < component.weight < math.inf)
    if component.draft and component.draft.cells is not None:
        _require("draft", len(component.draft.cells) == dim**2 and np.isfinite(component.draft.cells).all())
        _require("draft", np.array_equal(component.matrix, component.matrix.T) and cause_of(component.matrix))
    _check_gaussian(document)
    if not _form_agrees(document):  # Σ was changed in a text editor, and Σ is what counts
        draft = component.draft if component.draft and component.draft.cells else None
        component = replace(component, form=Form("covariance", cells_of(component.matrix)), draft=draft)
    if document.projection.principal:  # its heading is in the components of all the Gaussians, not its own
        return component
    return settled(document.with_component(component)).component


def _check_topics(document: Document) -> None:
    def within(limit: float, *values: object) -> bool:
        return all(np.all(np.abs(np.array(each, dtype=float)) <= limit) for each in values)

    density, event, transform, samples = (
        document.density,
        document.probability,
        document.transform,
        document.samples,
    )
    _require("density", within(180, density.angle) and within(1e60, density.skew))
    _require("distance", within(1e30, document.distance.probes))
    _require("probability", within(180, event.angle) and 0 <= event.radius <= LARGEST_RADIUS)
    _require("probability", within(1e30, event.offset, np.where(np.isinf(event.corners), 0, event.corners)))
    _require("probability", 1 <= event.shell_dim <= LARGEST_SHELL)
    _require("spectrum", document.spectrum.factors >= 1)
    _require("condition", within(1e30, document.condition.values))
    _require("transform", within(LARGEST_ENTRY, transform.matrix, transform.shift))
    _require("transform", 0 <= transform.progress <= stage_count(document))
    _require("samples", 1 <= samples.count <= MOST_SAMPLES and 0 <= samples.seed <= LARGEST_SEED)
    _require("view", 0 <= document.view.line < 100)


def _check_data(document: Document) -> None:
    data, mixture, dim = document.data, document.mixture, document.dim
    table, edits, groups = data.table, data.edits, len(data.table.group_names) if data.table else 0
    _require("table", table is None or (len(table.names) == dim and groups <= MOST_COMPONENTS))
    _require(
        "data",
        (table is not None or not (data.logged or data.standardised)) and (groups or not data.by_group),
    )
    _require("logged", data.logged == tuple(sorted(set(data.logged) & set(range(dim)))))
    _require("model", data.model in structures_for(dim) and 1 <= data.factors <= MOST_COLUMNS)
    _require("data", 0 < data.outlier_level < 1 and 0 < data.region_level < 1)
    numbers = data.picked, *edits.deleted, *edits.excluded, *(point.row for point in edits.points)
    _require("edits", len(numbers) < 50_000 and all(0 <= number < 2**30 for number in numbers))
    for point in edits.points:
        _require(
            "points",
            len(point.values) == dim
            and all(abs(value) <= 1e150 for value in point.values)
            and 0 <= point.group < max(groups, 1),
        )
    _require(
        "mixture",
        0 < mixture.fraction <= 1 and 1 <= mixture.count <= MOST_COMPONENTS and 0 <= mixture.seed < 2**62,
    )
    if run := current_run(document):
        shapes = {(each.dim, len(each.weights)) for each in (run.start, run.colouring)}
        _require(
            "run",
            shapes == {(dim, len(visible(document)))}
            and len(run.log_likelihoods) == run.half_steps // 2 + 1 > 0,
        )
        _require(
            "run",
            np.isfinite(run.log_likelihoods).all()
            and set(run.collapsed) <= set(range(len(run.start.weights))),
        )


def _check_gaussian(document: Document) -> None:
    component = document.component
    for value in component.gaussian.mean.tolist():
        check_size(value)
    for matrix in (component.gaussian.cov, component.matrix):
        check_matrix(matrix)
        _require(
            "structure", np.allclose(matrix, constrained(matrix, component.structure), rtol=1e-12, atol=0)
        )


def _check_settings(document: Document) -> None:
    state, view = document.slice, document.view
    _require("contours", len(document.contours.levels) <= MOST_LEVELS)
    for level in document.contours.levels:
        check_level(level.measure, level.value)
    check_level(state.measure, state.value)
    _require("slice", -90 < state.angle <= 90 and abs(state.offset) < 1e30 and state.value < 1e100)
    _require("view", 1e-100 < view.top < 1e100 and 1e-3 < view.aspect < 1e3 and abs(view.orbit.azimuth) < 1e9)
    _require("view", np.isfinite([*view.centre, *view.half]).all())
    drawable = with_region(orbited(view), Box(view.centre, view.half))
    _require("view", drawable.orbit == view.orbit and np.allclose(drawable.half, view.half, rtol=0.5, atol=0))
    _require("view", drawable.centre == view.centre)


def _form_agrees(document: Document) -> bool:
    component = document.component
    kind, numbers = component.form.kind, np.array(component.form.numbers)
    of_pair = kind in ("spreads", "axes")
    if of_pair and (document.dim == 1 or document.projection.principal):
        return False
    if len(numbers) != (3 if of_pair else document.dim**2) or not np.all(np.abs(numbers) < 1e100):
        return False
    if kind == "spreads":
        first, second, rho = numbers
        result = np.array([[1, rho], [rho, 1]]) * np.outer(numbers[:2], numbers[:2])
        return min(first, second) >= 0 and _close(result, pair_block(document))
    if kind == "axes":
        valid = component.draft is not None or min(numbers[:2]) >= 0
        return valid and _close(forms.from_axes(*numbers.tolist()), shown_block(document))
    cells = numbers.reshape(document.dim, document.dim)
    if kind == "precision":
        result = forms.inverse_of(cells)
        if component.draft and component.draft.cells is None:
            return bool(np.isnan(result).all())
        return _close(result, component.matrix)
    if component.draft and component.draft.cells is None:
        return False
    return _close(forms.from_cholesky(cells) if kind == "cholesky" else cells, component.matrix)


def _close(result: Array, matrix: Array) -> bool:
    scale = np.sqrt(np.abs(matrix.diagonal()))
    return bool(np.all(np.abs(result - matrix) <= 1e-12 * (np.outer(scale, scale) + np.abs(matrix))))
