"""Every command, as a record. Menus, shortcuts and buttons are built from this list."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from PySide6.QtWidgets import QApplication

from gaussviz.controllers import contours, covariance, framing, loading, slicing
from gaussviz.editor.panel import Editor
from gaussviz.export.job import export_image
from gaussviz.export.request import SUBJECTS, Request
from gaussviz.files.matrix_writing import SPELLINGS
from gaussviz.files.scripts import LANGUAGES, script_for
from gaussviz.model.document import Edit
from gaussviz.model.examples import EXAMPLES
from gaussviz.model.slice import Mode
from gaussviz.model.view import ViewId
from gaussviz.text.i18n import N_, _
from gaussviz.topics import TOPICS
from gaussviz.topics.slice.panel import toggle_play
from gaussviz.widgets.session import Session
from gaussviz.window.notices import Notices
from gaussviz.window.scenes import Scenes


class Host(Protocol):
    """What a command can reach."""

    session: Session
    scenes: Scenes
    notices: Notices

    @property
    def editor(self) -> Editor: ...
    @property
    def presenting(self) -> bool: ...
    def present(self, on: bool) -> None: ...
    def export(self) -> None: ...
    def about(self) -> None: ...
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


FILE, EDIT, EXAMPLE, VIEW, SLICE, HELP = (
    (title,) for title in (N_("File"), N_("Edit"), N_("Examples"), N_("View"), N_("Slice"), N_("Help"))
)
MENUS = FILE, EDIT, EXAMPLE, VIEW, SLICE, HELP
_COPY = (*EDIT, N_("Copy Σ as"))
_CAMERA = (*VIEW, N_("Look at the surface"))


def _doing(edit: Edit) -> Callable[[Host], None]:
    return lambda host: host.session.do(edit)


def _can_correlate(host: Host) -> bool:
    return host.session.document.component.structure == "full"


def _can_slice(host: Host) -> bool:
    return slicing.can_slice(host.session.document)


def _step_rho(id: str, title: str, count: int, *keys: str) -> Command:
    edit = partial(covariance.step_rho, count=count)
    return Command(id, title, EDIT, lambda host: host.session.nudge(edit), keys, _can_correlate)


def _copy(spelling: str) -> Command:
    keys = ("Ctrl+Shift+C",) if spelling == "numpy" else ()
    return Command(
        f"copy-{spelling}", SPELLINGS[spelling], _COPY, lambda host: host.editor.copy(spelling), keys
    )


def _copy_picture(subject: str) -> Command:
    def run(host: Host) -> None:
        size = (2400, 1000) if subject == "both" else (1600, 960) if subject == "topic" else (1500, 1260)
        QApplication.clipboard().setImage(export_image(host.session.document, Request(subject, "png", size)))
        host.notices.confirm("export", _("Copied the picture."))

    def enabled(host: Host) -> bool:
        document = host.session.document
        return subject != "topic" or not TOPICS[document.view.topic].obstacle(document)

    return Command(f"picture-{subject}", SUBJECTS[subject], (*EDIT, N_("Copy as picture")), run, (), enabled)


def _copy_code(language: str) -> Command:
    def run(host: Host) -> None:
        QApplication.clipboard().setText(script_for(host.session.document, language))
        host.notices.confirm("export", _("Copied the script."))

    menu = (*EDIT, N_("Copy as code"))
    return Command(
        f"code-{language}",
        LANGUAGES[language],
        menu,
        run,
        (),
        lambda host: not host.session.document.component.draft,
    )


def _example(name: str) -> Command:
    def run(host: Host) -> None:
        host.session.do(partial(loading.adopt, source=loading.example_document(name)), loads=True)

    return Command(f"example-{name}", EXAMPLES[name].title, EXAMPLE, run)


def _zoom(id: str, title: str, factor: float, *keys: str) -> Command:
    return Command(
        id, title, VIEW, lambda host: host.session.look(partial(framing.zoomed, factor=factor)), keys
    )


def _camera(viewpoint: framing.Viewpoint, title: str, short: str, key: str) -> Command:
    def run(host: Host) -> None:
        host.session.glide(framing.seen_from(host.session.document, viewpoint), "orbit")

    return Command(f"camera-{viewpoint}", title, _CAMERA, run, (key,), short=short)


def _maximise(name: ViewId, title: str, key: str) -> Command:
    def run(host: Host) -> None:
        host.session.look(lambda view: replace(view, maximised=None if view.maximised == name else name))

    return Command(
        f"maximise-{name}",
        title,
        VIEW,
        run,
        (key,),
        checked=lambda host: host.session.document.view.maximised == name,
    )


def _mode(mode: Mode, title: str, key: str) -> Command:
    run = _doing(partial(slicing.set_mode, mode=mode))
    return Command(
        f"mode-{mode}",
        title,
        SLICE,
        run,
        (key,),
        _can_slice,
        lambda host: host.session.document.slice.mode == mode,
    )


def _toggle_equal_scales(host: Host) -> None:
    host.session.look(lambda view: replace(view, equal_scales=not view.equal_scales))


def _toggle_cut_away(host: Host) -> None:
    host.session.do_aside(lambda document: slicing.set_cut_away(document, not document.slice.cut_away))


COMMANDS = [
    Command("open", N_("Open…"), FILE, lambda host: host.scenes.choose(), ("Ctrl+O",), short=N_("Open")),
    Command("save", N_("Save"), FILE, lambda host: host.scenes.save(), ("Ctrl+S",)),
    Command("save-as", N_("Save as…"), FILE, lambda host: host.scenes.save_as(), ("Ctrl+Shift+S",)),
    Command(
        "export",
        N_("Export…"),
        FILE,
        lambda host: host.export(),
        ("Ctrl+Shift+E",),
        short=N_("Export"),
        starts_group=True,
    ),
    Command("quit", N_("Quit"), FILE, lambda host: host.close(), ("Ctrl+Q",), starts_group=True),
    Command(
        "undo",
        N_("Undo"),
        EDIT,
        lambda host: host.session.undo(),
        ("Ctrl+Z",),
        lambda host: host.session.can_undo,
    ),
    Command(
        "redo",
        N_("Redo"),
        EDIT,
        lambda host: host.session.redo(),
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        lambda host: host.session.store.can_redo,
    ),
    Command("reset", N_("Reset"), EDIT, lambda host: host.session.reset(), ("Ctrl+R",)),
    Command("paste", N_("Paste Σ"), EDIT, lambda host: host.editor.paste(), ("Ctrl+V",), starts_group=True),
    *map(_copy, SPELLINGS),
    *map(_copy_picture, SUBJECTS),
    *map(_copy_code, LANGUAGES),
    replace(_step_rho("rho-up", N_("Raise ρ by 0.05"), 1, "]", "】"), starts_group=True),
    _step_rho("rho-down", N_("Lower ρ by 0.05"), -1, "[", "【"),
    *map(_example, EXAMPLES),
    Command("fit", N_("Zoom to fit"), VIEW, lambda host: host.session.fit(), ("Ctrl+0",)),
    _zoom("zoom-in", N_("Zoom in"), 1.25, "Ctrl++", "Ctrl+="),
    _zoom("zoom-out", N_("Zoom out"), 0.8, "Ctrl+-"),
    Command(
        "lock",
        N_("Lock axes"),
        VIEW,
        lambda host: host.session.look(lambda view: replace(view, locked=not view.locked)),
        ("Ctrl+L",),
        checked=lambda host: host.session.document.view.locked,
    ),
    Command(
        "equal-scales",
        N_("Equal scales"),
        VIEW,
        _toggle_equal_scales,
        ("Ctrl+E",),
        checked=lambda host: host.session.document.view.equal_scales,
    ),
    Command(
        "box",
        N_("Boxes μ ± rσᵢ around the contours"),
        VIEW,
        _doing(contours.toggle_box),
        ("Ctrl+B",),
        checked=lambda host: host.session.document.contours.box,
        short=N_("Box"),
    ),
    _camera("top", N_("From the top"), N_("Top"), "Ctrl+1"),
    _camera("front", N_("From the front"), N_("Front"), "Ctrl+2"),
    _camera("first", N_("Along u₁"), "", "Ctrl+3"),
    _camera("second", N_("Along u₂"), "", "Ctrl+4"),
    _camera("home", N_("As at the start"), N_("Reset view"), "Ctrl+5"),
    replace(_maximise("plane", N_("Maximise the contours"), "F3"), starts_group=True),
    _maximise("surface", N_("Maximise the surface"), "F4"),
    Command("present", N_("Present"), VIEW, lambda host: host.present(not host.presenting), ("F5",)),
    Command(
        "leave",
        N_("Stop presenting (Esc)"),
        (),
        lambda host: host.present(False),
        ("Esc",),
        lambda host: host.presenting,
    ),
    _mode("level", N_("Level plane"), "F6"),
    _mode("vertical", N_("Vertical plane"), "F7"),
    Command(
        "sweep",
        N_("Play"),
        SLICE,
        lambda host: toggle_play(host.session),
        ("F8",),
        _can_slice,
        lambda host: host.session.playing,
        starts_group=True,
    ),
    Command(
        "cut",
        N_("Cut away"),
        SLICE,
        _toggle_cut_away,
        ("Ctrl+K",),
        _can_slice,
        lambda host: host.session.document.slice.cut_away,
    ),
    Command("about", N_("About GaussViz"), HELP, lambda host: host.about()),
]
