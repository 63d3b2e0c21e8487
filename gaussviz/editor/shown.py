"""Chooses the two coordinates that are shown, and holds others at values."""

from functools import partial

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QMenu

from gaussviz.controllers import projecting
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.controllers.spans import spans_of
from gaussviz.editor.sections import Section
from gaussviz.maths.rounding import round_step
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of, short_name
from gaussviz.model.table import MOST_COLUMNS
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import (
    Choices,
    Readout,
    Segmented,
    add_choice,
    button,
    column,
    hide_quietly,
    label,
    menu_button,
    row,
)
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.slider import Slider


def numbered_names(document: Document) -> list[str]:
    lens = lens_of(document)
    return [
        name if name == lens.symbol(index) else f"{index + 1}. {short_name(name, 60)}"
        for index, name in enumerate(lens.names)
    ]


class ShownSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "shown")
        px, titles = self.theme.px, {False: _("Variables"), True: _("PCA")}
        self._kind = Segmented(self.theme, titles, self._choose_kind, "principal-")
        self._kind[True].setToolTip(_("Principal components: the scores along the eigenvectors of Σ"))
        self._boxes = [
            Choices(f"variable-{axis + 1}", title, partial(self._choose, axis))
            for axis, title in enumerate((_("Variable across"), _("Variable up")))
        ]
        tip = _("Hold another variable at a value, instead of integrating it out")
        self._hold = menu_button(_("Hold"), "hold", self._fill, tip)
        axes = row(px(3), label("→", "caption"), self._boxes[0], label("↑", "caption"), self._boxes[1])
        for place in (1, 3):
            axes.setStretch(place, 1)
        self.setLayout(
            column(px(4), row(0, self._kind, self._hold), axes, HeldRows(session, self.bar), self.bar)
        )

    def depends(self, document: Document) -> object:
        return document.names, document.projection

    def refresh(self, document: Document) -> None:
        projection, names = document.projection, numbered_names(document)
        self._kind.set_choice(projection.principal)
        for box, index in zip(self._boxes, projection.pair, strict=True):
            box.show_choice(names, index)
        self._hold.setEnabled(len(projection.held) < document.dim - 2)

    def _choose_kind(self, principal: bool) -> None:
        self.bar.attempt(partial(projecting.set_principal, on=principal))

    def _choose(self, axis: int, index: int) -> None:
        self.bar.attempt(partial(projecting.show_coordinate, index=index, axis=axis))

    def _fill(self, menu: QMenu) -> None:
        document = self.session.document
        names = numbered_names(document)
        for index in projecting.integrated_out(document, document.projection.pair):
            add_choice(menu, names[index], partial(self.bar.attempt, partial(projecting.hold, index=index)))


class HeldRows(Panel):
    def __init__(self, session: Session, bar: MessageBar, most: int = MOST_COLUMNS) -> None:
        super().__init__(session)
        self._bar, self._most, self._rows = bar, most, list[HeldRow]()
        self._layout = column(self.theme.px(2))
        self.setLayout(self._layout)

    def depends(self, document: Document) -> object:
        return min(len(document.projection.held), self._most)

    def refresh(self, document: Document) -> None:
        count = min(len(document.projection.held), self._most)
        for place in range(len(self._rows), count):
            self._rows.append(HeldRow(self.session, place, self._bar))
            self._layout.addWidget(self._rows[-1])
        for place, each in enumerate(self._rows):
            each.show() if place < count else hide_quietly(each)


class HeldRow(Panel):
    """Of whichever coordinate has this place among the held ones."""

    def __init__(self, session: Session, place: int, bar: MessageBar) -> None:
        super().__init__(session)
        self._place, px = place, self.theme.px
        quantity = Quantity(f"held-{place + 1}", _("The held value"), self._set, self._step)
        self._name = Readout(self.theme, f"held-{place + 1}-name", "cut")
        self._name.setFixedWidth(px(30))
        self._slider, self._field = Slider(session, quantity, "cut"), NumberField(session, quantity, bar)
        self._field.setFixedSize(px(56), px(24))
        let_go = button(
            "×", f"let-go-{place + 1}", partial(bar.attempt, self._let_go), _("Integrate it out again")
        )
        let_go.setFixedWidth(px(20))
        self.setLayout(row(px(2), self._name, self._slider, self._field, let_go))

    def refresh(self, document: Document) -> None:
        if self._place >= len(document.projection.held):
            return
        held = document.projection.held[self._place]
        name = lens_of(document).names[held.index]
        self._name.set_text(name)
        self._name.setFixedWidth(
            min(QFontMetrics(self.theme.font()).horizontalAdvance(name) + 4, self.theme.px(66))
        )
        for each in (self._slider, self._field):
            each.setAccessibleName(_("The held value of {name}").format(name=name))
        if not self.session.dragging:
            middle, half = spans_of(document)[held.index].tolist()
            self._slider.low, self._slider.high = middle - half, middle + half
        self._slider.show_value(held.value)
        self._field.show_value(held.value)

    def _index(self, document: Document) -> int:
        if self._place >= len(document.projection.held):
            raise InvalidEdit(_("That variable is no longer held."))
        return document.projection.held[self._place].index

    def _set(self, document: Document, value: float) -> Document:
        return projecting.set_held(document, value, self._index(document))

    def _let_go(self, document: Document) -> Document:
        return projecting.let_go(document, self._index(document))

    def _step(self, _document: Document) -> float:
        return round_step((self._slider.high - self._slider.low) / 100)
