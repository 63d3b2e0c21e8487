"""Making a lesson out of scenes."""

from dataclasses import replace
from typing import Any, Literal

from gaussviz.controllers.paging import current_step
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.model.document import Document, Lesson, Place, Step, Text
from gaussviz.model.table import MOST_CELLS
from gaussviz.text.i18n import _

Field = Literal["title", "question", "text", "look"]
MOST_STEPS, LONGEST_TEXT = 100, 400


def add_step(document: Document) -> Document:
    """After the current one. The first starts a lesson."""
    lesson = document.lesson or Lesson(Text(), ())
    if len(lesson.steps) >= MOST_STEPS:
        raise InvalidEdit(_("A lesson has at most {count} steps.").format(count=MOST_STEPS))
    index, steps = document.place.step + 1 if lesson.steps else 0, list(lesson.steps)
    steps.insert(index, Step(document.scene))
    return _with_steps(replace(document, lesson=lesson), steps, index)


def change_step(document: Document, **changes: Any) -> Document:
    steps = _steps(document)
    steps[document.place.step] = replace(current_step(document), **changes)
    return replace(_with_steps(document, steps, document.place.step), place=document.place)


def replace_scene(document: Document) -> Document:
    return replace(change_step(document, scene=document.scene), place=Place(document.place.step))


def remove_step(document: Document) -> Document:
    steps, index = _steps(document), document.place.step
    if len(steps) == 1:
        raise InvalidEdit(_("A lesson needs at least one step."))
    del steps[index]
    return _with_steps(document, steps, min(index, len(steps) - 1))


def move_step(document: Document, by: int) -> Document:
    steps, index = _steps(document), document.place.step
    target = min(max(index + by, 0), len(steps) - 1)
    steps.insert(target, steps.pop(index))
    return _with_steps(document, steps, target)


def text_of(document: Document, field: Field) -> Text:
    return getattr(document.lesson if field == "title" else current_step(document), field)


def write(document: Document, field: Field, language: str, words: str) -> Document:
    assert document.lesson is not None
    if len(words) > LONGEST_TEXT:
        message = _("That is {count} characters, and {limit} fit on a screen. Split it into two steps.")
        raise InvalidEdit(message.format(count=len(words), limit=LONGEST_TEXT))
    text = replace(text_of(document, field), **{language: words})
    if field == "title":
        return replace(document, lesson=replace(document.lesson, title=text))
    return change_step(document, **{field: text})


def _steps(document: Document) -> list[Step]:
    return list(document.lesson.steps) if document.lesson else []


def _with_steps(document: Document, steps: list[Step], index: int) -> Document:
    assert document.lesson is not None
    if sum(table.values.size for table in {step.scene.data.table for step in steps} if table) > MOST_CELLS:
        raise InvalidEdit(_("A lesson's tables can have 20,000,000 cells in all."))
    return replace(document, lesson=replace(document.lesson, steps=tuple(steps)), place=Place(index))
