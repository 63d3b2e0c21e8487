"""One export, in short steps on the UI thread and a last one that any thread can take."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

from PySide6.QtGui import QImage

from gaussviz.export import formats
from gaussviz.export.figure import Figure
from gaussviz.export.gif import FRAME_MS, Gif
from gaussviz.export.handout import handout_steps
from gaussviz.export.request import Request
from gaussviz.model.derived import derived
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.topics import active_topic

Encode = Callable[[], bytes]
Steps = Generator[float, None, Encode]  # yields the share that is done


def export_steps(document: Document, request: Request) -> Steps:
    if request.subject == "handout":
        if document.lesson is None:
            raise ValueError(_("A handout needs a lesson."))
        return (yield from handout_steps(document.lesson))
    with closing(Figure(document, request)) as figure:
        if request.format != "gif":
            return still(figure.paint, request)
        animate = active_topic(document).animation
        assert animate is not None  # the figure has checked
        animation = animate(document)
        count = round(animation.seconds * 1000 / FRAME_MS)

        def frame(index: int) -> QImage:
            with derived.waiting():
                figure.show(animation.at(document, animation.seconds * index / count))
            return formats.image_of(figure.paint, request.size)

        gif = Gif([frame(count * part // 5) for part in range(5)])
        for index in range(count):
            yield index / count
            gif.add(frame(index))
        return gif.encode


def still(paint: formats.Paint, request: Request) -> Encode:
    if request.format == "png":
        return partial(formats.png_bytes, formats.image_of(paint, request.size))
    content = (formats.svg_bytes if request.format == "svg" else formats.pdf_bytes)(paint, request.size)
    return lambda: content


def export_now(document: Document, request: Request) -> bytes:
    steps = export_steps(document, request)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value()


def export_image(document: Document, request: Request) -> QImage:
    with closing(Figure(document, request)) as figure:
        return formats.image_of(figure.paint, request.size)
