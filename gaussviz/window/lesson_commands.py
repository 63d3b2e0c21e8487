"""The Lessons menu."""

from gaussviz.lessons.course import COURSE
from gaussviz.text.i18n import N_
from gaussviz.window.command import LESSONS, Command, Host


def _built_in(name: str) -> Command:
    return Command(f"lesson-{name}", COURSE[name][0], LESSONS, lambda host: host.lessons.open(name))


def _has_lesson(host: Host) -> bool:
    return host.session.document.lesson is not None


LESSON_COMMANDS = [
    *map(_built_in, COURSE),
    Command(
        "add-step",
        N_("Add this scene as a step"),
        LESSONS,
        lambda host: host.lessons.add_step(),
        ("Ctrl+Shift+A",),
        starts_group=True,
    ),
    Command(
        "edit-lesson",
        N_("Edit the lesson…"),
        LESSONS,
        lambda host: host.lessons.edit(),
        ("Ctrl+Shift+L",),
        _has_lesson,
        short=N_("Edit"),
    ),
    Command("handout", N_("Export a handout…"), LESSONS, lambda host: host.lessons.export(), (), _has_lesson),
    Command(
        "close-lesson", N_("Close the lesson"), LESSONS, lambda host: host.lessons.close(), (), _has_lesson
    ),
]
