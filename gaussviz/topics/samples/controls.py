"""The Samples topic's controls, and the table of the sample matrix."""

from operator import attrgetter

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QLayout, QTableView

from gaussviz.controllers import sampling
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of
from gaussviz.model.sampling import sample_of
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _
from gaussviz.topics.common.controls import Controls
from gaussviz.topics.common.drawing import count_row
from gaussviz.widgets.controls import STRETCH, button, column, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


def samples_controls(controls: Controls) -> QLayout:
    px, session = controls.px, controls.session
    seed = Quantity(
        "seed",
        _("Seed of the samples"),
        sampling.set_seed,
        lambda _: 1,
        (0, sampling.LARGEST_SEED),
        whole=True,
    )
    divisor = controls.choice("samples", "ddof", {0: "n", 1: "n − 1"})
    seeding = label(_("Seed"), "caption"), controls.field(seed, attrgetter("samples.seed"), 62)
    switches = (
        controls.switch("samples", "quadrants", _("Colour the quadrants")),
        controls.switch("samples", "everywhere", _("In every topic")),
    )
    table = QDialog(controls)
    table.setWindowTitle(_("The sample matrix"))
    table.setLayout(column(0, SampleTable(session)))
    table.resize(px(320), px(420))
    tools = (
        button(_("Table"), "sample-table", table.show),
        controls.command(_("Export CSV"), "export-samples"),
    )
    return column(
        px(5),
        count_row(controls),
        row(px(4), *seeding, STRETCH, label(_("Divisor"), "caption"), divisor),
        row(0, switches[0], STRETCH, switches[1]),
        STRETCH,
        row(0, controls.play(_("Let n grow and shrink")), STRETCH, *tools),
    )


class SampleTable(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._model, view = _SampleModel(session.document, self), QTableView()
        view.setObjectName("sample-matrix")
        view.setModel(self._model)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.horizontalHeader().setMinimumSectionSize(self.theme.px(80))
        view.verticalHeader().setDefaultSectionSize(self.theme.px(22))
        for each in (view, view.horizontalHeader(), view.verticalHeader()):
            each.setFont(self.theme.font())
        self.setLayout(column(0, view))

    def depends(self, document: Document) -> object:
        return document.component, document.samples, lens_of(document), document.names

    def refresh(self, document: Document) -> None:
        self._model.show(document)


class _SampleModel(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._sample, self._names = sample_of(document), document.names

    def show(self, document: Document) -> None:
        sample = sample_of(document)
        if (sample.count, document.names) == (self._sample.count, self._names):  # the scroll position stays
            self._sample = sample
            self.dataChanged.emit(self.index(0, 0), self.index(sample.count - 1, len(self._names) - 1))
        else:
            self.beginResetModel()
            self._sample, self._names = sample, document.names
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._sample.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._names)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return (
            number(self._sample.rows([index.row()])[0, index.column()])
            if role == Qt.ItemDataRole.DisplayRole
            else None
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return self._names[section] if orientation == Qt.Orientation.Horizontal else str(section + 1)
