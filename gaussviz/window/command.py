"""A command as a record, and what it can reach."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from gaussviz.editor.chooser import Chooser
from gaussviz.editor.panel import Editor
from gaussviz.model.document import Edit
from gaussviz.model.view import Secret
from gaussviz.text.i18n import N_
from gaussviz.widgets.session import Session
from gaussviz.window.clicker import Clicker
from gaussviz.window.lessons import Lessons
from gaussviz.window.notices import Notices
from gaussviz.window.scenes import Scenes
from gaussviz.window.tables import Tables

Drawer = Literal["numbers", "topic", "editor"]  # what stands beside the views when presenting


class Host(Protocol):
    """What a command can reach."""

    session: Session
    scenes: Scenes
    notices: Notices
    tables: Tables
    clicker: Clicker
    lessons: Lessons
    drawer: Drawer

    @property
    def editor(self) -> Editor: ...
    @property
    def chooser(self) -> Chooser: ...
    @property
    def presenting(self) -> bool: ...
    def present(self, on: bool) -> None: ...
    def export(self) -> None: ...
    def open_drawer(self, drawer: Drawer) -> None: ...
    def about(self) -> None: ...
    def pop_up_menu(self) -> None: ...
    def describe_views(self) -> None: ...
    def show_keys(self) -> None: ...
    def close(self) -> bool: ...


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    menu: tuple[str, ...]  # the path of menu titles; empty for a key alone
    run: Callable[[Host], object]
    shortcuts: tuple[str, ...] = ()
    enabled: Callable[[Host], bool] = lambda host: True
    checked: Callable[[Host], bool] | None = None
    short: str = ""  # the title on a button
    starts_group: bool = False


FILE, EDIT, GAUSSIANS, EXAMPLE, LESSONS, VIEW, TOPIC, PRESENT, HELP = (
    (title,)
    for title in (
        N_("File"),
        N_("Edit"),
        N_("Gaussians"),
        N_("Examples"),
        N_("Lessons"),
        N_("View"),
        N_("Topic"),
        N_("Class"),
        N_("Help"),
    )
)
SIDES: tuple[Secret, Secret] = "left", "right"
MENUS = FILE, EDIT, GAUSSIANS, EXAMPLE, LESSONS, VIEW, TOPIC, PRESENT, HELP


def doing(edit: Edit) -> Callable[[Host], None]:
    return lambda host: host.session.do(edit)


def is_planar(host: Host) -> bool:
    return host.session.document.dim > 1


def has_three(host: Host) -> bool:
    return host.session.document.dim > 2
