"""The window's file: saving, opening, and never losing unsaved work unasked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import SUFFIX, scene_bytes
from gaussviz.files.writing import FileProblem, digest_of, write_atomically
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.widgets.session import Session
from gaussviz.widgets.text_field import submit_typing
from gaussviz.window import settings
from gaussviz.window.dialogs import ask_to_open, ask_to_save
from gaussviz.window.notices import Notices

Then = Callable[[], object]
_BUTTON = QMessageBox.StandardButton


class Scenes(QObject):
    def __init__(self, window: QWidget, session: Session, notices: Notices) -> None:
        super().__init__(window)
        self._window, self._session, self._notices = window, session, notices
        self.path: Path | None = None
        self.digest = ""  # of the file as it was last read or written
        self._saved: Document | None = session.document
        session.changed.connect(self._show_title)
        self._show_title()

    @property
    def modified(self) -> bool:
        """How a file is looked at is part of it. An untitled window may be looked around in freely."""
        saved, document = self._saved, self._session.document
        if saved is None or not saved.same_work(document):
            return True
        seen = replace(document.view, aspect=saved.view.aspect, form=saved.view.form, line=saved.view.line)
        return self.path is not None and seen != saved.view

    def adopt(self, document: Document, path: Path | None, saved: bool = True) -> None:
        self._session.start_over(document)
        self._mark(path, document if saved else None)

    def choose(self) -> None:
        ask_to_open(self._window, self.proposal().parent, _kind(), self.open)

    def open(self, path: Path) -> None:
        """Reads the file first, so that a bad one costs no question."""

        def replace_work() -> None:
            if document := self._read(path):  # again, since the answer may have been to save over it
                self.adopt(document, path)

        if self._read(path):
            self.after_asking(replace_work)

    def save(self, then: Then = lambda: None) -> None:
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
        box = QMessageBox(self._window)
        box.setWindowTitle("GaussViz")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(_("Save the changes to “{name}”?").format(name=self._name()))
        box.setStandardButtons(_BUTTON.Save | _BUTTON.Discard | _BUTTON.Cancel)
        box.setDefaultButton(_BUTTON.Save)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        answers: dict[int, Then] = {_BUTTON.Save.value: lambda: self.save(then), _BUTTON.Discard.value: then}
        box.finished.connect(lambda answer: answers.get(answer, lambda: None)())
        box.open()

    def _read(self, path: Path) -> Document | None:
        try:
            document = open_scene(path)
        except FileProblem as problem:
            self._notices.post("file", str(problem), problem=True)
            return None
        self._notices.withdraw("file")
        return document

    def _write(self, path: Path, then: Then) -> None:
        self._session.finish()
        document = self._session.document
        try:
            write_atomically(path, scene_bytes(document))
        except FileProblem as problem:
            self._notices.post("file", str(problem), (_("Save as…"), self.save_as), problem=True)
            return
        self._mark(path, document)
        self._notices.confirm("file", _("Saved “{name}”.").format(name=path.name))
        then()

    def _mark(self, path: Path | None, saved: Document | None) -> None:
        self.path, self._saved = path and path.absolute(), saved
        self.digest = digest_of(path) if path else ""
        if self.path:
            settings.remember_file(self.path)
        self._session.changed.emit()

    def _name(self) -> str:
        return self.path.stem if self.path else _("Untitled")

    def proposal(self) -> Path:
        return (self.path.parent if self.path else settings.folder()) / (self._name() + SUFFIX)

    def _show_title(self) -> None:
        title = (
            f"{self._name()}{'*' * self.modified} – GaussViz" if self.path or self.modified else "GaussViz"
        )
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)


def _kind() -> str:
    return _("GaussViz scenes") + f" (*{SUFFIX})"
