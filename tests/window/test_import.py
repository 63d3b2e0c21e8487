import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gaussviz.window import import_dialog
from gaussviz.window.import_dialog import ImportDialog

LEFT, PLAIN, Key = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, Qt.Key
PLOTS = (
    "<b>Plots</b>\n\nid;name;height;mass;kind\n"
    "1;A;1,5;1.234,5;x\n2;B;abc;800;y\n3;C;2,25;7;x\n4;D;3;9;y\n5;E;4;2;y\nTotal;;10,75;2.052,5;\n"
)


class Importer:
    def __init__(self, ui, source):
        self.qtbot, self.tables, self.is_open = ui.qtbot, [], True
        self.settle = ui.settle
        self.dialog = ImportDialog(ui.window, ui.session, source, self.tables.append)
        self.dialog.finished.connect(lambda: setattr(self, "is_open", False))
        with ui.qtbot.waitActive(self.dialog):
            self.dialog.open()
            self.dialog.activateWindow()

    def __getitem__(self, name):
        return self.dialog.findChild(QWidget, f"import-{name}")

    @property
    def message(self):
        return self["message"].toPlainText()

    def until_it_says(self, words):
        self.qtbot.waitUntil(lambda: words in self.message)
        self.settle()
        return self

    def cell(self, row, column, role=Qt.ItemDataRole.DisplayRole):
        return self["preview"].model().index(row - 1, column).data(role)

    def key(self, key):
        QTest.keyClick(self.dialog.windowHandle(), key)

    def click(self, widget, point=None):
        point = widget.mapTo(self.dialog, point or widget.rect().center())
        QTest.mouseClick(self.dialog.windowHandle(), LEFT, PLAIN, point)

    def tick(self, index):
        box = self["columns"].visualItemRect(self["columns"].item(index))
        self.click(self["columns"].viewport(), QPoint(box.left() + 10, box.center().y()))

    def pick(self, name, title):
        box = self[name]
        steps = box.findText(title) - box.currentIndex()
        for _step in range(abs(steps)):
            QTest.keyClick(box, Key.Key_Down if steps > 0 else Key.Key_Up)
        assert box.currentText() == title

    def table(self):
        self.key(Key.Key_Return)
        self.qtbot.waitUntil(lambda: bool(self.tables))
        assert not self.is_open
        return self.tables[0]


@pytest.fixture
def held(monkeypatch):
    """Holds a function of the dialog's in its worker, until the event is set."""
    release, entered, ended = threading.Event(), threading.Event(), threading.Event()

    def hold(name):
        work = getattr(import_dialog, name)

        def held_work(*arguments, **options):
            entered.set()
            assert threading.current_thread() is not threading.main_thread() and release.wait(10)
            try:
                hold.results.append(work(*arguments, **options))
                return hold.results[-1]
            finally:
                ended.set()

        monkeypatch.setattr(import_dialog, name, held_work)
        return entered, release, ended

    hold.results = []
    yield hold
    release.set()


def test_the_preview_shows_how_it_was_read_and_enter_accepts(ui):
    it = Importer(ui, PLOTS).until_it_says("“<b>Plots</b>”")
    assert "“Total 10,75 2.052,5”" in it.message
    assert [it[name].currentText() for name in ("separator", "decimal", "group", "label")] == [
        "Semicolon",
        "Comma (1,5)",
        "kind",
        "name",
    ]
    assert it["header"].value() == 3 and it["preview"].model().headerData(4, Qt.Orientation.Vertical) == "5"
    assert it.cell(4, 3, Qt.ItemDataRole.ToolTipRole) == "Read as 1234.5"
    struck = [it.cell(row, 2, Qt.ItemDataRole.FontRole) for row in (1, 5, 9)]
    assert all(font.strikeOut() for font in struck) and it.cell(4, 2, Qt.ItemDataRole.FontRole) is None
    table = it.table()
    assert (table.names, table.rows.tolist(), table.group_names) == (
        ("height", "mass"),
        [4, 6, 7, 8],
        ("x", "y"),
    )


