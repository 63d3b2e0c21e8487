"""The command line. Only the window and `render` load Qt."""

import argparse
import csv
import gc
import io
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn, get_args

import numpy as np

from gaussviz.controllers import paging
from gaussviz.controllers.drafts import explain_draft
from gaussviz.controllers.limits import whole_number
from gaussviz.controllers.loading import example_document, new_document, table_document, with_topic
from gaussviz.controllers.scenes import open_scene
from gaussviz.export.request import SUBJECTS, Request, read_size
from gaussviz.files.description import describe, description_text
from gaussviz.files.fit_report import Model, fit_report, reading_remarks, report_text
from gaussviz.files.matrix_reading import read_matrix, read_vector
from gaussviz.files.scene import is_scene
from gaussviz.files.tables import ENCODINGS, choose, left_out_text, load_table, read_table, survey
from gaussviz.files.writing import write_atomically
from gaussviz.lessons.course import COURSE, built_in
from gaussviz.maths.arrays import Array
from gaussviz.maths.fitting import STRUCTURES
from gaussviz.maths.gaussian import Gaussian
from gaussviz.model.document import Document, Place
from gaussviz.model.examples import DATA_EXAMPLES, EXAMPLES, START
from gaussviz.model.view import TopicId
from gaussviz.text.i18n import LANGUAGES, _, set_language
from gaussviz.version import __version__
from gaussviz.window.display import require_display

_COMMANDS = ("describe", "render", "fit", "list")
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " ", "aligned": "  "}
_MOST_GROUPS = 1000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe may have no Σ
    words = _joined(sys.argv[1:] if arguments is None else arguments)
    try:
        language, others = _language_parser().parse_known_args(words)
        set_language(language.lang or "en")
        command = words.pop(words.index(others[0])) if others and others[0] in _COMMANDS else None
        options = _parser(command).parse_args(words)
        actions = {None: _open_window, "describe": _describe, "render": _render, "fit": _fit, "list": _list}
        return actions[command](options)
    except ValueError as error:
        print(f"gaussviz: {error}", file=sys.stderr)
        return 2


