"""A place for a view: its title, which chooses among the views, and the view's own controls."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from gaussviz.controllers import contours, projecting
from gaussviz.editor.shown import numbered_names
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of, listed_coordinates
from gaussviz.model.view import ViewId
from gaussviz.resources import resource
from gaussviz.text.i18n import _
from gaussviz.topics.slots import make_view, views_for
from gaussviz.widgets.controls import (
    STRETCH,
    Card,
    Choices,
    Readout,
    Switch,
    add_choice,
    column,
    holding,
    label,
    menu_button,
    row,
)
from gaussviz.widgets.fade import Fade
from gaussviz.widgets.following import Pages, Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import TextField
from gaussviz.widgets.theme import SMALL
from gaussviz.widgets.veil import Veil
from gaussviz.window.actions import Actions
from gaussviz.window.command import SIDES


class Slot(Panel):
    def __init__(self, session: Session, actions: Actions, index: int) -> None:
        super().__init__(session)
        px, side = self.theme.px, SIDES[index]
        self._index, self._actions = index, actions
        self._choice = Choices(f"{side}-view", _("Which view is shown here"), self._choose)
        self._choice.setProperty("role", "heading")
        view = Pages(
            session,
            lambda document: (self._name(document), document.dim > 1),
            lambda key: make_view(session, key[0]),
        )
        Veil(session, view, side)
        Veil(session, view, "shape", lambda document: self._name(document) != "plane" or document.dim == 1)
        view.setMinimumSize(px(200), px(120))
        self._fit, self._home = actions.button("fit"), actions.button("camera-home")
        maximise = actions.button(f"maximise-{side}")
        maximise.defaultAction().setIcon(QIcon(str(resource("icons", "maximise.svg"))))
        maximise.defaultAction().setIconVisibleInMenu(False)
        maximise.setAccessibleName(maximise.defaultAction().text())
        maximise.setIconSize(QSize(px(14), px(14)))
        maximise.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        top = row(0, self._choice, STRETCH, self._fit, self._home, maximise)
        top.setStretch(0, 100)
        header, footer = holding(top), Pages(session, self._name, self._footer)
        layout = column(0, header, view, footer)
        layout.setStretch(1, 1)
        layout.setContentsMargins(px(2), px(5), px(2), px(5))
        self.setLayout(layout)
        for part in (header, footer):
            part.setContentsMargins(px(8), 0, px(5), 0)
            if self.theme.presenting:
                part.hide()

    def depends(self, document: Document) -> object:
        return self._name(document), min(document.dim, 3)

    def refresh(self, document: Document) -> None:
        name = self._name(document)
        views = views_for(document.dim)
        self._choice.show_choice([_(title) for title, _make in views.values()], list(views).index(name))
        self._fit.setVisible(name in ("plane", "pairs"))
        self._home.setVisible(name in ("surface", "ellipsoid") and document.dim > 1)

    def _name(self, document: Document) -> ViewId:
        return projecting.slots_of(document)[self._index]

    def _choose(self, index: int) -> None:
        self.session.show_in(self._index, list(views_for(self.session.document.dim))[index])

    def _footer(self, name: ViewId) -> QWidget:
        footers = {
            "plane": PlaneFooter,
            "surface": SurfaceFooter,
            "ellipsoid": EllipsoidFooter,
            "pairs": PairsFooter,
        }
        return footers[name](self.session, self._actions) if name in footers else QWidget()


class Slots(QSplitter):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(childrenCollapsible=False)
        self.setObjectName("views")
        self.setHandleWidth(session.theme.px(1 if session.theme.presenting else 8))
        for index in (0, 1):
            layout = column(0, Slot(session, actions, index))
            self.addWidget(holding(layout) if session.theme.presenting else Card(layout))
        self.setSizes([10_000, 10_000])
        self._session = session
        session.changed.connect(self._follow)
        session.jumping.connect(self._fade)
        self._follow()

    def _fade(self) -> None:
        Fade(self._session, self)

    def _follow(self) -> None:
        for index in (0, 1):
            if (slot := self.widget(index)) and slot.isHidden() != (
                hide := self._session.document.view.maximised == 1 - index
            ):
                slot.setHidden(hide)


class PlaneFooter(Panel):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        px, bar = self.theme.px, MessageBar(session, "levels-message")
        self._levels = TextField(
            "levels", _("Contours: radii or percentages, such as 1, 2, 95%"), contours.set_levels, bar
        )
        self._levels.setFixedHeight(px(23))
        self._levels.setMinimumWidth(px(70))
        self._switches = list(map(actions.switch, ("box", "equal-scales", "lock")))
        self.setLayout(
            column(px(4), bar, row(px(6), label("r", "caption"), self._levels, STRETCH, *self._switches))
        )

    def depends(self, document: Document) -> object:
        return document.contours, document.dim > 1

    def refresh(self, document: Document) -> None:
        for each in self._switches[:2]:
            each.setVisible(document.dim > 1)
        self._levels.show_text(contours.levels_text(document))


class SurfaceFooter(Panel):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._presets = [actions.button(f"camera-{name}") for name in ("top", "front", "first", "second")]
        self.setLayout(row(self.theme.px(4), STRETCH, *self._presets, STRETCH))

    def depends(self, document: Document) -> object:
        return document.dim > 1

    def refresh(self, document: Document) -> None:
        for each in self._presets:
            each.setVisible(document.dim > 1)


class EllipsoidFooter(Panel):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        px, self._bar = self.theme.px, MessageBar(session, "ellipsoid-message")
        self._third = Choices("variable-3", _("The third variable"), self._choose)
        self._third.setMaximumWidth(px(170))
        inside = Quantity(
            "ellipsoid-inside", _("Probability inside"), projecting.set_inside, lambda _: 1, (1, 99.9), "%"
        )
        self._inside = NumberField(session, inside, self._bar)
        self._inside.setFixedSize(px(56), px(23))
        self._cut = Switch(
            self.theme, _("Cut"), "ellipsoid-cut", self._hold, _("Hold the third variable at a value")
        )
        cameras = (actions.button(f"camera-{name}") for name in ("top", "front"))
        line = row(
            px(4), self._third, self._cut, label(_("Inside"), "caption"), self._inside, STRETCH, *cameras
        )
        line.setStretch(0, 100)
        self.setLayout(column(px(4), self._bar, line))

    def depends(self, document: Document) -> object:
        return document.projection, document.names

    def refresh(self, document: Document) -> None:
        projection = document.projection
        self._third.show_choice(numbered_names(document), projection.third)
        self._inside.show_value(100 * projection.inside)
        self._cut.setChecked(projection.third in lens_of(document).given)

    def _choose(self, index: int) -> None:
        self._bar.attempt(partial(projecting.show_coordinate, index=index, axis=2))

    def _hold(self, on: bool) -> None:
        change = projecting.hold if on else projecting.let_go
        self._bar.attempt(lambda document: change(document, document.projection.third))


class PairsFooter(Panel):
    def __init__(self, session: Session, _actions: Actions) -> None:
        super().__init__(session)
        self._bar, self._words = (
            MessageBar(session, "pairs-message"),
            Readout(self.theme, "pairs-count", size=SMALL),
        )
        self.setLayout(
            column(0, self._bar, row(0, self._words, menu_button(_("Variables"), "listed", self._fill)))
        )

    def depends(self, document: Document) -> object:
        return listed_coordinates(document), document.dim

    def refresh(self, document: Document) -> None:
        count = len(listed_coordinates(document))
        some = _("{count} of {total} variables.").format(count=count, total=document.dim) + " "
        self._words.set_text(some * (count < document.dim) + _("Click a pair to show it."))

    def _fill(self, menu: QMenu) -> None:
        document = self.session.document
        for index, name in enumerate(numbered_names(document)):
            run = partial(self._bar.attempt, partial(projecting.toggle_listed, index=index))
            add_choice(menu, name, run, index in listed_coordinates(document))
