"""Chooses what to export, previews it, and writes it without freezing the window."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFormLayout,
    QProgressBar,
    QPushButton,
    QWidget,
)

from gaussviz.export.job import Steps, export_image, export_steps
from gaussviz.export.request import FORMATS, SUBJECTS, Request, read_size
from gaussviz.files.writing import FileProblem, write_atomically
from gaussviz.model.document import Document
from gaussviz.model.view import OF_THREE
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import STRETCH, Segmented, Switch, column, label, row
from gaussviz.widgets.jobs import Jobs
from gaussviz.widgets.session import Session
from gaussviz.window.dialogs import ask_to_save
from gaussviz.window.notices import Notices

_SIZES = "1920x1080", "1280x720", "1200x1000", "800x600", "3840x2160"
_GIF_SIZE = "960x540"
_PREVIEW = 480, 270


class ExportDialog(QDialog):
    """It is kept, so it remembers its choices."""

    def __init__(self, window: QWidget, session: Session, notices: Notices) -> None:
        super().__init__(window)
        self.setWindowTitle(_("Export"))
        theme, px = session.theme, session.theme.px
        self._session, self._notices, self._jobs = session, notices, Jobs(self)
        self._document: Document = session.document
        self._subject, self._format, self._proposal = "both", "png", Path()
        self._running: tuple[Steps, Path] | None = None
        self._stepper = QTimer(self, interval=0)
        self._stepper.timeout.connect(self._step)

        self._subjects = Segmented(
            theme, {key: _(title) for key, title in SUBJECTS.items()}, self._set_subject, "export-"
        )
        self._formats = Segmented(
            theme, {key: _(title) for key, title in FORMATS.items()}, self._set_format, "export-"
        )
        self._size = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._size.setObjectName("export-size")
        self._size.setAccessibleName(_("Pixels"))
        self._size.addItems(_SIZES)
        self._size.setCompleter(None)  # type: ignore[arg-type]
        self._size.currentTextChanged.connect(self._refresh)
        self._transparent = Switch(theme, _("Transparent background"), "export-transparent", self._refresh)
        self._dark = Switch(theme, _("Dark"), "export-dark", self._refresh)
        self._dark.setChecked(theme.dark)
        self._preview = label("")
        self._preview.setObjectName("export-preview")
        self._preview.setFixedSize(px(_PREVIEW[0]) + 2, px(_PREVIEW[1]) + 2)
        self._preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._preview.setWordWrap(True)
        self._progress = QProgressBar(textVisible=False)
        self._progress.hide()
        self._copy, self._save, cancel = (
            QPushButton(_("Copy")),
            QPushButton(_("Save as…")),
            QPushButton(_("Cancel")),
        )
        for each, name, run in (
            (self._copy, "copy", self._to_clipboard),
            (self._save, "save", self._choose),
            (cancel, "cancel", self.reject),
        ):
            each.setObjectName(f"export-{name}")
            each.setAutoDefault(False)
            each.clicked.connect(run)
        self._save.setDefault(True)
        form = QFormLayout()
        form.addRow(_("Figure"), self._subjects)
        form.addRow(_("Format"), self._formats)
        form.addRow(_("Pixels"), row(px(12), self._size, self._transparent, self._dark, STRETCH))
        buttons = row(px(6), self._progress, STRETCH, cancel, self._copy, self._save)
        self.setLayout(column(px(10), form, self._preview, buttons, margin=px(14)))

    def begin(self, proposal: Path) -> None:
        """proposal: the folder and the name, without a suffix."""
        self._session.finish()
        self._document = self._session.document
        for subject in OF_THREE:
            self._subjects[subject].setVisible(self._document.dim > 2)
        self._subject = "both" if self._subject in OF_THREE and self._document.dim < 3 else self._subject
        self._proposal = proposal if self._proposal == Path() else self._proposal.with_name(proposal.name)
        self._refresh()
        self._save.setFocus()
        self.open()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)

    def _set_subject(self, subject: str) -> None:
        self._subject = subject
        self._refresh()

    def _set_format(self, name: str) -> None:
        self._format = name
        if name == "gif" and self._request() is None:
            self._size.setCurrentText(_GIF_SIZE)
        self._refresh()

    def _request(self) -> Request | None:
        try:
            transparent = self._transparent.isChecked() and self._format != "gif"
            return Request(
                self._subject,
                self._format,
                read_size(self._size.currentText()),
                transparent,
                self._dark.isChecked(),
            )
        except ValueError as error:
            self._preview.setText(str(error))
            return None

    def _refresh(self, _changed: object = None) -> None:
        self._subjects.set_choice(self._subject)
        self._formats.set_choice(self._format)
        self._transparent.setEnabled(self._format != "gif")
        request = self._request()
        if request:
            room = self._preview.contentsRect().size() * self.devicePixelRatioF()
            shrink = min(1.0, 2 * min(room.width() / request.size[0], room.height() / request.size[1]))
            small = replace(request, size=(round(request.size[0] * shrink), round(request.size[1] * shrink)))
            try:
                image = export_image(self._document, small)
            except ValueError as error:
                self._preview.setText(str(error))
                request = None
            else:
                image = image.scaled(
                    room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                )
                image.setDevicePixelRatio(self.devicePixelRatioF())
                self._preview.setPixmap(QPixmap.fromImage(image))
        self._save.setEnabled(request is not None and self._running is None)
        self._copy.setEnabled(request is not None and self._format == "png")

    def _to_clipboard(self) -> None:
        if request := self._request():
            QApplication.clipboard().setImage(export_image(self._document, request))
            self._notices.confirm("export", _("Copied the picture."))
            self.accept()

    def _choose(self) -> None:
        if request := self._request():
            proposal = self._proposal.with_name(f"{self._proposal.name}.{request.format}")
            ask_to_save(
                self,
                proposal,
                f"{request.format.upper()} (*.{request.format})",
                partial(self._start, request),
            )

    def _start(self, request: Request, path: Path) -> None:
        self._proposal = path.with_suffix("")
        self._running = export_steps(self._document, request), path
        self._save.setEnabled(False)
        self._progress.setRange(0, 100)
        self._progress.setValue(0)
        self._progress.show()
        self._stepper.start()

    def _step(self) -> None:
        assert self._running is not None
        self._stepper.stop()  # and stays stopped if the step fails
        try:
            self._progress.setValue(round(100 * next(self._running[0])))
        except StopIteration as end:
            self._progress.setRange(0, 0)
            self._jobs.start(end.value, self._write)
        else:
            self._stepper.start()

    def _write(self, content: bytes) -> None:
        assert self._running is not None
        path = self._running[1]
        self._stop()
        try:
            write_atomically(path, content)
        except FileProblem as problem:
            self._preview.setText(str(problem))
            self._save.setEnabled(True)
        else:
            self._notices.confirm("export", _("Saved “{name}”.").format(name=path.name))
            self.accept()

    def _stop(self) -> None:
        self._stepper.stop()
        self._jobs.cancel()
        self._progress.hide()
        if self._running:
            self._running[0].close()
        self._running = None