def test_choosing_columns(ui):
    it = Importer(ui, PLOTS).until_it_says("Skipped")
    it.click(it["none"])
    assert it.message == "Choose at least one column." and not it["open"].isEnabled()
    it.key(Key.Key_Return)
    assert it.is_open
    it.tick(0)
    header = it["preview"].horizontalHeader()
    it.click(header, QPoint(header.sectionViewportPosition(3) + 20, 8))
    it.pick("group", "No column")
    it.pick("label", "id")
    table = it.table()
    assert (table.names, len(table.rows), table.groups, table.labels[0]) == (("id", "mass"), 5, None, b"1")


def test_corrections_keep_the_choice(ui):
    it = Importer(ui, PLOTS).until_it_says("Skipped")
    it.tick(1)
    it.click(it["footer"])
    it.until_it_says("looks like a total, but was read as data")
    table = it.table()
    assert (table.names, table.values[-1, 0]) == (("mass",), 2052.5)


def test_an_ambiguous_mark_must_be_chosen(ui):
    it = Importer(ui, "x\ty\n1,200\t1\n800\t2\n").until_it_says("could mean 1.2 or 1200")
    assert not it["open"].isEnabled() and it["decimal"].currentIndex() == -1
    it.pick("decimal", "Point (1.5)")
    assert it.table().values[0, 0] == 1200


def test_the_header_row_and_the_encoding_can_be_corrected(ui, tmp_path):
    (path := tmp_path / "a.csv").write_bytes("Région,5\n1,2\n3,5\n".encode("cp1252"))
    it = Importer(ui, path).until_it_says("left out")
    it.pick("encoding", "UTF-16")
    it.until_it_says("could not be read")
    it.pick("encoding", "Windows-1252")
    it.click(it["header"], QPoint(10, 8))
    QTest.keySequence(it["header"], "Ctrl+A")
    QTest.keyClicks(it["header"], "1")
    assert it.table().names == ("Région", "5")


def test_a_refusal_stays_in_the_dialog(ui):
    it = Importer(ui, "a,b,c\n1,1,\n2,2,\n,1,1\n,2,2\n1,,2\n2,,1\n").until_it_says("left out")
    it.key(Key.Key_Return)
    it.until_it_says("No row has a number in every chosen column")
    it.tick(2)
    assert it.table().rows.tolist() == [2, 3]


def test_a_missing_file(ui, tmp_path):
    it = Importer(ui, tmp_path / "gone.csv").until_it_says("does not exist")
    it.key(Key.Key_Escape)
    assert not it.is_open and not it.tables


def test_enter_need_not_wait_for_the_preview(ui, held):
    _entered, release, _ended = held("survey")
    it = Importer(ui, PLOTS)
    it.key(Key.Key_Return)
    release.set()
    ui.qtbot.waitUntil(lambda: len(it.tables) == 1)


@pytest.mark.parametrize("interruption", ["cancel", "none"])
def test_reading_stops_when_its_result_is_no_longer_wanted(ui, held, interruption):
    entered, release, ended = held("read_table")
    it = Importer(ui, PLOTS).until_it_says("Skipped")
    it.key(Key.Key_Return)
    ui.qtbot.waitUntil(lambda: entered.is_set() and it["progress"].isVisible())
    it.click(it[interruption])
    release.set()
    ui.qtbot.waitUntil(ended.is_set)
    ui.settle()
    assert held.results == it.tables == []


def test_a_thousand_columns_fit_a_small_screen(ui):
    names = ",".join(f"{'long name ' * 30}{index}" for index in range(1000))
    it = Importer(ui, names + ("\n0.5" + ",1.5" * 999) * 5).until_it_says("At most 100")
    assert it.dialog.width() <= 1024 and it.dialog.height() <= 700
    it.click(it["all"])
    assert "1,000 columns are chosen" in it.message
    it.click(it["none"])
    it.tick(1)
    assert it.table().values.tolist() == [[1.5]] * 5
