"""A lesson as a PDF: for each step its question, its picture and its words."""

from collections.abc import Callable, Generator
from contextlib import closing

from PySide6.QtGui import QPageSize, QPainter, QTextDocument

from gaussviz.controllers import paging
from gaussviz.controllers.projecting import slots_of
from gaussviz.export import formats
from gaussviz.export.figure import Figure
from gaussviz.export.request import Request
from gaussviz.model.derived import derived
from gaussviz.model.document import Document, Lesson, Place
from gaussviz.text.formatting import number, point
from gaussviz.widgets.lesson_text import answer_of, question_of
from gaussviz.widgets.rich_text import styled
from gaussviz.widgets.theme import BODY, HUGE, SMALL, Theme

_PAGE, _MARGIN = (794, 1123), 57  # A4, at 96 pixels to the inch
_WIDTH = _PAGE[0] - 2 * _MARGIN
_FIGURE_HEIGHT, _GAP = 350, 22


def handout_steps(lesson: Lesson) -> Generator[float, None, Callable[[], bytes]]:
    theme, top = Theme(), float(_MARGIN)
    writer, content = formats.pdf_writer(QPageSize(QPageSize.PageSizeId.A4))
    writer.setTitle(str(lesson.title))
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(*[writer.width() / _PAGE[0]] * 2)
        top += (
            _write(painter, _text(styled(str(lesson.title), theme, theme.text, HUGE, strong=True)), top)
            + _GAP / 2
        )
        for index in range(len(lesson.steps)):
            yield index / len(lesson.steps)
            document = paging.at(lesson, Place(index))
            with derived.waiting():
                asked = question_of(document, theme, BODY)
                before = _text(styled(f"{index + 1}. ", theme, theme.text, BODY, strong=True) + asked)
                moments = styled(_moments(document), theme, theme.muted, SMALL)
                after = _text(f"{answer_of(document, theme, BODY)}<br>{moments}")
            if top + before.size().height() + _FIGURE_HEIGHT + after.size().height() > _PAGE[1] - _MARGIN:
                writer.newPage()
                top = _MARGIN
            top += _write(painter, before, top)
            _draw(painter, document, top)
            top += _FIGURE_HEIGHT + _write(painter, after, top + _FIGURE_HEIGHT) + _GAP
    result = content()
    return lambda: result


def _moments(document: Document) -> str:
    """The editor is not in the picture."""
    if document.dim > 4:
        return ""
    rows = "; ".join(", ".join(map(number, row)) for row in document.component.matrix.tolist())
    name = f"{document.component.name}: " * (len(document.components) > 1)
    return f"{name}μ = {point(document.component.gaussian.mean)}, Σ = [{rows}]"


def _text(html: str) -> QTextDocument:
    text = QTextDocument()
    text.setDefaultFont(Theme().font())
    text.setDocumentMargin(0)
    text.setHtml(html)
    text.setTextWidth(_WIDTH)
    return text


def _write(painter: QPainter, text: QTextDocument, top: float) -> float:
    painter.save()
    painter.translate(_MARGIN, top)
    text.drawContents(painter)
    painter.restore()
    return text.size().height() + 3


def _draw(painter: QPainter, document: Document, top: float) -> None:
    only = document.view.maximised
    subject = "both" if only is None else slots_of(document)[only]
    width = _WIDTH * 3 // 4 if subject in ("plane", "surface") else _WIDTH
    with closing(
        Figure(document, Request(subject, "pdf", (width, _FIGURE_HEIGHT)), hindered_too=True)
    ) as figure:
        painter.save()
        painter.translate((_PAGE[0] - width) / 2, top)
        figure.paint(painter)
        painter.restore()
