"""Tables into the window and out of it, and the notice of slow work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from gaussviz.controllers import em
from gaussviz.controllers.data import with_table
from gaussviz.controllers.reports import summary_text
from gaussviz.files.tables import left_out_text
from gaussviz.files.writing import write_atomically
from gaussviz.model.derived import progress
from gaussviz.model.document import Document, Edit
from gaussviz.model.store import Lineage
from gaussviz.model.table import Table
from gaussviz.text.i18n import _
from gaussviz.topics import TOPICS
from gaussviz.widgets.session import Session
from gaussviz.window.dialogs import ask_to_save
from gaussviz.window.import_dialog import ImportDialog
from gaussviz.window.notices import Notices
from gaussviz.window.topic_tabs import TopicTabs

_PATIENCE_MS = 200


class Tables(QObject):
    def __init__(self, window: QWidget, session: Session, notices: Notices) -> None:
        super().__init__(window)
        self._window, self._session, self._notices = window, session, notices
        self._ticker = QTimer(self, interval=_PATIENCE_MS)
        self._ticker.timeout.connect(self._show_work)
        session.work.toggled.connect(self._watch_work)
        self._comparing = False
        session.changed.connect(self._watch_comparison)
        self._arriving: Table | None = None
        self._remarked: Table | None = None
        session.changed.connect(self._watch_table)

    def open(self, source: Path | str) -> None:
        """A file, or pasted text. Taking it in is one undo step, so nothing is lost."""
        self._session.work.give_way()
        ImportDialog(self._window, self._session, source, self.take).open()
        for tabs in self._window.findChildren(
            TopicTabs
        ):  # while the file is read, not in the turn that shows it
            QTimer.singleShot(60, tabs, partial(tabs.pages.prepare, TOPICS["data"]))

    def take(self, table: Table) -> None:
        self.edit(partial(with_table, table=table))
        self._notices.withdraw("file")
        self._arriving = table

    def edit(self, edit: Edit) -> None:
        self._session.do_slowly(edit, self._refuse, _("Fitting…"), Lineage())

    def export(self, content: Callable[[Document], bytes], proposal: Path) -> None:
        self._session.finish()
        document = self._session.document

        def write(path: Path) -> str:
            text = content(document)
            progress()
            write_atomically(path, text)
            return _("Saved “{name}”.").format(name=path.name)

        def start(path: Path) -> None:
            confirm = partial(self._notices.confirm, "export")
            self._session.work.start(
                _("Exporting…"), partial(write, path), confirm, self._refuse, yields=False
            )

        ask_to_save(self._window, proposal, "CSV (*.csv)", start)

    def copy_summary(self) -> None:
        def copy(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._notices.confirm("export", _("Copied the summary."))

        work = partial(summary_text, self._session.document, QLocale.system().decimalPoint())
        self._session.work.start(_("Working…"), work, copy, self._refuse)

    def _refuse(self, error: ValueError) -> None:
        self._notices.post("file", str(error), problem=True)

    def _watch_table(self) -> None:
        """Says what was left out of a new table, for as long as that table is shown."""
        table = self._session.document.data.table
        if self._remarked and self._remarked is not table:
            self._remarked = None
            self._notices.withdraw("left-out")
        if table and table is self._arriving:
            self._arriving, self._remarked = None, table
            if table.left_out:
                self._notices.post("left-out", left_out_text(table))

    def _watch_comparison(self) -> None:
        before, self._comparing = self._comparing, em.is_comparing(self._session.document)
        if before and not self._comparing:
            em.stop_comparing()

    def _watch_work(self) -> None:
        self._notices.withdraw("work")
        if self._session.work.title:
            self._ticker.start()
        else:
            self._ticker.stop()

    def _show_work(self) -> None:
        work = self._session.work
        text = work.title + ("" if work.share is None else f" {min(work.share, 1):.0%}")
        if not self._notices.reword("work", text):
            self._notices.post("work", text, (_("Cancel"), work.cancel))
