"""Two buttons that reveal, step, play and advance, and one that blanks the screen."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gaussviz.controllers import loading, paging
from gaussviz.model.document import Document, Place
from gaussviz.model.examples import DATA_EXAMPLES, EXAMPLES
from gaussviz.model.store import Lineage
from gaussviz.model.view import Secret
from gaussviz.text.i18n import _
from gaussviz.topics import active_topic
from gaussviz.topics.common.derivation import line_index, step_line
from gaussviz.widgets.session import Session

TOUR = (*EXAMPLES, *DATA_EXAMPLES)


class Blank(QAbstractButton):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("blank")
        self.setAccessibleName(_("The screen is blank. Any of the clicker's keys brings it back."))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(self.hide)
        window.installEventFilter(self)
        self.hide()

    def toggle(self) -> None:
        self.setVisible(self.isHidden())
        self._cover()

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.ChildAdded) and self.isVisible():
            QTimer.singleShot(0, self, self._cover)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def _cover(self) -> None:
        self.setGeometry(self.window().rect())
        self.raise_()


class Clicker:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.blank = Blank(window)
        self._session = session
        self._place: int | None = None  # in the tour
        self._own: tuple[Document, Lineage] | None = None  # the scene that the tour left, and goes back to
        self._played = False
        self._guessed: tuple[
            Secret, ...
        ] = ()  # what was last revealed, and is hidden again in the next example

    def forward(self) -> None:
        session, document = self._session, self._session.document
        topic = active_topic(document)
        count = len(topic.lines_now(document))
        if self.blank.isVisible():
            self.blank.hide()
        elif document.lesson and (document.place.asking or not document.view.hidden):
            self._turn(paging.following(document))
        elif document.view.hidden:
            self._guessed = document.view.hidden
            session.look(lambda view: replace(view, hidden=()))
        elif document.view.line < count - 1:
            step_line(session, count, 1)
        elif session.animates and not (self._played or session.playing) and topic.animation and count:
            self._played = True
            topic.toggle_play(session)
        elif self._place is None or self._place + 1 < len(TOUR):
            self.show_example(0 if self._place is None else self._place + 1, self._guessed)
        else:
            session.rewind()

    def back(self) -> None:
        session, document = self._session, self._session.document
        count = len(active_topic(document).lines_now(document))
        if self.blank.isVisible():
            self.blank.hide()
        elif document.lesson:
            self._turn(paging.preceding(document))
        elif session.playing:
            self._played = False
            session.rewind()
        elif line_index(document, count) > 0:
            step_line(session, count, -1)
        elif self._place:
            self.show_example(self._place - 1)
        elif self._place == 0 and self._own:
            (own, lineage), self._place, self._played = self._own, None, False
            session.do(lambda now: own.amended("view", aspect=now.view.aspect), lineage=lineage)

    def _turn(self, place: Place | None) -> None:
        if place:
            self._session.turn_to(place)

    def stop_guessing(self) -> None:
        self._guessed = ()

    def forget(self) -> None:
        """The window holds other work now."""
        self._place, self._own, self._played, self._guessed = None, None, False, ()

    def show_example(self, place: int, hidden: tuple[Secret, ...] = ()) -> None:
        session, name = self._session, TOUR[place]
        session.rewind()
        if self._place is None:
            self._own = session.document, session.store.lineage
        self._place, self._played = place, False
        session.do(
            lambda document: loading.load_example(document, name).amended("view", line=0, hidden=hidden),
            loads=True,
            lineage=Lineage(),
        )
        if name in EXAMPLES and EXAMPLES[name].reach and not session.document.view.locked:
            session.glide(loading.example_document(name).view, "region")
