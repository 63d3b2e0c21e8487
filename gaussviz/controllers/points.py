"""Spraying, moving, deleting and excluding points. The fit follows."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from gaussviz.controllers.data import FEWEST_DRAWN, is_fitted, refit
from gaussviz.controllers.gestures import rounded
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.arrays import Array
from gaussviz.maths.blocks import any_inverse, block
from gaussviz.model.data_records import Point
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of
from gaussviz.model.points import rows_near
from gaussviz.model.rows import preparation, rows_of
from gaussviz.text.i18n import _

MOST_EDITED = 5000
_SPRAY_SPREAD, _DROPS_PER_REACH = 1.3, 1.5


def spray(document: Document, path: Array, reach: Array) -> Document:
    """A click adds one point, a stroke more. Variables that are not shown get their conditional mean."""
    edits, table = document.data.edits, document.data.table
    if table and table.group_names and not document.data.by_group:
        raise InvalidEdit(
            _("Every row of this table has a group. Turn on Per group, and select the new points' group.")
        )
    last = max([0, *(table.rows[-1:].tolist() if table else []), *(point.row for point in edits.points)])
    group = document.component.colour if document.data.by_group else 0
    if group >= max(len(preparation(document).table.group_names), 1):
        raise InvalidEdit(_("This Gaussian has no group. Select one that has."))
    places = _evenly(path, reach / _DROPS_PER_REACH)[: MOST_EDITED - len(edits.points)]
    if not len(places):
        raise InvalidEdit(_("At most {count} points can be drawn or moved.").format(count=f"{MOST_EDITED:,}"))
    places[1:] += np.random.default_rng(last).standard_normal((len(places) - 1, 2)) * _SPRAY_SPREAD * reach
    places[0] = rounded(document, places[0])
    values = _completed(document, places)
    drawn = (
        Point(last + 1 + index, tuple(each), group)
        for index, each in enumerate(preparation(document).back(values).tolist())
    )
    return _edited(document, points=(*edits.points, *drawn))


def add_one(document: Document) -> Document:
    """It is picked, so that its handle can be moved by the keys."""
    if document.projection.principal:
        raise InvalidEdit(_("Points are sprayed and moved in the variables, not in the components."))
    region = document.view.region
    document = spray(document, np.array([region.centre]), np.array(region.half) / 50)
    return pick(document, document.data.edits.points[-1].row).amended("data", tool="move")


def pick_next(document: Document, step: int) -> Document:
    numbers = np.sort(rows_of(document).numbers)
    place = np.searchsorted(numbers, document.data.picked, "right" if step > 0 else "left") - (step < 0)
    return pick(document, int(numbers[place % len(numbers)])) if len(numbers) else document


def _completed(document: Document, places: Array) -> Array:
    gaussian, lens = document.component.gaussian, lens_of(document)
    known = [*lens.pair, *lens.given]
    given = np.hstack([places, np.tile(lens.values, (len(places), 1))])
    slopes = any_inverse(block(gaussian.cov, known, known)) @ gaussian.cov[known]
    values = gaussian.mean + (given - gaussian.mean[known]) @ slopes
    values[:, known] = given
    return values


def erase(document: Document, path: Array, reach: Array) -> Document:
    """A click takes the nearest point, and a stroke all that it touches."""
    if len(path) == 1:
        return delete(document, rows_near(document, path[0], reach)[:1])
    return delete(
        document, [number for point in _evenly(path, reach) for number in rows_near(document, point, reach)]
    )


def delete(document: Document, numbers: list[int]) -> Document:
    edits, gone = document.data.edits, set(numbers)
    last_read = int(document.data.table.rows[-1]) if document.data.table else 0
    deleted = tuple(sorted({*edits.deleted, *(number for number in gone if number <= last_read)}))
    if len(deleted) > MOST_EDITED:
        raise InvalidEdit(_("At most {count} rows can be deleted.").format(count=f"{MOST_EDITED:,}"))
    points = tuple(point for point in edits.points if point.row not in gone)
    excluded = tuple(number for number in edits.excluded if number not in gone)
    return _edited(pick(document, 0), points=points, deleted=deleted, excluded=excluded)


def grab(document: Document, path: Array, reach: Array) -> Document:
    """Picks the point under the press, and moves it along."""
    document = pick_near(document, path, reach)
    found = rows_of(document).find(document.data.picked)
    if found is None or len(path) == 1:
        return document
    return move_picked(document, found[0][list(document.projection.pair)] + path[-1] - path[0], np.zeros(2))


def move_picked(document: Document, point: Array, _reach: Array) -> Document:
    number, edits = document.data.picked, document.data.edits
    if (found := rows_of(document).find(number)) is None:
        return document
    values = found[0].copy()
    values[list(document.projection.pair)] = rounded(document, point)
    moved = Point(number, tuple(preparation(document).back(values).tolist()), found[1])
    others = [each for each in edits.points if each.row != number]
    if len(others) >= MOST_EDITED:
        raise InvalidEdit(_("At most {count} points can be drawn or moved.").format(count=f"{MOST_EDITED:,}"))
    return _edited(document, points=(*others, moved))


def pick(document: Document, number: int) -> Document:
    """Its group's Gaussian is selected with it."""
    found = rows_of(document).find(number) if document.data.by_group else None
    owners = [
        index
        for index, each in enumerate(document.components)
        if found and each.colour == found[1] and not each.hidden
    ]
    return replace(
        document.amended("data", picked=number), selected=owners[0] if owners else document.selected
    )


def pick_near(document: Document, path: Array, reach: Array) -> Document:
    return pick(document, next(iter(rows_near(document, path[0], reach)), 0))


def toggle_excluded(document: Document) -> Document:
    return _edited(
        document, excluded=tuple(sorted(set(document.data.edits.excluded) ^ {document.data.picked}))
    )


def include_all(document: Document) -> Document:
    return _edited(document, excluded=())


def _edited(document: Document, **changes: Any) -> Document:
    changed = document.amended("data", edits=replace(document.data.edits, **changes))
    fewest = 1 if document.data.table else FEWEST_DRAWN
    starts = rows_of(document).count < fewest and len(document.components) == 1
    return refit(changed) if rows_of(changed).count >= fewest and (starts or is_fitted(document)) else changed


def _evenly(path: Array, reach: Array) -> Array:
    lengths = np.concatenate([[0], np.cumsum(np.hypot(*(np.diff(path, axis=0) / reach).T))])
    along = np.arange(math.floor(lengths[-1]) + 1)
    return np.array([np.interp(along, lengths, each) for each in path.T]).T
