"""What makes a topic."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QLayout, QWidget

from gaussviz.model.animation import Animation
from gaussviz.model.document import Document
from gaussviz.model.marks import Overlay
from gaussviz.topics.common.controls import Controls, Obstacle, but_for_orbit
from gaussviz.topics.common.derivation import Line
from gaussviz.topics.common.plot import Picture, TopicPlot
from gaussviz.views.canvas import Canvas
from gaussviz.widgets.session import Session


@dataclass(frozen=True)
class Topic:
    title: str
    controls: Callable[[Controls], QLayout]
    overlay: Overlay
    picture: Callable[[Document], Picture]  # of its small plot
    lines: Callable[[Document], list[Line]]
    animation: Callable[[Document], Animation] | None
    obstacle: Obstacle = lambda _document: ""
    picture_inputs: Callable[[Document], object] = but_for_orbit
    is_wide: Callable[[Document], bool] = lambda _document: False  # its lines then take the plot's room
    explanation: Callable[[Session, Obstacle], QWidget] | None = None  # if it is more than its lines

    def plot(self, session: Session) -> Canvas:
        return TopicPlot(session, self.picture, self.obstacle, self.picture_inputs)

    def lines_now(self, document: Document) -> list[Line]:
        return [] if self.obstacle(document) else self.lines(document)

    def toggle_play(self, session: Session) -> None:
        playing = session.playing
        session.finish()
        if not playing and self.animation and not self.obstacle(session.document):
            session.play(self.animation(session.document))
