"""Arranges the Slice topic, and plays its sweep."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout

from gaussviz.controllers import slicing
from gaussviz.model.document import Document
from gaussviz.model.slice import Mode
from gaussviz.text.i18n import _
from gaussviz.topics.slice.controls import LevelControls, VerticalControls
from gaussviz.topics.slice.explanations import LevelExplanation, VerticalExplanation
from gaussviz.topics.slice.plots import SlicePlot
from gaussviz.widgets.controls import STRETCH, Segmented, Switch, button, column, holding, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session


def toggle_play(session: Session) -> None:
    if session.playing:
        session.finish()
    elif slicing.can_slice(session.document):
        session.finish()
        session.play(slicing.sweep(session.document))


class SlicePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme, px = self.theme, self.theme.px
        self._bar = bar = MessageBar(session, "slice-message")
        titles: dict[Mode, str] = {"level": _("Level"), "vertical": _("Vertical")}
        self._mode = Segmented(theme, titles, lambda mode: bar.attempt(partial(slicing.set_mode, mode=mode)))
        self._mode.setProperty("role", "cut")
        self._play = button(
            "", "play", partial(toggle_play, session), _("Sweep the plane through the surface")
        )
        self._play.setFixedWidth(px(66))
        tip = _("Remove what is above or in front of the plane, and show the cut face")
        self._cut_away = Switch(theme, _("Cut away"), "cut-away", self._set_cut_away, tip)
        self._control_pages = QStackedLayout()
        self._control_pages.addWidget(LevelControls(session, bar))
        self._control_pages.addWidget(VerticalControls(session, bar))
        header = row(px(6), self._mode, self._play, STRETCH, self._cut_away)
        self._controls = holding(column(px(4), header, self._control_pages))
        self._controls.setFixedWidth(px(326))

        self._plot = SlicePlot(session)
        self._plot.setMinimumSize(px(140), px(110))
        self._explanations = LevelExplanation(session), VerticalExplanation(session)
        self._nothing = label("")
        self._nothing.setWordWrap(True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._words = QStackedLayout()
        for page in (*self._explanations, self._nothing, holding(column(0, bar, STRETCH))):
            self._words.addWidget(page)
        layout = row(px(10), self._controls)
        layout.addWidget(self._plot, 10)
        layout.addLayout(self._words, 14)
        self.setLayout(layout)
        bar.toggled.connect(lambda: self.refresh(session.document))

    def depends(self, document: Document) -> object:
        return document.slice.mode, document.slice.cut_away, slicing.obstacle(document), self.session.playing

    def refresh(self, document: Document) -> None:
        obstacle, page = slicing.obstacle(document), int(document.slice.mode == "vertical")
        self._mode.set_choice(document.slice.mode)
        self._cut_away.setChecked(document.slice.cut_away)
        self._play.setText("■ " + _("Stop") if self.session.playing else "▶ " + _("Play"))
        self._control_pages.setCurrentIndex(page)
        self._controls.setEnabled(not obstacle)
        self._plot.setVisible(not obstacle)
        self._nothing.setText(obstacle)
        self._words.setCurrentIndex(3 if self._bar.text() else 2 if obstacle else page)

    def _set_cut_away(self, cut_away: bool) -> None:
        self.session.do_aside(partial(slicing.set_cut_away, cut_away=cut_away))
