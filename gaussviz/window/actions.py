"""Turns the commands into Qt's actions, menus and buttons."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QToolButton, QWidget

from gaussviz.text.i18n import _
from gaussviz.widgets.controls import Switch, add_choice
from gaussviz.widgets.rich_text import plain_tip
from gaussviz.widgets.text_field import submit_typing
from gaussviz.window import settings
from gaussviz.window.command import MENUS, Command, Host
from gaussviz.window.commands import COMMANDS
from gaussviz.window.preferences import preferences


class Actions(QObject):
    def __init__(self, host: Host, window: QWidget) -> None:
        super().__init__(window)
        self._host = host
        self._actions: dict[str, QAction] = {}
        for command in COMMANDS:
            action = QAction(window, checkable=command.checked is not None)
            action.setObjectName(f"action-{command.id}")
            action.setShortcuts([QKeySequence(keys) for keys in command.shortcuts])
            action.triggered.connect(partial(self._run, command))
            window.addAction(action)  # its keys work while the menus are hidden, too
            self._actions[command.id] = action
        self._dragging = False
        host.session.changed.connect(self._follow)
        host.session.asked.connect(lambda name: self[name].trigger())
        self.refresh()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def translate(self) -> None:
        for command in COMMANDS:
            action = self[command.id]
            action.setText(_(command.title))
            action.setIconText(_(command.short or command.title))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.text()} ({keys})" if keys else action.text())

    def refresh(self) -> None:
        for command in COMMANDS:
            self[command.id].setEnabled(command.enabled(self._host))
            if command.checked:
                self[command.id].setChecked(command.checked(self._host))

    def menu_bar(self) -> QMenuBar:
        bar = QMenuBar(nativeMenuBar=False)
        self.fill(bar)
        return bar

    def fill(self, bar: QMenuBar | QMenu) -> None:
        menus: dict[tuple[str, ...], QMenu] = {path: bar.addMenu(_(path[0])) for path in MENUS}
        for command in COMMANDS:
            if not command.menu:
                continue
            if command.menu not in menus:
                menus[command.menu] = menus[command.menu[:-1]].addMenu(_(command.menu[-1]))
            if command.starts_group:
                menus[command.menu].addSeparator()
            menus[command.menu].addAction(self[command.id])
            if command.id == "open":
                recent = menus[command.menu].addMenu(_("Open recent"))
                recent.aboutToShow.connect(partial(self._list_recent, recent))
            if command.id == "present":
                screens = menus[command.menu].addMenu(_("Present on"))
                screens.aboutToShow.connect(partial(_list_screens, screens))

    def menu(self, path: tuple[str, ...]) -> QMenu:
        """One of the menu bar's menus again, for a button."""
        menu = QMenu()
        menu.addActions([self[command.id] for command in COMMANDS if command.menu == path])
        return menu

    def button(self, name: str) -> QToolButton:
        result = QToolButton()
        result.setObjectName(name)
        result.setDefaultAction(self[name])
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        return result

    def switch(self, name: str) -> Switch:
        action = self[name]
        result = Switch(
            self._host.session.theme, action.iconText(), name, lambda _on: action.trigger(), action.toolTip()
        )
        result.setChecked(action.isChecked())
        action.toggled.connect(result.setChecked)
        return result

    def _follow(self) -> None:
        """Not in each frame of a drag. A command that is run asks again whether it may."""
        was_dragging, self._dragging = self._dragging, self._host.session.dragging
        if not (was_dragging and self._dragging):
            self.refresh()

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        menu.setToolTipsVisible(True)
        for path in settings.recent_files():
            title = path.name.replace("&", "&&")  # or Qt takes it for a shortcut
            menu.addAction(title, partial(self._host.scenes.open, path)).setToolTip(plain_tip(str(path)))
        menu.addSeparator()
        menu.addAction(_("Clear the list"), settings.forget_files).setEnabled(bool(settings.recent_files()))

    def _run(self, command: Command, _checked: bool = False) -> None:
        submit_typing()
        if command.enabled(self._host):
            command.run(self._host)
        self.refresh()


def _list_screens(menu: QMenu) -> None:
    menu.clear()
    names = {"": _("The window's own screen")}
    for screen in QApplication.screens():
        size = screen.size() * screen.devicePixelRatio()
        names[screen.name()] = f"{screen.name()} ({size.width()}×{size.height()})"
    for name, title in names.items():
        add_choice(
            menu, title, partial(preferences().choose, "screen", name), name == preferences()["screen"]
        )
