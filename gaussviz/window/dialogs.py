"""File dialogs. They answer by calling back, so no second event loop runs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from gaussviz.text.i18n import _

Receive = Callable[[Path], object]


def ask_to_open(parent: QWidget, folder: Path, kind: str, receive: Receive) -> None:
    dialog = _dialog(parent, _("Open"), folder, f"{kind};;" + _("All files") + " (*)", receive)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(parent: QWidget, proposal: Path, kind: str, receive: Receive) -> None:
    """The file gets the proposal's suffix, also where its name has a dot in it, as in “week 1.2”."""

    def complete(path: Path) -> None:
        if path.suffix.lower() == proposal.suffix:
            receive(path)
        elif (whole := path.with_name(path.name + proposal.suffix)).exists():
            ask_to_save(parent, whole, kind, receive)  # the dialog has not yet asked about replacing this one
        else:
            receive(whole)

    dialog = _dialog(parent, _("Save as"), proposal.parent, kind, complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(proposal.suffix)
    dialog.selectFile(proposal.name)
    dialog.open()


def _dialog(parent: QWidget, title: str, folder: Path, kinds: str, receive: Receive) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: receive(Path(dialog.selectedFiles()[0])))
    return dialog
