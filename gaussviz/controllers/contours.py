"""Choosing the contours."""

import re
from dataclasses import replace

from gaussviz.controllers.problems import InvalidEdit
from gaussviz.controllers.slicing import check_level
from gaussviz.model.document import Document, Level
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.text.parsing import normalise, parse_number

MOST_LEVELS = 8


def set_levels(document: Document, text: str) -> Document:
    """Reads radii and percentages, such as `1, 2, 95%`."""
    text = re.sub(r"\s+%", "%", normalise(text)).strip(" ,;")
    # In a list that is spaced or has semicolons, a comma between digits is a decimal mark, as in 0,5; 1,5.
    spaced = ";" in text or (re.search(r"[^,\s]\s", text) is not None)
    items = re.split(r"[,;]?\s+|;|(?<=%)," if spaced else r"(?<!\b0),\s*", text) if text else []
    items = [item for item in items if item]
    if len(items) > MOST_LEVELS:
        raise InvalidEdit(_("At most {count} contours can be shown.").format(count=MOST_LEVELS))
    levels = []
    for item in items:
        value = parse_number(item.removesuffix("%"))
        level = Level("inside", value / 100) if item.endswith("%") else Level("radius", value)
        check_level(level.measure, level.value)
        levels.append(level)
    return replace(document, contours=replace(document.contours, levels=tuple(dict.fromkeys(levels))))


def levels_text(document: Document) -> str:
    return ", ".join(
        number(level.value, 10) if level.measure == "radius" else number(100 * level.value, 10) + "%"
        for level in document.contours.levels
    )


def toggle_box(document: Document) -> Document:
    return replace(document, contours=replace(document.contours, box=not document.contours.box))


def toggle_arrows(document: Document) -> Document:
    return document.amended("contours", arrows=not document.contours.arrows)
