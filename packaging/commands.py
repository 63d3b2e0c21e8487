"""The commands that a built GaussViz must answer just as its source does.

A lost font, icon plugin or translation raises nothing, but it changes the picture.
"""

import os
import re
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import imports
from places import ROOT
from sandbox import SOURCE, Sandbox, require

SAMPLES = [f"samples/{path.name}" for path in sorted((ROOT / "tests/files/samples").glob("*.gaussviz"))]

# Between them they read every kind of resource: fonts, icons, translations, formulas and data.
RESOURCES = ["render --lang zh_CN -o '窗口 1.png'", "render --example iris --topic mixture -o out.png"]
# A feature that imports a library lazily adds a command here.
FEATURES = [
    *RESOURCES,
    "--version",
    "list examples",
    "list topics --lang zh_CN",
    'describe --cov "5,2,1;2,2,0;1,0,3" --json',
    "describe --example singular",
    "render --view surface --transparent -o out.png",
    "render --view both -o out.svg",
    "render --view topic -o out.pdf",
    "render --view plane --size 320x240 -o out.gif",
    "fit samples/book.xlsx --structure factor --json",
    "fit samples/saved.csv --components 2",
    "fit samples/long.csv",
    "render samples/version-1.gaussviz --topic data -o out.png",
    "render --example iris-4d --view ellipsoid -o out.svg",
    "list lessons",
    "render --lesson mixtures --view handout --lang zh_CN -o out.pdf",
    "render --lesson parameters --step 4 --present --dark -o out.png",
    "render --cov 2 --step 2 -o out.png",
    "render samples/rectangle.gaussviz --topic probability -o out.png",
    *(f"render {sample} -o out.png" for sample in SAMPLES),
]
_PDF_STAMP = re.compile(rb"\(D:\d{14}[^)]*\)|Date=\"[^\"]*\"|Date>[^<]*<|uuid:[\w-]+|/ID \[[^]]*\]")
_loaded: set[str] = set()  # the modules that the source has imported for any command


def listed(scratch: Path, what: str) -> list[str]:
    names = [line.split()[0] for line in _from_source(scratch, f"list {what}")[0].splitlines()]
    require(names, f"no {what} are listed")
    return names


def every_example_and_topic(scratch: Path) -> list[str]:
    return [f"render --example {name} -o out.png" for name in listed(scratch, "examples")] + [
        f"render {'--example faithful ' * (name == 'data')}--topic {name} -o out.png"
        for name in listed(scratch, "topics")
    ]


def compare_with_source(scratch: Path, program: list, commands: list[str], unprivileged: bool = False):
    require(SAMPLES, "there is no sample scene")

    def compare(command: str) -> str:
        sandbox = Sandbox(scratch, program, unprivileged)
        printed, written = _answer(sandbox, command)
        should_print, should_write = _from_source(scratch, command)
        if printed != should_print:
            sandbox.fail(f"it printed\n{printed}\nbut the source prints\n{should_print}")
        if written != should_write:
            sandbox.fail("the file differs from the one that the source writes")
        return command

    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for command in pool.map(compare, commands):
            print(f"  same as the source: {command}")
    finally:
        pool.shutdown(cancel_futures=True)


def require_every_lazy_import() -> None:
    """After the comparisons: a library that none of them loaded could be broken in the app."""
    for found in imports.everything():
        if found.lazy and found.module.split(".")[0] not in {"gaussviz", *sys.stdlib_module_names}:
            require(
                found.module in _loaded,
                f"no command in packaging/commands.py makes {found.place} import {found.module}",
            )


@cache
def _from_source(scratch: Path, command: str) -> tuple[str, bytes]:
    python, script = SOURCE
    sandbox = Sandbox(scratch, [python, "-X", "importtime", script])
    answer = _answer(sandbox, command)
    _loaded.update(re.findall(r"^import time:.*\| +(\S+)$", sandbox.stderr(), re.MULTILINE))
    return answer


def _answer(sandbox: Sandbox, command: str) -> tuple[str, bytes]:
    printed, written, words = sandbox.run(command), b"", shlex.split(command)
    if "-o" in words:
        file = sandbox.home / words[words.index("-o") + 1]
        if not file.exists():
            sandbox.fail("it wrote no file")
        written = _pdf_content(file.read_bytes()) if file.suffix == ".pdf" else file.read_bytes()
    if not (printed or written):
        sandbox.fail("it gave nothing")
    return printed, written


def _pdf_content(pdf: bytes) -> bytes:
    """Without its dates, and sorted, since Qt writes the fonts in any order."""
    return b"".join(sorted(re.findall(rb"stream\r?\n(.*?)endstream", _PDF_STAMP.sub(b"", pdf), re.DOTALL)))
