"""The import dialog's controls: how a table is read, and which of its columns."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QSpinBox, QWidget

from gaussviz.files.tables import ENCODINGS, MOST_GROUPS, Choice, Survey
from gaussviz.files.tables.records import SEPARATORS
from gaussviz.model.table import MOST_COLUMNS
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import STRETCH, Switch, button, column, holding, label, row
from gaussviz.widgets.theme import Theme

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_NAME = Qt.ItemDataRole.UserRole


class LayoutControls(QWidget):
    """They show what the survey found. `corrections` holds only what the user changed."""

    def __init__(self, theme: Theme, is_file: bool, changed: Callable[[], object]) -> None:
        super().__init__()
        self.corrections: dict[str, Any] = {}
        self._changed = changed
        self._boxes = {
            "sheet": _box("sheet", {}, 16),
            "encoding": _box("encoding", ENCODINGS),
            "separator": _box("separator", {key: _(title) for key, title in SEPARATORS.items()}),
            "decimal": _box("decimal", {".": _("Point (1.5)"), ",": _("Comma (1,5)")}),
        }
        for key, box in self._boxes.items():
            box.activated.connect(partial(self._pick, key))
        self._header = QSpinBox(maximum=999)
        self._header.setKeyboardTracking(False)
        self._header.setSpecialValueText(_("No header"))
        self._header.setObjectName("import-header")
        self._header.valueChanged.connect(partial(self._correct, "header_row"))
        self._footer = Switch(
            theme, _("Keep the last rows"), "import-footer", partial(self._correct, "keep_footer")
        )
        titles = _("Sheet"), _("Encoding"), _("Separator"), _("Decimal mark"), _("Header row")
        controls: list[QWidget] = [*self._boxes.values(), self._header]
        fields = [_captioned(theme, title, control) for title, control in zip(titles, controls, strict=True)]
        self._sheet, self._encoding, self._separator = fields[:3]
        layout = row(theme.px(12), *fields, self._footer, STRETCH)
        layout.setAlignment(self._footer, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(layout)
        self._is_file = is_file
        self._sheet.hide()
        self._footer.hide()
        self._encoding.setVisible(is_file)

    def set_survey(self, survey: Survey) -> None:
        _fill(self._boxes["sheet"], {name: name for name in survey.sheets})
        found = survey.sheet, survey.encoding, survey.layout.separator, survey.decimal
        for box, value in zip(self._boxes.values(), found, strict=True):
            box.setCurrentIndex(box.findData(value))
        with QSignalBlocker(self._header):
            self._header.setMaximum(max(len(survey.sample.head), survey.layout.header_row))
            self._header.setValue(survey.layout.header_row)
        self._sheet.setVisible(bool(survey.sheets))
        self._encoding.setVisible(self._is_file and not survey.sheets)
        self._separator.setVisible(not survey.sheets)
        self._footer.setChecked(self.corrections.get("keep_footer", False))
        self._footer.setVisible(self._footer.isChecked() or not all(each.is_blank for each in survey.footer))
        if survey.sheet is not None:  # or another header row could make another sheet the first with a table
            self.corrections["sheet"] = survey.sheet

    def _pick(self, key: str, index: int) -> None:
        if key == "sheet":
            self.corrections.clear()
        self._correct(key, self._boxes[key].itemData(index))

    def _correct(self, key: str, value: object) -> None:
        self.corrections[key] = value
        self._changed()


class ColumnControls(QWidget):
    def __init__(self, theme: Theme, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        self._survey: Survey | None = None
        self._list = QListWidget()
        self._list.setUniformItemSizes(True)
        self._list.setObjectName("import-columns")
        self._list.setAccessibleName(_("Variables"))
        self._list.setFont(theme.font())
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.itemChanged.connect(lambda: changed())
        self._group, self._label = _box("group", {}, 8), _box("label", {}, 8)
        self._group.activated.connect(self._pick_group)
        self._label.activated.connect(lambda: changed())
        heading = row(
            theme.px(4),
            label(_("Variables"), "caption"),
            STRETCH,
            button(_("Select all"), "import-all", partial(self._check_all, True)),
            button(_("Select none"), "import-none", partial(self._check_all, False)),
        )
        group = _captioned(theme, _("Group by"), self._group)
        labels = _captioned(theme, _("Label rows with"), self._label)
        self.setLayout(column(theme.px(6), heading, self._list, group, labels))
        self.setFixedWidth(theme.px(230))

    @property
    def choice(self) -> Choice:
        names = tuple(item.data(_NAME) for item in self._items() if item.checkState() == _CHECKED)
        group = self._group.currentData()
        return Choice(tuple(name for name in names if name != group), group, self._label.currentData())

    def set_survey(self, survey: Survey) -> None:
        """The user's choice stays for as long as the columns do."""
        earlier, self._survey = self._survey, survey
        if earlier and _outline(earlier) == _outline(survey):
            return
        proposed = set(survey.choice.columns[:MOST_COLUMNS])
        with QSignalBlocker(self._list):
            self._list.clear()
            for each in survey.columns:
                if each.role != "text":
                    item = QListWidgetItem(each.name, self._list)
                    item.setData(_NAME, each.name)
                    item.setCheckState(_CHECKED if each.name in proposed else _UNCHECKED)
        nothing: dict[str | None, str] = {None: _("No column")}
        _fill(self._group, nothing | {e.name: e.name for e in survey.columns if e.groups <= MOST_GROUPS})
        _fill(self._label, nothing | {each.name: each.name for each in survey.columns})
        for box, name in ((self._group, survey.choice.group), (self._label, survey.choice.label)):
            box.setCurrentIndex(box.findData(name) if name else 0)
        self._hide_group()

    def toggle(self, place: int) -> None:
        """place: of a column in the file."""
        names = [each.name for each in self._survey.columns if each.index == place] if self._survey else []
        for item in self._items():
            if item.data(_NAME) in names and not item.isHidden():
                item.setCheckState(_UNCHECKED if item.checkState() == _CHECKED else _CHECKED)

    def _items(self) -> list[QListWidgetItem]:
        return [self._list.item(index) for index in range(self._list.count())]

    def _check_all(self, checked: bool) -> None:
        """A column with few numbers would leave few rows, so “all” is those that hold mostly numbers."""
        columns = self._survey.columns if self._survey and checked else ()
        names = {each.name for each in columns if each.is_numeric}
        with QSignalBlocker(self._list):
            for item in self._items():
                item.setCheckState(_CHECKED if item.data(_NAME) in names else _UNCHECKED)
        self._changed()

    def _pick_group(self) -> None:
        self._hide_group()
        self._changed()

    def _hide_group(self) -> None:
        """It is constant within each group, so it is no variable. Its tick comes back with it."""
        for item in self._items():
            item.setHidden(item.data(_NAME) == self._group.currentData())


def _outline(survey: Survey) -> list[tuple[str, bool]]:
    return [(each.name, each.is_numeric) for each in survey.columns]


def _box(name: str, titles: Mapping[Any, str], characters: int = 0) -> QComboBox:
    """characters: its width, where the titles are the user's and may be of any length."""
    box = QComboBox(placeholderText="—")
    box.setObjectName(f"import-{name}")
    if characters:
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(characters)
    _fill(box, titles)
    return box


def _fill(box: QComboBox, titles: Mapping[Any, str]) -> None:
    box.clear()
    for value, title in titles.items():
        box.addItem(title, value)


def _captioned(theme: Theme, title: str, control: QWidget) -> QWidget:
    control.setAccessibleName(title)
    return holding(column(theme.px(2), label(title, "caption"), control))
