"""The rows of a surveyed table, as they will be read."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from gaussviz.files.tables import Choice, Column, Survey
from gaussviz.files.tables.cells import LARGEST, number_in
from gaussviz.files.tables.records import Record
from gaussviz.text.formatting import exact
from gaussviz.text.i18n import _
from gaussviz.widgets.theme import Theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_LONGEST_TEXT, _MEASURED_COLUMNS, _MEASURED_ROWS = 200, 40, 12
_TOP = QModelIndex()


class PreviewModel(QAbstractTableModel):
    """Cells are looked at only when they are drawn, so a wide table costs no more than a narrow one."""

    def __init__(self, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self._theme = theme
        self.records: list[Record] = []
        self.columns: dict[int, Column] = {}
        self._survey: Survey | None = None
        self._width = self._body_end = 0
        self._variables: set[str] = set()
        self._used: set[str | None] = set()
        self._struck = QFont(theme.font())
        self._struck.setStrikeOut(True)

    def set_survey(self, survey: Survey) -> None:
        self.beginResetModel()
        head, tail = survey.sample.head, survey.sample.tail
        self._survey, self.columns = survey, {column.index: column for column in survey.columns}
        self.records = [*head, Record(0, ["⋮"] * survey.layout.width), *tail] if tail else head
        self._body_end = len(self.records) - len(survey.footer)
        rows = self.records[survey.layout.first_row - 1 : self._body_end]
        self._width = max([survey.layout.width, 1, *(len(row.cells) for row in rows if not row.is_comment)])
        self.endResetModel()

    def set_choice(self, choice: Choice) -> None:
        self._variables = set(choice.columns)
        self._used = {*choice.columns, choice.group, choice.label}
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self._width - 1)

    def is_skipped(self, row: int) -> bool:
        assert self._survey is not None
        layout = self._survey.layout
        return row + 1 != layout.header_row and not layout.first_row - 1 <= row < self._body_end

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.records)

    def columnCount(self, parent: Index = _TOP) -> int:
        return self._width

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if self._survey is None:
            return None
        if orientation == Qt.Orientation.Vertical:
            # Nobody has counted the rows of a long text yet.
            is_known = section < len(self._survey.sample.head) or self._survey.sheet is not None
            return (
                str((is_known and self.records[section].number) or "") if role == Role.DisplayRole else None
            )
        name = self.columns[section].name if section in self.columns else ""
        if role == Role.DisplayRole:
            return "✓ " * (name in self._variables) + name[:_LONGEST_TEXT]
        return (
            QColor(self._theme.accent if name in self._used else self._theme.muted)
            if role == Role.ForegroundRole
            else None
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        assert self._survey is not None
        record, column, theme = self.records[index.row()], self.columns.get(index.column()), self._theme
        looks: dict[int, Any]
        if self.is_skipped(index.row()):
            text = " ".join(record.text.split() or record.filled)[:_LONGEST_TEXT]
            looks = {
                Role.DisplayRole: text,
                Role.FontRole: self._struck,
                Role.ForegroundRole: theme.ink("muted"),
            }
        elif index.row() + 1 == self._survey.layout.header_row:
            name = Record(0, list(self._survey.layout.names)).cell(index.column())
            looks = {Role.DisplayRole: name[:_LONGEST_TEXT], Role.FontRole: theme.font(strong=True)}
        else:
            looks = self._looks(record, index.column(), column)
        if column and column.is_numeric and not self.is_skipped(index.row()):
            looks[Role.TextAlignmentRole] = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return looks.get(role)

    def _looks(self, record: Record, place: int, column: Column | None) -> dict[int, Any]:
        cell = record.cell(place)
        looks: dict[int, Any] = {Role.DisplayRole: " ".join(cell[:_LONGEST_TEXT].split())}
        if column is None or column.name not in self._used:
            looks[Role.ForegroundRole] = self._theme.ink("muted")
        elif column.name in self._variables and record.number and not record.is_blank:
            value = number_in(cell, column.decimal)
            if value is not None and abs(value) <= LARGEST:
                looks[Role.ToolTipRole] = _("Read as {value}").format(value=exact(value))
            else:
                looks[Role.ToolTipRole] = _("This is no usable number, so its row is left out.")
                looks[Role.ForegroundRole] = self._theme.ink("error")
                looks[Role.BackgroundRole] = QColor(self._theme.error_fill)
                looks |= {Role.FontRole: self._struck} if cell else {Role.DisplayRole: _("empty")}
        return looks


class Preview(QTableView):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("import-preview")
        self.setAccessibleName(_("Preview"))
        self._theme, self._model = theme, PreviewModel(theme, self)
        self.setModel(self._model)
        self.setFont(theme.font())
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setDefaultSectionSize(theme.px(90))
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

    def set_survey(self, survey: Survey) -> None:
        model = self._model
        self.clearSpans()
        model.set_survey(survey)
        if model.columnCount() > 1:
            for row in filter(model.is_skipped, range(model.rowCount())):
                self.setSpan(row, 0, 1, model.columnCount())
        rows = model.records[survey.layout.first_row - 1 :][:_MEASURED_ROWS]
        metrics, px = QFontMetrics(self._theme.font(strong=True)), self._theme.px
        for column in survey.columns[:_MEASURED_COLUMNS]:
            texts = [f"✓ {column.name}", *(row.cell(column.index) for row in rows)]
            width = max(metrics.horizontalAdvance(text[:_LONGEST_TEXT]) for text in texts) + px(16)
            self.setColumnWidth(column.index, min(px(200), max(px(64), width)))

    def set_choice(self, choice: Choice) -> None:
        self._model.set_choice(choice)
        self.viewport().update()
