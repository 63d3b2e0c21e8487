"""Reads the import statements in GaussViz's source."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from places import ROOT

SOURCES = sorted((ROOT / "gaussviz").rglob("*.py"))


class Import(NamedTuple):
    place: str
    module: str  # scipy.special
    name: str  # scipy.special.gammainc
    lazy: bool  # inside a function


def everything() -> Iterator[Import]:
    for path in SOURCES:
        yield from _within(ast.parse(path.read_bytes()), path.relative_to(ROOT).as_posix(), lazy=False)


def _within(node: ast.AST, place: str, lazy: bool) -> Iterator[Import]:
    if isinstance(node, ast.Import):
        yield from (Import(place, alias.name, alias.name, lazy) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield from (Import(place, node.module, f"{node.module}.{alias.name}", lazy) for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")):
        for child in ast.iter_child_nodes(node):
            yield from _within(child, place, lazy or isinstance(node, ast.FunctionDef))
