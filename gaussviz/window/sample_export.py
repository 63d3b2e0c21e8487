"""Writes the selected Gaussian's samples as CSV, without freezing the window."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from gaussviz.files.sample_table import csv_bytes
from gaussviz.files.writing import FileProblem, write_atomically
from gaussviz.model.document import Document
from gaussviz.model.sampling import sample_of
from gaussviz.text.i18n import _
from gaussviz.widgets.jobs import Jobs
from gaussviz.window.dialogs import ask_to_save
from gaussviz.window.notices import Notices


def export_samples(window: QWidget, notices: Notices, document: Document, proposal: Path) -> None:
    rows = sample_of(document).rows()

    def write(path: Path) -> tuple[bool, str]:
        try:
            write_atomically(path, csv_bytes(document.names, rows))
        except FileProblem as problem:
            return False, str(problem)
        return True, _("Saved “{name}”.").format(name=path.name)

    def report(outcome: tuple[bool, str]) -> None:
        if outcome[0]:
            notices.confirm("export", outcome[1])
        else:
            notices.post("export", outcome[1], problem=True)

    ask_to_save(
        window,
        proposal.with_suffix(".csv"),
        "CSV (*.csv)",
        lambda path: Jobs(window).start(lambda: write(path), report),
    )
