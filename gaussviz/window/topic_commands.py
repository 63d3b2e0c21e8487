"""The Topic menu."""

from dataclasses import replace
from functools import partial

from gaussviz.controllers import partition, slicing
from gaussviz.model.document import Document
from gaussviz.model.slice import Mode
from gaussviz.model.view import TopicId
from gaussviz.text.i18n import N_
from gaussviz.topics import TOPICS, active_topic
from gaussviz.topics.common.derivation import step_line
from gaussviz.window.command import TOPIC, Command, Host, has_three, is_planar


def _topic(place: int, name: TopicId) -> Command:
    def is_open(host: Host) -> bool:
        return active_topic(host.session.document) is TOPICS[name]

    return Command(
        f"topic-{name}",
        TOPICS[name].title,
        TOPIC,
        lambda host: host.session.open_topic(name),
        (f"Alt+{place % 10}",),
        has_three if name == "spectrum" else is_planar,
        is_open,
    )


def _step(id: str, title: str, count: int, key: str) -> Command:
    def has_lines(host: Host) -> bool:
        return _is_unhindered(host) and active_topic(host.session.document) is not TOPICS["slice"]

    def run(host: Host) -> None:
        step_line(
            host.session, len(active_topic(host.session.document).lines_now(host.session.document)), count
        )

    return Command(id, title, TOPIC, run, (key,), has_lines)


def _mode(mode: Mode, title: str, key: str) -> Command:
    def run(host: Host) -> None:
        host.session.open_topic("slice")
        host.session.do(partial(slicing.set_mode, mode=mode))

    def is_on(host: Host) -> bool:
        return host.session.document.view.topic == "slice" and host.session.document.slice.mode == mode

    return Command(
        f"mode-{mode}",
        title,
        TOPIC,
        run,
        (key,),
        lambda host: slicing.can_slice(host.session.document),
        is_on,
    )


def _is_unhindered(host: Host) -> bool:
    return not active_topic(host.session.document).obstacle(host.session.document)


def _can_play(host: Host) -> bool:
    return active_topic(host.session.document).animation is not None and _is_unhindered(host)


def _has_plane(host: Host) -> bool:
    document = host.session.document
    if document.view.topic == "mixture":
        return document.mixture.part == "sum" and document.mixture.cut != "none"
    if document.view.topic == "condition" and partition.is_open(document) and not document.condition.alone:
        return False
    return document.view.topic in ("slice", "condition") and slicing.can_slice(document)


def _is_cut_away(document: Document) -> bool:
    return bool(getattr(getattr(document, document.view.topic), "cut_away", False))


def _toggle_cut_away(host: Host) -> None:
    host.session.do_aside(
        lambda document: document.amended(document.view.topic, cut_away=not _is_cut_away(document))
    )


def _toggle_samples(host: Host) -> None:
    host.session.do_aside(
        lambda document: document.amended("samples", everywhere=not document.samples.everywhere)
    )


TOPIC_COMMANDS = [
    *(_topic(place, name) for place, name in enumerate(TOPICS, 1)),
    Command(
        "sweep",
        N_("Play"),
        TOPIC,
        lambda host: active_topic(host.session.document).toggle_play(host.session),
        ("F8",),
        _can_play,
        lambda host: host.session.playing,
        starts_group=True,
    ),
    _step("line-on", N_("Next line"), 1, "F9"),
    _step("line-back", N_("Previous line"), -1, "Shift+F9"),
    Command(
        "samples",
        N_("Samples in every topic"),
        TOPIC,
        _toggle_samples,
        (),
        is_planar,
        lambda host: host.session.document.samples.everywhere,
    ),
    replace(_mode("level", N_("Level plane"), "F6"), starts_group=True),
    _mode("vertical", N_("Vertical plane"), "F7"),
    Command(
        "cut",
        N_("Cut away"),
        TOPIC,
        _toggle_cut_away,
        ("Ctrl+K",),
        _has_plane,
        lambda host: _is_cut_away(host.session.document),
    ),
]
