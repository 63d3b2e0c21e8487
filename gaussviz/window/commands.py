"""Every command, as a record. Menus, shortcuts and buttons are built from this list."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QApplication

from gaussviz.controllers import components, contours, covariance, data, framing, loading, reports, variables
from gaussviz.controllers.projecting import slots_of
from gaussviz.export.job import export_image
from gaussviz.export.request import SUBJECTS, Request
from gaussviz.files.matrix_writing import SPELLINGS
from gaussviz.files.scripts import LANGUAGES, drawable, script_for
from gaussviz.files.tables import is_table_text
from gaussviz.model.document import Document
from gaussviz.model.examples import DATA_EXAMPLES, EXAMPLES
from gaussviz.model.view import OF_THREE, ViewId
from gaussviz.text.i18n import N_, _
from gaussviz.topics import active_topic
from gaussviz.topics.slots import VIEWS
from gaussviz.window.class_commands import CLASS_COMMANDS, LOOK_COMMANDS
from gaussviz.window.clicker import TOUR
from gaussviz.window.command import (
    EDIT,
    EXAMPLE,
    FILE,
    GAUSSIANS,
    HELP,
    SIDES,
    VIEW,
    Command,
    Host,
    doing,
    has_three,
    is_planar,
)
from gaussviz.window.lesson_commands import LESSON_COMMANDS
from gaussviz.window.topic_commands import TOPIC_COMMANDS

_COPY = (*EDIT, N_("Copy Σ as"))
_CAMERA = (*VIEW, N_("Look at the surface"))


def _can_correlate(host: Host) -> bool:
    document = host.session.document
    return is_planar(host) and document.component.structure == "full" and not document.projection.principal


def _has_room(host: Host) -> bool:
    return len(host.session.document.components) < components.MOST_COMPONENTS


def _has_another(host: Host) -> bool:
    return components.next_visible(host.session.document) != host.session.document.selected


def _add(host: Host) -> None:
    host.session.do(components.add, loads=True)


def _rename(host: Host) -> None:
    if host.presenting:
        host.open_drawer("editor")
    host.chooser.rename()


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
        QApplication.clipboard().setImage(
            export_image(host.session.document, Request(subject, "png", size, dark=host.session.theme.dark))
        )
        host.notices.confirm("export", _("Copied the picture."))

    def enabled(host: Host) -> bool:
        document = host.session.document
        if subject in OF_THREE:
            return has_three(host)
        return subject != "topic" or not active_topic(document).obstacle(document)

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
        lambda host: bool(drawable(host.session.document)),
    )


def _example(name: str) -> Command:
    title = EXAMPLES[name].title
    return Command(
        f"example-{name}", title, EXAMPLE, lambda host: host.clicker.show_example(TOUR.index(name))
    )


def _data_example(name: str) -> Command:
    edit = partial(loading.load_example, name=name)
    return Command(f"example-{name}", DATA_EXAMPLES[name].title, EXAMPLE, lambda host: host.tables.edit(edit))


def _has_rows(host: Host) -> bool:
    return not data.obstacle(host.session.document)


def _export_table(content: Callable[[Document], bytes], name: str, host: Host) -> None:
    """Never under the name of the table that was read."""
    proposal = host.scenes.proposal()
    host.tables.export(content, proposal.with_name(f"{proposal.stem} {name}.csv"))


def _paste(host: Host) -> None:
    text = QApplication.clipboard().text()
    if is_table_text(text):
        host.tables.open(text)
    else:
        host.editor.paste()


def _zoom(id: str, title: str, factor: float, *keys: str) -> Command:
    return Command(
        id, title, VIEW, lambda host: host.session.look(partial(framing.zoomed, factor=factor)), keys
    )


def _camera(viewpoint: framing.Viewpoint, title: str, short: str, key: str) -> Command:
    def run(host: Host) -> None:
        host.session.glide(framing.seen_from(host.session.document, viewpoint), "orbit")

    return Command(f"camera-{viewpoint}", title, _CAMERA, run, (key,), is_planar, short=short)


def _maximise(slot: Literal[0, 1], title: str, key: str) -> Command:
    def run(host: Host) -> None:
        host.session.look(lambda view: replace(view, maximised=None if view.maximised == slot else slot))

    return Command(
        f"maximise-{SIDES[slot]}",
        title,
        VIEW,
        run,
        (key,),
        checked=lambda host: host.session.document.view.maximised == slot,
    )


def _show(slot: int, name: ViewId) -> Command:
    return Command(
        f"{SIDES[slot]}-{name}",
        VIEWS[name][0],
        (*VIEW, N_("Right view") if slot else N_("Left view")),
        lambda host: host.session.show_in(slot, name),
        (),
        lambda host: name not in OF_THREE or has_three(host),
        lambda host: slots_of(host.session.document)[slot] == name,
    )


def _toggle_equal_scales(host: Host) -> None:
    host.session.look(lambda view: replace(view, equal_scales=not view.equal_scales))


COMMANDS = [
    Command("open", N_("Open…"), FILE, lambda host: host.scenes.choose(), ("Ctrl+O",), short=N_("Open")),
    Command("open-table", N_("Open a table…"), FILE, lambda host: host.scenes.choose(tables_only=True)),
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
    Command(
        "export-samples",
        N_("Export the samples as CSV…"),
        FILE,
        partial(_export_table, reports.samples_csv, "samples"),
    ),
    Command(
        "export-rows",
        N_("Export the rows as CSV…"),
        FILE,
        partial(_export_table, reports.rows_csv, "rows"),
        (),
        _has_rows,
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
    Command("paste", N_("Paste Σ or a table"), EDIT, _paste, ("Ctrl+V",), starts_group=True),
    *map(_copy, SPELLINGS),
    *map(_copy_picture, SUBJECTS),
    *map(_copy_code, LANGUAGES),
    Command(
        "copy-summary",
        N_("Copy the data's summary"),
        EDIT,
        lambda host: host.tables.copy_summary(),
        (),
        _has_rows,
    ),
    Command(
        "remove-data",
        N_("Remove the data"),
        EDIT,
        doing(variables.without_data),
        (),
        lambda host: host.session.document.data.present,
    ),
    replace(_step_rho("rho-up", N_("Raise ρ by 0.05"), 1, "]", "】"), starts_group=True),
    _step_rho("rho-down", N_("Lower ρ by 0.05"), -1, "[", "【"),
    Command("add", N_("Add"), GAUSSIANS, _add, ("Ctrl+N",), _has_room),
    Command("duplicate", N_("Duplicate"), GAUSSIANS, doing(components.duplicate), ("Ctrl+D",), _has_room),
    Command("rename", N_("Rename"), GAUSSIANS, _rename, ("F2",)),
    Command("hide", N_("Hide"), GAUSSIANS, doing(components.hide), (), _has_another),
    Command(
        "remove",
        N_("Remove"),
        GAUSSIANS,
        doing(components.remove),
        (),
        lambda host: len(host.session.document.components) > 1,
    ),
    Command(
        "next",
        N_("Select the next"),
        GAUSSIANS,
        lambda host: host.session.select(components.next_visible(host.session.document)),
        ("Ctrl+Tab",),
        _has_another,
    ),
    Command(
        "ghost",
        N_("Pin a ghost"),
        GAUSSIANS,
        doing(components.toggle_ghost),
        ("Ctrl+G",),
        checked=lambda host: host.session.document.ghost is not None,
        starts_group=True,
    ),
    *map(_example, EXAMPLES),
    *(replace(_data_example(name), starts_group=not place) for place, name in enumerate(DATA_EXAMPLES)),
    Command("fit", N_("Zoom to fit"), VIEW, lambda host: host.session.fit(), ("Ctrl+0",)),
    _zoom("zoom-in", N_("Zoom in"), 1.25, "Ctrl++", "Ctrl+="),
    _zoom("zoom-out", N_("Zoom out"), 0.8, "Ctrl+-"),
    Command(
        "lock",
        N_("Lock axes"),
        VIEW,
        lambda host: host.session.look(lambda view: replace(view, locked=not view.locked)),
        ("Ctrl+L",),
        lambda host: not host.presenting,
        lambda host: host.session.document.view.locked or host.presenting,
    ),
    Command(
        "equal-scales",
        N_("Equal scales"),
        VIEW,
        _toggle_equal_scales,
        ("Ctrl+E",),
        is_planar,
        checked=lambda host: host.session.document.view.equal_scales,
    ),
    Command(
        "box",
        N_("Boxes μ ± rσᵢ around the contours"),
        VIEW,
        doing(contours.toggle_box),
        ("Ctrl+B",),
        is_planar,
        checked=lambda host: host.session.document.contours.box,
        short=N_("Box"),
    ),
    Command(
        "arrows",
        N_("Eigenvector arrows"),
        VIEW,
        doing(contours.toggle_arrows),
        ("Ctrl+U",),
        is_planar,
        checked=lambda host: host.session.document.contours.arrows,
    ),
    _camera("top", N_("From the top"), N_("Top"), "Ctrl+1"),
    _camera("front", N_("From the front"), N_("Front"), "Ctrl+2"),
    _camera("first", N_("Along u₁"), "", "Ctrl+3"),
    _camera("second", N_("Along u₂"), "", "Ctrl+4"),
    _camera("home", N_("As at the start"), N_("Reset view"), "Ctrl+5"),
    *(_show(slot, name) for slot in (0, 1) for name in VIEWS),
    replace(_maximise(0, N_("Maximise the left view"), "F3"), starts_group=True),
    _maximise(1, N_("Maximise the right view"), "F4"),
    *LOOK_COMMANDS,
    *LESSON_COMMANDS,
    *CLASS_COMMANDS,
    *TOPIC_COMMANDS,
    Command("keys", N_("Keys"), HELP, lambda host: host.show_keys(), ("F1", "?", "？")),
    Command("describe", N_("Describe the views"), HELP, lambda host: host.describe_views(), ("Ctrl+I",)),
    Command("about", N_("About GaussViz"), HELP, lambda host: host.about()),
]
