"""The sheet of keys."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QTextEdit, QWidget

from gaussviz.text.i18n import N_, _
from gaussviz.widgets.controls import column
from gaussviz.widgets.theme import Theme
from gaussviz.window.command import MENUS, PRESENT, Command
from gaussviz.window.commands import COMMANDS

_IN_CONTROLS = (
    ("Tab", N_("To the next control, and in a view to the next handle")),
    ("← → ↑ ↓", N_("Change a number, drag a handle, or pan or turn a view")),
    ("Shift, Ctrl", N_("With the arrow keys: larger steps, smaller steps")),
    ("+ −", N_("Zoom a view")),
    ("Enter, Esc", N_("Take what was typed, or give it up")),
    ("Space", N_("Press a button")),
)


def show_keys(window: QWidget, theme: Theme) -> None:
    groups = {_("In the controls and views"): [(keys, _(title)) for keys, title in _IN_CONTROLS]}
    for menu in (PRESENT, *(each for each in MENUS if each != PRESENT)):
        commands = (command for command in COMMANDS if command.menu[:1] == menu and command.shortcuts)
        groups[_(menu[0])] = [
            (_keys_of(command), ": ".join(map(_, (*command.menu[1:], command.title)))) for command in commands
        ]
    rows = "".join(
        f"<tr><td colspan=2><h3>{html.escape(heading)}</h3></td></tr>"
        + "".join(
            f"<tr><td><b>{html.escape(keys)}</b>&emsp;</td><td>{html.escape(title)}</td></tr>"
            for keys, title in lines
        )
        for heading, lines in groups.items()
        if lines
    )
    sheet, dialog = QTextEdit(readOnly=True), QDialog(window)
    sheet.setObjectName("keys-sheet")
    sheet.setAccessibleName(_("Keys"))
    sheet.setHtml(f"<table cellpadding={theme.px(2)}>{rows}</table>")
    dialog.setWindowTitle(_("Keys"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(0, sheet))
    dialog.resize(min(theme.px(560), window.width()), window.height() * 9 // 10)
    dialog.open()


def _keys_of(command: Command) -> str:
    keys = (
        QKeySequence(each).toString(QKeySequence.SequenceFormat.NativeText)
        for each in command.shortcuts
        if each.isascii()
    )
    return " / ".join(list(keys)[:2])
