"""A step's words as rich text, for the screen and for the handout."""

from gaussviz.controllers import paging
from gaussviz.controllers.paging import current_step
from gaussviz.lessons.placeholders import filled
from gaussviz.model.document import Document, Place
from gaussviz.text.i18n import _
from gaussviz.widgets.rich_text import styled
from gaussviz.widgets.theme import Theme


def heading_of(document: Document) -> str:
    assert document.lesson is not None
    title = " ".join(str(document.lesson.title).split())
    return f"{title}  {document.place.step + 1}/{len(document.lesson.steps)}".strip()


def question_of(document: Document, theme: Theme, size: int) -> str:
    """Of the current step, with the numbers of the scene that it is asked over."""
    assert document.lesson is not None
    asking = document.place.asking
    scene = document if asking else paging.at(document.lesson, Place(document.place.step, asking=True))
    question = filled(str(current_step(document).question), scene)
    if asking:
        question = _("Predict: {question}").format(question=question or _("What do you expect?"))
    return styled(question, theme, theme.accent, size, strong=asking) if question else ""


def answer_of(document: Document, theme: Theme, size: int) -> str:
    step = current_step(document)
    text, look = (filled(str(each), document) for each in (step.text, step.look))
    look = _("Look: {what}").format(what=look) if look else ""
    return styled(text + " " * bool(look), theme, theme.text, size) + styled(look, theme, theme.cut, size)


def words_of(document: Document, theme: Theme, size: int) -> str:
    """The question stays in sight, since its answer may begin with “No”."""
    answer = "" if document.place.asking else answer_of(document, theme, size)
    return " ".join(filter(None, (question_of(document, theme, size), answer)))
