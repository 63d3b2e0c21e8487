"""Shows how a table will be read, lets the user correct that, and reads it without freezing the window."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QProgressBar, QPushButton, QWidget

from gaussviz.files.tables import Choice, Survey, read_table, survey
from gaussviz.files.tables.surveying import source_name
from gaussviz.files.writing import FileProblem
from gaussviz.model.table import MOST_COLUMNS, Table
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import STRETCH, column, label, row
from gaussviz.widgets.jobs import Jobs
from gaussviz.widgets.session import Session
from gaussviz.window.import_controls import ColumnControls, LayoutControls
from gaussviz.window.import_preview import Preview

_SIZE = 920, 600


@dataclass
class _Task:
    """All that a worker shares with the dialog, so that it never holds on to a widget."""

    share: float = 0.0
    is_stale: bool = False

    def run(self, work: Callable[[], Any]) -> Any:
        """Returns the result, or the refusal."""
        try:
            self.report(0.0)
            return work()
        except FileProblem as problem:
            return FileProblem(str(problem))  # its traceback would keep the rows alive
        except MemoryError:
            return FileProblem(_("There is not enough memory for this table. Choose fewer columns."))

    def report(self, share: float) -> None:
        self.share = share
        if self.is_stale:
            raise FileProblem


class ImportDialog(QDialog):
    """For one table: it deletes itself when it closes. `source` is a file, or pasted text."""

    def __init__(
        self, window: QWidget, session: Session, source: Path | str, receive: Callable[[Table], None]
    ) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Qt would take “[*]” in a file's name for its own mark of unsaved changes.
        self.setWindowTitle(_("Open “{name}”").format(name=source_name(source)).replace("[*]", "[*][*]"))
        theme, px = session.theme, session.theme.px
        self._theme, self._source, self._receive = theme, source, receive
        self._jobs, self._task = Jobs(self), _Task()
        self._survey: Survey | None = None  # None while the preview is out of date
        self._is_surveying = self._is_accepted = False

        self._layout = LayoutControls(theme, isinstance(source, Path), self._start_survey)
        self._columns = ColumnControls(theme, self._choice_changed)
        self._preview = Preview(theme)
        self._preview.horizontalHeader().sectionClicked.connect(self._columns.toggle)
        self._message = QPlainTextEdit(readOnly=True)
        self._message.setObjectName("import-message")
        self._message.setFont(theme.font())
        self._message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._message.setFixedHeight(4 * self._message.fontMetrics().lineSpacing() + px(12))
        self._count = label("", "caption")
        self._count.setObjectName("import-count")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setObjectName("import-progress")
        self._poll = QTimer(self, interval=50)
        self._poll.timeout.connect(self._show_progress)
        self._open, cancel = QPushButton(_("Open")), QPushButton(_("Cancel"))
        for each, name, run in ((self._open, "open", self._start_reading), (cancel, "cancel", self.reject)):
            each.setObjectName(f"import-{name}")
            each.setAutoDefault(False)
            each.clicked.connect(run)
        self._open.setDefault(True)
        buttons = row(px(6), self._count, STRETCH, self._progress, cancel, self._open)
        middle = row(px(12), self._preview, self._columns)
        self.setLayout(column(px(10), self._layout, middle, self._message, buttons, margin=px(14)))
        self.resize(QSize(*map(px, _SIZE)).boundedTo(window.screen().availableSize() * 0.92))
        self._open.setFocus()
        self._start_survey()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)

    def _start_survey(self) -> None:
        self._stop()
        self._survey, self._is_surveying = None, True
        self._open.setEnabled(True)
        self._start(partial(survey, self._source, **self._layout.corrections), self._surveyed)

    def _surveyed(self, found: Survey | FileProblem) -> None:
        was_accepted = self._is_accepted
        self._stop()
        self._is_surveying = False
        self._preview.setEnabled(isinstance(found, Survey))
        self._columns.setEnabled(isinstance(found, Survey))
        if isinstance(found, FileProblem):
            self._open.setEnabled(False)
            self._say(str(found), is_problem=True)
            return
        self._survey = found
        for part in (self._layout, self._columns, self._preview):
            part.set_survey(found)
        self._choice_changed()
        # An early Enter accepts what is plain, but not a guess that the user has had no chance to see.
        if was_accepted and self._open.isEnabled() and not found.doubts:
            self._start_reading()

    def _choice_changed(self) -> None:
        if self._survey is None:
            return
        self._stop()
        found, choice = self._survey, self._columns.choice
        self._preview.set_choice(choice)
        self._count.setText(_("Columns chosen: {count}").format(count=len(choice.columns)))
        obstacle = found.obstacle or choice.obstacle
        self._open.setEnabled(not obstacle)
        self._say(obstacle or "\n".join(_remarks(found, choice)), is_problem=bool(obstacle))

    def _start_reading(self) -> None:
        if self._is_accepted:
            return
        if self._is_surveying:
            self._is_accepted = True
        elif self._survey:
            self._stop()
            self._is_accepted = True
            self._preview.setUpdatesEnabled(False)  # beside the parsers, painting it would stall the window
            self._start(
                partial(read_table, self._survey, self._columns.choice, self._task.report), self._read
            )

    def _read(self, table: Table | FileProblem) -> None:
        self._stop()
        if isinstance(table, FileProblem):
            self._say(str(table), is_problem=True)
        else:
            self.accept()
            self._receive(table)

    def _start(self, work: Callable[[], Any], receive: Callable[[Any], None]) -> None:
        self._jobs.start(partial(self._task.run, work), receive)
        self._poll.start()

    def _stop(self) -> None:
        self._task.is_stale = True
        self._task, self._is_accepted = _Task(), False
        self._jobs.cancel()
        self._poll.stop()
        self._preview.setUpdatesEnabled(True)
        self._progress.hide()

    def _show_progress(self) -> None:
        self._progress.setRange(0, 100 if self._task.share else 0)
        self._progress.setValue(round(100 * self._task.share))
        self._progress.show()

    def _say(self, text: str, is_problem: bool) -> None:
        theme = self._theme
        ink, fill = (theme.error, theme.error_fill) if is_problem else (theme.text, theme.window)
        look = f"color: {ink}; background: {fill}; border-radius: {theme.px(5)}px"
        self._message.setStyleSheet(f"QPlainTextEdit {{ {look}; }}")
        self._message.setPlainText(text)


def _remarks(found: Survey, choice: Choice) -> list[str]:
    remarks = [*found.doubts, *found.skipped, *found.passed_over(choice.columns)]
    if len(found.choice.columns) > MOST_COLUMNS:
        remarks.insert(0, _("At most {limit} columns can be chosen.").format(limit=MOST_COLUMNS))
    return remarks or [_("A row is left out if it has no number in one of the chosen columns.")]
