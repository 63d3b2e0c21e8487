"""Chooses which two of a table's columns are shown."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QSizePolicy

from gaussviz.controllers.data import show_variable
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import column, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session


class VariableChooser(Panel):
    def __init__(self, session: Session, bar: MessageBar) -> None:
        super().__init__(session)
        self._bar, self._boxes = bar, [QComboBox(), QComboBox()]
        rows = []
        for axis, (box, arrow, title) in enumerate(
            zip(self._boxes, "→↑", (_("Variable across"), _("Variable up")), strict=True)
        ):
            box.setObjectName(f"variable-{axis + 1}")
            box.setAccessibleName(title)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.activated.connect(partial(self._choose, axis))
            rows.append(row(self.theme.px(4), label(arrow, "caption"), box))
            rows[-1].setStretch(1, 1)
        self.setLayout(column(self.theme.px(2), *rows))

    def depends(self, document: Document) -> object:
        return document.names, document.projection

    def refresh(self, document: Document) -> None:
        for box, variable in zip(self._boxes, document.projection.pair, strict=True):
            with QSignalBlocker(box):
                box.clear()
                box.addItems([f"{index + 1}. {name}" for index, name in enumerate(document.names)])
                box.setCurrentIndex(variable)

    def _choose(self, axis: int, variable: int) -> None:
        self._bar.attempt_fit(partial(show_variable, variable=variable, axis=axis))
