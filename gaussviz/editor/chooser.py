"""The row above the editor: a chip for each Gaussian, and the number of dimensions."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QToolButton

from gaussviz.controllers import components, variables
from gaussviz.files.matrix_reading import MAX_DIM
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import STRETCH, button, column, hide_quietly, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.rich_text import plain_tip
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import TextField, submit_typing
from gaussviz.widgets.theme import faded

_CHIPS_IN_A_ROW = 4


class Chooser(Panel):
    def __init__(self, session: Session, menu: QMenu) -> None:
        super().__init__(session)
        px, bar = self.theme.px, MessageBar(session, "chooser-message")
        self._chips = [
            button("", f"chip-{index + 1}", partial(self._select, index))
            for index in range(components.MOST_COMPONENTS)
        ]
        self._first, self._grid = row(0), QGridLayout()
        self._grid.setSpacing(px(3))
        for chip in self._chips:
            chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            chip.setMinimumWidth(px(44))
        self._add = button("+", "add-gaussian", partial(session.asked.emit, "add"), _("Add a Gaussian"))
        more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setText("⋯")
        more.setToolTip(_("Duplicate, rename, hide, remove, or pin a ghost"))
        more.setAccessibleName(more.toolTip())
        menu.setParent(more, menu.windowFlags())
        more.setMenu(menu)
        quantity = Quantity(
            "dimensions", _("Dimensions"), variables.set_dimension, lambda _: 1, (1, MAX_DIM), whole=True
        )
        self._dimensions = NumberField(session, quantity, bar)
        self._dimensions.setFixedSize(px(36), px(24))
        self._name = TextField("gaussian-name", _("Name of the Gaussian"), components.rename, bar)
        self._name.setFixedHeight(px(24))
        self._name.ended.connect(partial(hide_quietly, self._name))
        header = row(
            px(2), self._add, more, self._first, STRETCH, label(_("Dimensions"), "caption"), self._dimensions
        )
        layout = column(px(3), header, self._grid, self._name, bar)
        layout.setContentsMargins(px(10), px(7), px(10), 0)
        self.setLayout(layout)
        self._name.hide()

    def rename(self) -> None:
        self._name.show()
        self._name.setFocus()
        self._name.selectAll()

    def depends(self, document: Document) -> object:
        return (
            [(each.name, each.colour, each.hidden) for each in document.components],
            document.selected,
            document.dim,
        )

    def refresh(self, document: Document) -> None:
        px, count = self.theme.px, len(document.components)
        self._dimensions.show_value(document.dim)
        self._dimensions.restore()
        self._name.show_text(document.component.name)
        self._add.setEnabled(count < components.MOST_COMPONENTS)
        for index, chip in enumerate(self._chips):
            self._first.removeWidget(chip)
            self._grid.removeWidget(chip)
            if count == 1 and index == 0:
                self._first.addWidget(chip)
            elif index < count:
                self._grid.addWidget(chip, *divmod(index, _CHIPS_IN_A_ROW))
            if chip.parent():
                chip.setVisible(index < count)
        for index, (chip, component) in enumerate(zip(self._chips, document.components, strict=False)):
            colour, chosen = self.theme.ink(component.colour), index == document.selected
            room = px(22 if count == 1 else 215 / min(count, _CHIPS_IN_A_ROW) - 26)
            name = chip.fontMetrics().elidedText(component.name, Qt.TextElideMode.ElideRight, room)
            chip.setText(("○ " if component.hidden else "● ") + name.replace("&", "&&"))
            chip.setAccessibleName(component.name)
            chip.setToolTip(plain_tip(component.name + _(" (hidden)") * component.hidden))
            fill = faded(colour, 0.14 * chosen).name(colour.NameFormat.HexArgb)
            outline = colour.name() if chosen else self.theme.border
            look = f"color: {colour.name()}; background: {fill}; border-color: {outline};"
            shape = f"border-radius: {px(10)}px; font-weight: {600 if chosen else 400};"
            focus = f"QToolButton:focus {{ border-color: {self.theme.text}; }}"
            chip.setStyleSheet(f"QToolButton {{ {look} {shape} }} {focus}")

    def _select(self, index: int) -> None:
        submit_typing()  # into the Gaussian that it was typed for
        self.session.select(index)
