"""Opening, editing and closing a lesson, and its handout."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from gaussviz.controllers import authoring, paging
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.export.job import Steps, export_steps
from gaussviz.export.request import Request
from gaussviz.files.writing import FileProblem, write_atomically
from gaussviz.lessons.course import built_in
from gaussviz.text.i18n import _
from gaussviz.widgets.session import Session
from gaussviz.window.dialogs import ask_to_save
from gaussviz.window.lesson_editor import LessonEditor
from gaussviz.window.notices import Notices
from gaussviz.window.scenes import Scenes


class Lessons(QObject):
    def __init__(self, window: QWidget, session: Session, scenes: Scenes, notices: Notices) -> None:
        super().__init__(window)
        self._window, self._session, self._scenes, self._notices = window, session, scenes, notices
        self._editor: LessonEditor | None = None
        self._export: tuple[Steps, Path] | None = None
        self._stepper = QTimer(self, interval=0)
        self._stepper.timeout.connect(self._export_a_step)

    def open(self, name: str) -> None:
        self._scenes.open_untitled(lambda: paging.at(lesson := built_in(name), paging.start_of(lesson, 0)))

    def close(self) -> None:
        """The picture stays, and is no longer that file's."""
        self._scenes.open_untitled(lambda: self._session.document.scene.amended("view", hidden=()))

    def add_step(self) -> None:
        try:
            self._session.do(authoring.add_step)
        except InvalidEdit as error:
            self._notices.post("lesson", str(error), problem=True)
        else:
            if self._session.theme.presenting:
                self._notices.confirm("lesson", _("Added the scene as a step."))
            else:
                self.edit()

    def edit(self) -> None:
        self._editor = self._editor or LessonEditor(self._window, self._session)
        self._editor.begin()

    def rebuild(self) -> None:
        """For another language or look."""
        old, self._editor = self._editor, None
        if old and old.isVisible() and not self._session.theme.presenting:
            self.edit()
        if old:
            old.hide()
            old.deleteLater()

    def export(self) -> None:
        document = self._session.settled

        def start(path: Path) -> None:
            self._stop()
            self._export = export_steps(document, Request("handout", "pdf", (0, 0))), path
            self._notices.post("handout", _("Exporting…"), (_("Cancel"), self._stop))
            self._stepper.start()

        ask_to_save(self._window, self._scenes.proposal().with_suffix(".pdf"), "PDF (*.pdf)", start)

    def _export_a_step(self) -> None:
        assert self._export is not None
        steps, path = self._export
        self._stepper.stop()  # and stays stopped if the step fails
        try:
            self._notices.reword("handout", _("Exporting…") + f" {next(steps):.0%}")
        except StopIteration as end:
            self._write(path, end.value())
        else:
            self._stepper.start()

    def _write(self, path: Path, content: bytes) -> None:
        self._stop()
        try:
            write_atomically(path, content)
        except FileProblem as problem:
            self._notices.post("handout", str(problem), problem=True)
        else:
            self._notices.confirm("handout", _("Saved “{name}”.").format(name=path.name))

    def _stop(self) -> None:
        self._stepper.stop()
        self._notices.withdraw("handout")
        if self._export:
            self._export[0].close()
        self._export = None
