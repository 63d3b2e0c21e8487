"""Arranges the editor, the two views and the topics, at one scale."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLayout, QSplitter, QWidget

from gaussviz.controllers import contours
from gaussviz.editor.chooser import Chooser
from gaussviz.editor.panel import Editor
from gaussviz.model.document import Document
from gaussviz.resources import resource
from gaussviz.text.i18n import _
from gaussviz.topics import active_overlay
from gaussviz.views.registry import view_for
from gaussviz.widgets.controls import STRETCH, Readout, column, label, row
from gaussviz.widgets.following import Pages, Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import TextField
from gaussviz.window.actions import Actions
from gaussviz.window.command import GAUSSIANS
from gaussviz.window.style import style_sheet
from gaussviz.window.topic_tabs import TopicTabs

_EDITOR_WIDTH, _TOPICS_HEIGHT, _GAP = 258, 190, 8
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


def is_squarish(size: QSize) -> bool:
    return size.width() < 1.5 * size.height()


class Card(QFrame):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)


class TopBar(QFrame):
    """It is for the lecturer and not the room, so presenting enlarges it less."""

    def __init__(self, session: Session, actions: Actions, presenting: bool) -> None:
        super().__init__()
        theme = replace(session.theme, scale=max(1.0, session.theme.scale / 1.4))
        px = theme.px
        self.setStyleSheet(style_sheet(theme))
        menus = actions.menu_bar()
        history = row(0, *map(actions.button, ("undo", "redo", "reset")))
        files = row(0, *map(actions.button, () if presenting else ("open", "save", "export")))
        layout = row(
            px(16),
            column(0, STRETCH, row(0, menus), STRETCH),
            STRETCH,
            files,
            history,
            actions.button("leave" if presenting else "present"),
        )
        layout.setContentsMargins(px(8), px(4), px(8), px(5))
        self.setLayout(layout)


class Workspace(Panel):
    def __init__(self, session: Session, actions: Actions, presenting: bool) -> None:
        super().__init__(session)
        px = self.theme.px
        self._actions, self._presenting = actions, presenting
        self.editor = Editor(session)
        self.chooser = Chooser(session, actions.menu(GAUSSIANS))
        self._levels_bar = MessageBar(session, "levels-message")
        title = _("Contours: radii or percentages, such as 1, 2, 95%")
        self._levels = TextField("levels", title, contours.set_levels, self._levels_bar)
        self._levels.setFixedHeight(px(23))
        self._levels.setMinimumWidth(px(70))
        self._planar: list[QWidget] = []  # what one dimension has no use for
        self._slots = {"plane": self._plane_slot(), "surface": self._surface_slot()}
        editor, topics = (
            Card(column(0, self.chooser, self.editor, margin=px(1))),
            Card(column(0, TopicTabs(session))),
        )
        editor.setMinimumWidth(px(_EDITOR_WIDTH - 18))
        views = self._split("views", _ACROSS, [(slot, 1, 1000) for slot in self._slots.values()])
        self._beside = self._split("beside", _DOWN, [(views, 1, 1), (topics, 0, px(_TOPICS_HEIGHT))])
        columns = [(editor, 0, px(_EDITOR_WIDTH - 18 * presenting)), (self._beside, 1, 1)]
        self._under = self._split("under", _DOWN, [(self._split("columns", _ACROSS, columns), 1, 1)])
        self._topics_card = topics
        self.setLayout(column(0, self._under, margin=px(4 if presenting else _GAP)))

    def suit(self, window: QSize) -> None:
        """In a squarish window, and when presenting, the topics take the whole width, under the editor."""
        splitter = self._under if self._presenting or is_squarish(window) else self._beside
        if splitter.count() == 1:
            splitter.addWidget(self._topics_card)
            splitter.setSizes([1, self.theme.px(_TOPICS_HEIGHT)])

    def depends(self, document: Document) -> object:
        return document.view.maximised, document.contours, document.dim > 1

    def refresh(self, document: Document) -> None:
        for name, slot in self._slots.items():
            slot.setVisible(document.view.maximised in (None, name))
        for each in self._planar:
            each.setVisible(document.dim > 1)
        self._levels.show_text(contours.levels_text(document))

    def _plane_slot(self) -> Card:
        switches = list(map(self._actions.switch, ("box", "equal-scales", "lock")))
        self._planar += switches[:2]
        footer = row(self.theme.px(6), label("r", "caption"), self._levels, STRETCH, *switches)
        return self._slot(
            "plane", self._actions.button("fit"), column(self.theme.px(4), self._levels_bar, footer)
        )

    def _surface_slot(self) -> Card:
        home, *presets = (
            self._actions.button(f"camera-{name}") for name in ("home", "top", "front", "first", "second")
        )
        self._planar += [home, *presets]
        return self._slot("surface", home, row(self.theme.px(4), STRETCH, *presets, STRETCH))

    def _slot(self, name: str, tool: QWidget, footer: QLayout) -> Card:
        px = self.theme.px
        title = Readout(self.theme, f"{name}-title", "text", strong=True)
        view = Pages(
            self.session,
            lambda document: view_for(name, document.dim),
            lambda make: make(self.session, active_overlay),
        )
        view.turned.connect(lambda page: title.set_text(page.accessibleName()))
        maximise = self._actions.button(f"maximise-{name}")
        maximise.defaultAction().setIcon(QIcon(str(resource("icons", "maximise.svg"))))
        maximise.defaultAction().setIconVisibleInMenu(False)
        maximise.setIconSize(QSize(px(14), px(14)))
        maximise.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        header, below = QWidget(), QWidget()
        header.setLayout(row(0, title, tool, maximise))
        below.setLayout(footer)
        view.setMinimumSize(px(200), px(180))
        layout = column(0, header, view, below)
        layout.setStretch(1, 1)
        layout.setContentsMargins(px(2), px(5), px(2), px(5))
        for part in (header, below):
            part.setContentsMargins(px(8), 0, px(5), 0)
            if self._presenting:
                part.hide()
        return Card(layout)

    def _split(
        self, name: str, orientation: Qt.Orientation, parts: Sequence[tuple[QWidget, int, int]]
    ) -> QSplitter:
        """Each part comes with its share of spare room, and its size."""
        splitter = QSplitter(orientation, childrenCollapsible=False)
        splitter.setObjectName(name)
        splitter.setHandleWidth(self.theme.px(4 if self._presenting else _GAP))
        for index, (widget, stretch, _size) in enumerate(parts):
            splitter.addWidget(widget)
            splitter.setStretchFactor(index, stretch)
        splitter.setSizes([size for _widget, _stretch, size in parts])
        return splitter