def _joined(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--mean -1,2` for an option."""
    words = list(arguments)
    for index in reversed(range(len(words) - 1)):
        if words[index] in ("--mean", "--cov") and not words[index + 1].startswith("--"):
            words[index : index + 2] = ["=".join(words[index : index + 2])]
    return words


def _language_parser() -> argparse.ArgumentParser:
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language"))
    return parser


def _parser(command: str | None) -> argparse.ArgumentParser:
    summaries = {
        None: _("Opens a window that makes the multivariate Gaussian visible."),
        "describe": _(
            "Prints a Gaussian's mean, covariance, rank, eigenvalues, eigenvectors and determinant."
        ),
        "render": _("Draws the window, or one view, to a file. It needs no display."),
        "fit": _("Fits a Gaussian, or a mixture of them, to a table."),
        "list": _("Lists the examples, the lessons or the topics, each with its id first."),
    }
    commands = "\n".join(f"  gaussviz {name:9} {summaries[name]}" for name in _COMMANDS)
    parser = _Parser(
        prog=f"gaussviz {command or ''}".strip(),
        description=summaries[command],
        epilog=None if command else _("commands (each has its own --help):") + "\n" + commands,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        parents=[_language_parser()],
        allow_abbrev=False,
    )
    if command == "list":
        parser.add_argument("what", choices=["examples", "lessons", "topics"])
        return parser
    if command == "fit":
        _add_fit_arguments(parser)
        return parser
    parser.add_argument(
        "scene", nargs="?", type=Path, metavar="SCENE", help=_("a .gaussviz file, or a table")
    )
    parser.add_argument("--mean", help=_("the mean, such as -1,2"))
    parser.add_argument("--cov", help=_('the covariance matrix, such as "4,1;1,2"'))
    parser.add_argument("--example", metavar="ID", help=_("one from `gaussviz list examples`"))
    parser.add_argument("--lesson", metavar="ID", help=_("one from `gaussviz list lessons`"))
    parser.add_argument(
        "--step",
        type=int,
        metavar="N",
        help=_("of the lesson; without one, the line of the topic's derivation"),
    )
    if command is None:
        parser.add_argument("--present", action="store_true", help=_("start full screen, for a projector"))
        text = _("like SCENE, but a bad file is reported in the window: for launchers")
        parser.add_argument("--open", nargs="?", type=Path, metavar="FILE", help=text)
        parser.add_argument("--version", action="version", version=f"GaussViz {__version__}")
    elif command == "describe":
        parser.add_argument("--json", action="store_true", help=_("print JSON, with exact numbers"))
    else:
        parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.png|svg|pdf|gif")
        parser.add_argument("--view", choices=["window", *SUBJECTS, "handout"], default="window")
        parser.add_argument("--topic", choices=get_args(TopicId))
        parser.add_argument(
            "--present", action="store_true", help=_("draw the window as it is when presenting")
        )
        parser.add_argument("--dark", action="store_true", help=_("use the dark theme"))
        parser.add_argument("--transparent", action="store_true", help=_("leave out the white background"))
        parser.add_argument(
            "--size", default="1280x720", metavar="1280x720", help=_("width and height, in pixels")
        )
    return parser


def _add_fit_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help=_("CSV, TSV, text with spaces, or xlsx"))
    add("--columns", metavar="a,b", help=_("by default all with numbers, except counters, codes and years"))
    add("--structure", choices=STRUCTURES, default="full", help=_("the form of the covariance"))
    add("--factors", type=int, metavar="Q", help=_("for ppca and factor; by default 1"))
    add("--components", type=int, metavar="K", help=_("fit a mixture of this many Gaussians"))
    add("--group", metavar="COLUMN", help=_("also fit each group of this column"))
    add("--ddof", type=int, choices=[0, 1], default=0, help=_("1 divides by n − 1, as R and Excel do"))
    add("--json", action="store_true", help=_("print JSON, with exact numbers"))
    add = parser.add_argument_group(_("if the table is not read as you meant it")).add_argument
    add("--sheet", metavar="NAME", help=_("by default the first with a table of numbers"))
    add("--separator", choices=_SEPARATORS)
    add("--decimal", choices=[".", ","], metavar=".|,")
    add("--header-row", type=int, metavar="N", help=_("0 if there is none"))
    add("--encoding", choices=ENCODINGS)
    add("--keep-footer", action="store_true", help=_("read totals and notes at the end as data"))


def _given(options: argparse.Namespace) -> tuple[Array, Array]:
    """The matrix and the mean. A mean alone gets the identity."""
    mean = None if options.mean is None else read_vector(options.mean)
    if options.example is not None:
        if options.cov is not None:
            raise ValueError(_("Give either --example or --cov, not both."))
        if options.example not in EXAMPLES:
            message = _("There is no example “{name}”. The examples are: {names}.")
            raise ValueError(
                message.format(name=options.example, names=", ".join([*EXAMPLES, *DATA_EXAMPLES]))
            )
        matrix = np.array(EXAMPLES[options.example].cov, dtype=float)
    elif options.cov is not None:
        matrix = read_matrix(options.cov)
    else:
        matrix = np.array(START, dtype=float) if mean is None else np.eye(len(mean))
    return matrix, np.zeros(len(matrix)) if mean is None else mean


def _document(options: argparse.Namespace, asking: bool = False) -> Document:
    """If `asking`, a lesson's step is opened on its question."""
    if options.lesson is None:
        document = _scene(options)
    elif any(value is not None for value in (options.scene, options.mean, options.cov, options.example)):
        raise ValueError(_("Give either --lesson or a scene, not both."))
    else:
        document = paging.at(built_in(options.lesson), Place())
    if (lesson := document.lesson) and (options.step is not None or options.lesson):
        index = whole_number(1 if options.step is None else options.step, 1, len(lesson.steps)) - 1
        document = paging.at(lesson, paging.start_of(lesson, index) if asking else Place(index))
    if getattr(options, "topic", None):
        document = with_topic(document, options.topic)
    if options.step is not None and lesson is None:
        document = document.amended("view", line=whole_number(options.step, 1, 99) - 1)
    return document


def _scene(options: argparse.Namespace) -> Document:
    if options.example in DATA_EXAMPLES and options.scene is None:
        if options.mean is not None or options.cov is not None:
            raise ValueError(_("This example is a table, so it takes no --mean or --cov."))
        return example_document(options.example)
    if options.scene is None:
        matrix, mean = _given(options)
        whole_example = options.example and options.mean is None
        return example_document(options.example) if whole_example else new_document(matrix, mean)
    if any(value is not None for value in (options.mean, options.cov, options.example)):
        raise ValueError(_("Give either a file or --mean, --cov and --example, not both."))
    if is_scene(options.scene):
        return open_scene(options.scene)
    table = load_table(options.scene)
    if table.left_out:
        print(f"gaussviz: {left_out_text(table)}", file=sys.stderr)
    return table_document(table)


def _open_window(options: argparse.Namespace) -> int:
    # After a double-click on Windows a message here would be lost, and a table wants its preview.
    if options.scene and (sys.stderr is None or (options.scene.is_file() and not is_scene(options.scene))):
        options.open, options.scene = options.scene, None
    document = _document(options, asking=True)
    require_display()

    gc.disable()  # starting makes no garbage, and looking for it takes a tenth of the time
    from gaussviz.app import run

    return run(document, options.scene, options.lang, options.present, options.open)


def _describe(options: argparse.Namespace) -> int:
    if options.scene is None and options.lesson is None and options.example not in DATA_EXAMPLES:
        gaussian = Gaussian(*reversed(_given(options)))
    elif problem := explain_draft(document := _document(options)):
        raise ValueError(problem.text)
    else:
        gaussian = document.component.gaussian
    print(json.dumps(describe(gaussian)) if options.json else description_text(gaussian))
    return 0


def _render(options: argparse.Namespace) -> int:
    document = _document(options)
    request = Request(
        options.view,
        options.output.suffix[1:].lower(),
        read_size(options.size),
        options.transparent,
        options.dark,
        options.present,
    )

    from gaussviz.app import render

    write_atomically(options.output, render(document, options.lang or "en", request))
    return 0


def _fit(options: argparse.Namespace) -> int:
    model = Model(options.structure, options.factors, options.components, options.ddof)
    found = survey(
        options.table,
        sheet=options.sheet,
        separator=_SEPARATORS.get(options.separator),
        decimal=options.decimal,
        header_row=options.header_row,
        encoding=options.encoding,
        keep_footer=options.keep_footer,
    )
    columns = None
    if any(column.name == options.columns for column in found.columns):  # one name, perhaps with a comma
        columns = [options.columns]
    elif options.columns is not None:
        columns = next(csv.reader([" ".join(options.columns.split())], skipinitialspace=True))
    choice = replace(choose(found, columns, options.group, None), most_groups=_MOST_GROUPS)
    table = read_table(found, choice)
    report = fit_report(table, model, found.doubts)
    for remark in reading_remarks(found, table, chosen_by_default=columns is None):
        print(f"gaussviz: {remark}", file=sys.stderr)
    print(json.dumps(report) if options.json else report_text(report, model))
    return 0


def _list(options: argparse.Namespace) -> int:
    titles = {name: example.title for name, example in EXAMPLES.items()}
    titles |= {name: example.title for name, example in DATA_EXAMPLES.items()}
    if options.what == "lessons":
        titles = {name: title for name, (title, _steps) in COURSE.items()}
    elif options.what == "topics":
        from gaussviz.topics import TOPICS

        titles = {name: topic.title for name, topic in TOPICS.items()}
    for name, title in titles.items():
        print(f"{name:23} {_(title)}")
    return 0
