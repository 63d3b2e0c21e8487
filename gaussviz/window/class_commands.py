"""The commands for a class in front of the screen, and those that change how the window looks."""

from dataclasses import replace
from typing import Literal

from gaussviz.controllers.projecting import toggle_hidden
from gaussviz.model.view import Secret
from gaussviz.text.i18n import N_, current_language
from gaussviz.window.command import PRESENT, VIEW, Command, Drawer, Host
from gaussviz.window.preferences import TEXT_SIZES, preferences


def _preference(name: str, value: str, title: str, menu: str) -> Command:
    def is_chosen(_host: Host) -> bool:
        return (current_language() if name == "language" else preferences()[name]) == value

    return Command(
        f"{name}-{value}",
        title,
        (*VIEW, menu),
        lambda _host: preferences().choose(name, value),
        checked=is_chosen,
    )


def _switch(name: str, on: str, off: str, title: str, *keys: str) -> Command:
    def run(_host: Host) -> None:
        preferences().choose(name, off if preferences()[name] == on else on)

    return Command(name, title, VIEW, run, keys, checked=lambda _host: preferences()[name] == on)


def _presenting(host: Host) -> bool:
    return host.presenting


def _only(id: str, title: str, slot: Literal[0, 1] | None, key: str) -> Command:
    def run(host: Host) -> None:
        host.session.look(lambda view: replace(view, maximised=slot))

    return Command(
        f"only-{id}",
        title,
        PRESENT,
        run,
        (key,),
        checked=lambda host: host.session.document.view.maximised == slot,
    )


def _hide(id: str, title: str, key: str, *secrets: Secret) -> Command:
    def run(host: Host) -> None:
        host.clicker.stop_guessing()
        document = host.session.document
        if "shape" in secrets and not (is_hidden(host) or document.data.present or document.dim == 1):
            host.session.do_aside(lambda document: document.amended("samples", everywhere=True))
        host.session.look(lambda view: toggle_hidden(view, *secrets))

    def is_hidden(host: Host) -> bool:
        return set(secrets) <= set(host.session.document.view.hidden)

    return Command(f"hide-{id}", title, PRESENT, run, (key,), checked=is_hidden)


def _drawer(drawer: Drawer, title: str, short: str, key: str) -> Command:
    def run(host: Host) -> None:
        host.open_drawer("numbers" if host.drawer == drawer else drawer)

    return Command(
        f"drawer-{drawer}",
        title,
        PRESENT,
        run,
        (key,),
        _presenting,
        lambda host: host.drawer == drawer,
        short,
    )


LOOK_COMMANDS = [
    replace(_switch("theme", "dark", "light", N_("Dark theme"), "Ctrl+Shift+D"), starts_group=True),
    _switch("animation", "on", "off", N_("Animation")),
    *(_preference("text", size, f"{size}%", N_("Text size")) for size in TEXT_SIZES),
    _preference("language", "en", "English", N_("Language")),
    _preference("language", "zh_CN", N_("Chinese"), N_("Language")),
]

CLASS_COMMANDS = [
    # A clicker's one key sends F5 and Esc in turn, so F5 must never leave.
    Command("present", N_("Present"), PRESENT, lambda host: host.present(True), ("F5", "Shift+F5")),
    Command(
        "leave",
        N_("Stop presenting"),
        PRESENT,
        lambda host: host.present(False),
        ("Esc",),
        _presenting,
        short="Esc",
    ),
    Command(
        "forward",
        N_("Reveal, play or go on"),
        PRESENT,
        lambda host: host.clicker.forward(),
        ("PgDown",),
        starts_group=True,
    ),
    Command("back", N_("Go back"), PRESENT, lambda host: host.clicker.back(), ("PgUp",)),
    Command(
        "blank",
        N_("Blank the screen"),
        PRESENT,
        lambda host: host.clicker.blank.toggle(),
        ("B", ".", "。", "Shift+B"),
        _presenting,
    ),
    replace(_only("left", N_("The left view alone"), 0, "P"), starts_group=True),
    _only("right", N_("The right view alone"), 1, "S"),
    _only("both", N_("Both views"), None, "V"),
    replace(_hide("numbers", N_("Hide the numbers"), "N", "matrix", "results"), starts_group=True),
    _hide("results", N_("Hide the results, but not Σ"), "Shift+N", "results"),
    _hide("shape", N_("Hide all but the points"), "G", "matrix", "results", "shape"),
    _hide("left", N_("Hide the left view"), "Shift+P", "left"),
    _hide("right", N_("Hide the right view"), "Shift+S", "right"),
    replace(_drawer("topic", N_("The topic's controls"), N_("Topic"), "T"), starts_group=True),
    _drawer("editor", N_("The whole editor"), N_("Editor"), "E"),
    Command(
        "menu", N_("All the menus"), PRESENT, lambda host: host.pop_up_menu(), ("M", "F10"), short=N_("Menu")
    ),
]
