"""The window's file: saving, opening, and never losing unsaved work unasked."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from gaussviz.controllers.paging import is_untouched
from gaussviz.controllers.scenes import open_scene
from gaussviz.controllers.variables import without_rows
from gaussviz.files.scene import SUFFIX, digest_of, is_scene, scene_bytes
from gaussviz.files.tables import SUFFIXES
from gaussviz.files.writing import FileProblem, write_atomically
from gaussviz.model.document import Document
from gaussviz.model.store import Lineage
from gaussviz.model.table import Table
from gaussviz.text.i18n import _
from gaussviz.widgets.jobs import Jobs
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import submit_typing
from gaussviz.window import settings
from gaussviz.window.dialogs import ask_to_open, ask_to_save
from gaussviz.window.notices import Notices
from gaussviz.window.tables import Tables

Then = Callable[[], object]
_QUICK_BYTES = 2_000_000
_BUTTON = QMessageBox.StandardButton


class Scenes(QObject):
    def __init__(self, window: QWidget, session: Session, notices: Notices, tables: Tables) -> None:
        super().__init__(window)
        self._window, self._session, self._notices = window, session, notices
        self._tables, self._jobs = tables, Jobs(self)
        self._rows_answer: tuple[Path, list[Table], bool] | None = None  # whether this file is to hold them
        self._file: tuple[Path, Lineage] | None = None
        self.digest = ""  # of the file as it was last read or written
        self._saved: Document | None = session.document
        session.changed.connect(self._show_title)
        self._show_title()

    @property
    def path(self) -> Path | None:
        """None while an example or another table stands in for the file's work, which Save must spare."""
        return self._file[0] if self._file and self._file[1] is self._session.store.lineage else None

    @property
    def modified(self) -> bool:
        """How a file is looked at is part of it. An untitled window may be looked around in freely."""
        saved, document = self._saved, self._session.settled
        if saved and document.lesson and saved.lesson == document.lesson and is_untouched(document):
            return False  # paging through a lesson changes nothing
        if saved is None or not saved.same_work(document):
            return True
        passing = {name: getattr(saved.view, name) for name in ("aspect", "form", "line", "cell", "reading")}
        seen = replace(document.view, **passing)
        return self.path is not None and seen != saved.view

    def adopt(self, document: Document, path: Path | None, saved: bool = True) -> None:
        self.wait()
        self._session.start_over(document)
        self._rows_answer = (path.absolute(), document.tables, True) if path and saved else None
        self._mark(path, document if saved else None, self._session.store.lineage)

    def open_untitled(self, make: Callable[[], Document]) -> None:
        self.after_asking(lambda: self.adopt(make(), None))

    def choose(self, tables_only: bool = False) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (SUFFIX, *SUFFIXES)[tables_only:])
        kind = (_("Tables") if tables_only else _("Scenes and tables")) + f" ({patterns})"
        ask_to_open(self._window, self.proposal().parent, kind, self.open)

    def open(self, path: Path) -> None:
        """Reads a scene first, so that a bad one costs no question."""

        def replace_work(digest: str, document: Document) -> None:
            if digest_of(path) == digest:
                self.adopt(document, path)
            else:  # the answer was to save over it
                self.open(path)

        if not is_scene(path):
            self._tables.open(path)
        else:
            digest = digest_of(path)
            self._read(path, lambda document: self.after_asking(partial(replace_work, digest, document)))

    def wait(self) -> None:
        """For a save that is under way."""
        self._jobs.wait()

    def save(self, then: Then = lambda: None) -> None:
        self.wait()  # or the last save would pass for a change made elsewhere
        if self.path is None:
            self.save_as(then)
        elif digest_of(self.path) not in ("", self.digest):
            text = _("“{name}” has been changed elsewhere, so it was not replaced.").format(
                name=self.path.name
            )
            choices = (
                (_("Save as…"), partial(self.save_as, then)),
                (_("Replace it"), partial(self._write, self.path, then)),
            )
            self._notices.post("file", text, *choices, problem=True)
        else:
            self._write(self.path, then)

    def save_as(self, then: Then = lambda: None) -> None:
        ask_to_save(self._window, self.proposal(), _kind(), lambda path: self._write(path, then))

    def after_asking(self, then: Then) -> None:
        """Goes on once the work is saved or given up."""
        submit_typing()
        self._session.finish()
        if not self.modified:
            then()
            return
        box = self._question(_("Save the changes to “{name}”?").format(name=self._name()))
        box.setStandardButtons(_BUTTON.Save | _BUTTON.Discard | _BUTTON.Cancel)
        box.setDefaultButton(_BUTTON.Save)
        answers: dict[int, Then] = {_BUTTON.Save.value: lambda: self.save(then), _BUTTON.Discard.value: then}
        box.finished.connect(lambda answer: answers.get(answer, lambda: None)())
        box.open()

    def _question(self, text: str) -> QMessageBox:
        box = QMessageBox(self._window)
        box.setWindowTitle("GaussViz")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return box

    def _read(self, path: Path, receive: Callable[[Document], None]) -> None:
        def accept(document: Document) -> None:
            self._notices.withdraw("file")
            receive(document)

        work = self._session.work
        work.start(
            _("Opening…"),
            partial(open_scene, path),
            accept,
            lambda problem: self._notices.post("file", str(problem), problem=True),
        )
        if QFileInfo(str(path)).size() < _QUICK_BYTES:
            work.wait()

    def _ask_about_rows(self, path: Path, tables: list[Table], then: Then) -> None:
        text = _(
            "The scene will hold the chosen columns of {count} rows from “{name}”, "
            "so that it opens on another computer. Anyone who gets it can read them."
        )
        count, names = sum(len(each.rows) for each in tables), ", ".join(each.source for each in tables)
        box = self._question(text.format(count=f"{count:,}", name=names))
        box.setStandardButtons(_BUTTON.Yes | _BUTTON.No | _BUTTON.Cancel)
        box.button(_BUTTON.Yes).setText(_("Save with the rows"))
        box.button(_BUTTON.No).setText(_("Leave the rows out"))
        box.setDefaultButton(_BUTTON.Yes)

        def answered(answer: int) -> None:
            if answer in (_BUTTON.Yes.value, _BUTTON.No.value):
                self._rows_answer = path.absolute(), tables, answer == _BUTTON.Yes.value
                self._write(path, then)

        box.finished.connect(answered)
        box.open()

    def _write(self, path: Path, then: Then) -> None:
        self._session.finish()
        self.wait()
        document, answer = self._session.document, self._rows_answer
        tables, lineage = document.tables, self._session.store.lineage
        if tables and not (answer and answer[:2] == (path.absolute(), tables)):
            self._ask_about_rows(path, tables, then)
            return
        with_rows = not tables or bool(answer and answer[2])

        def write() -> FileProblem | None:
            try:
                write_atomically(
                    path,
                    scene_bytes(
                        document
                        if with_rows
                        else document.with_scenes(list(map(without_rows, document.scenes)))
                    ),
                )
            except FileProblem as problem:
                return problem
            return None

        def report(problem: FileProblem | None) -> None:
            if problem:
                self._notices.post("file", str(problem), (_("Save as…"), self.save_as), problem=True)
                return
            self._mark(path, document, lineage)
            text = (
                _("Saved “{name}”, without the rows.")
                if not with_rows
                else _("Saved “{name}”, with the rows.")
                if tables
                else _("Saved “{name}”.")
            )
            self._notices.confirm("file", text.format(name=path.name))
            then()

        self._jobs.start(write, report)
        if sum(each.values.nbytes for each in tables) < _QUICK_BYTES:
            self.wait()

    def _mark(self, path: Path | None, saved: Document | None, lineage: Lineage) -> None:
        self._file, self._saved = (path.absolute(), lineage) if path else None, saved
        self.digest = digest_of(path) if path else ""
        if path:
            settings.remember_file(path.absolute())
        self._session.changed.emit()

    def _name(self) -> str:
        lesson = self._session.document.lesson
        title = re.sub(r"\W+", " ", str(lesson.title)).strip()[:60] if lesson else ""
        return self.path.stem if self.path else title or _("Untitled")

    def proposal(self) -> Path:
        return (self._file[0].parent if self._file else settings.folder()) / (self._name() + SUFFIX)

    def _show_title(self) -> None:
        title = (
            f"{self._name()}{'*' * self.modified} – GaussViz" if self.path or self.modified else "GaussViz"
        )
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)


def _kind() -> str:
    return _("GaussViz scenes") + f" (*{SUFFIX})"
