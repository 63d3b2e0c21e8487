"""A .gaussviz file: a zip around scene.json, which is the Document. See docs/scene-format.md."""

import io
import json
import math
import re
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from gaussviz.files.stored_table import read_table, write_table
from gaussviz.files.writing import FileProblem, cause_of
from gaussviz.maths.gaussian import Gaussian
from gaussviz.model.document import Document
from gaussviz.model.table import MOST_CELLS, Table
from gaussviz.text.i18n import _

SUFFIX = ".gaussviz"
FORMAT = "gaussviz-scene"
# The function at index i takes a document from version i + 1 to the next. Add one, and a sample
# file to the tests, whenever a field of the Document is added, renamed or given a new meaning.
MIGRATIONS: list[Callable[[dict[str, Any]], dict[str, Any]]] = []
VERSION = len(MIGRATIONS) + 1


_MEMBER = "scene.json"
_MOST_BYTES = 32_000_000
_NUMBER_LIST = re.compile(r"\[\n[-+.,e\d\s]+\]")


class _Moments(msgspec.Struct):
    mean: list[float]
    cov: list[list[float]]


def scene_bytes(document: Document, table_beside: bool = False) -> bytes:
    """A recovery copy keeps its tables in files beside it, which need not be written again."""
    scene = {
        "format": FORMAT,
        "version": VERSION,
        "tables": [each.data.table and each.data.table.digest for each in document.scenes],
        "document": to_plain(
            document.with_scenes([each.amended("data", table=None) for each in document.scenes])
        ),
    }
    text = json.dumps(scene, indent=2, ensure_ascii=False, allow_nan=False)
    text = _NUMBER_LIST.sub(lambda numbers: "[" + " ".join(numbers[0][1:-1].split()) + "]", text)
    return _zipped(text + "\n", [] if table_beside else document.tables)


def table_bytes(table: Table) -> bytes:
    return _zipped(None, [table])


def _zipped(text: str | None, tables: list[Table]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        if text:
            archive.writestr(_MEMBER, text)
        for table in tables:
            write_table(archive, table)
    return buffer.getvalue()


def read_scene(path: Path, table_beside: Callable[[str], Path] | None = None) -> Document:
    """Checks the file's form. Whether its numbers make sense is for the caller."""
    scene = _read(path, partial(_parse, path))
    if not isinstance(scene, dict) or scene.get("format") != FORMAT:
        raise _foreign(path)
    version = scene.get("version")
    if type(version) is not int or version < 1:
        raise damaged(path, _("it has no version number"))
    if version > VERSION:
        message = _(
            "“{name}” needs a newer GaussViz: it has format {version}, and this one reads up to {known}."
        )
        raise FileProblem(message.format(name=path.name, version=version, known=VERSION))
    try:
        plain = scene["document"]
        for migrate in MIGRATIONS[version - 1 :]:
            plain = migrate(plain)
            for step in (plain.get("lesson") or {}).get("steps", []):
                step["scene"] = migrate(step["scene"])
        document: Document = from_plain(plain, Document)
        digests = msgspec.convert(scene.get("tables") or [None] * len(document.scenes), list[str | None])
    except (msgspec.ValidationError, KeyError, RecursionError) as error:
        raise damaged(path, str(error)) from error
    if len(digests) != len(document.scenes) or not all(
        each.isalnum() for each in digests if each is not None
    ):
        raise damaged(path, _("it is incomplete, or was altered"))
    tables: dict[str | None, Table] = {}
    for digest in set(filter(None, digests)):
        tables[digest] = _read(
            table_beside(digest) if table_beside else path, partial(read_table, digest=digest)
        )
        if sum(each.values.size for each in tables.values()) > 2 * MOST_CELLS:
            raise damaged(path, _("its tables are too large"))
    scenes = zip(document.scenes, digests, strict=True)
    return document.with_scenes([scene.amended("data", table=tables.get(digest)) for scene, digest in scenes])


def is_scene(path: Path) -> bool:
    """Anything else is taken for a table."""
    return path.suffix.lower() == SUFFIX


def digest_of(path: Path) -> str:
    """From the zip's own checksums, so a large table is not read. Empty if there is no such file."""
    try:
        with zipfile.ZipFile(path) as archive:
            return "-".join(f"{member.CRC:x}" for member in archive.infolist())
    except OSError:
        return ""
    except zipfile.BadZipFile, RuntimeError, ValueError:
        return "other"


def damaged(path: Path, cause: str) -> FileProblem:
    cause = re.sub(r"(?s)^(.{140}).{20,}(.{80})$", r"\1…\2", cause).rstrip(".。")  # it may quote the file
    return FileProblem(_("“{name}” is damaged: {cause}.").format(name=path.name, cause=cause))


def to_plain(record: object) -> Any:
    """JSON has no infinity, so an infinite limit is written as a word."""

    def spelled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: spelled(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [spelled(each) for each in value]
        return str(value) if isinstance(value, float) and math.isinf(value) else value

    return spelled(msgspec.to_builtins(record, enc_hook=_encode))


def from_plain(plain: object, kind: type[Any]) -> Any:
    return msgspec.convert(plain, kind, strict=False, dec_hook=_decode)


def _encode(value: Any) -> Any:
    if isinstance(value, Gaussian):
        return {"mean": value.mean.tolist(), "cov": value.cov.tolist()}
    return value.item()  # one of NumPy's scalars


def _decode(_kind: type, plain: object) -> Gaussian:
    moments = msgspec.convert(plain, _Moments)
    return Gaussian(moments.mean, moments.cov)


def _read[Content](path: Path, take: Callable[[zipfile.ZipFile], Content]) -> Content:
    try:
        file = path.open("rb")
    except OSError as error:
        cause = _("permission was denied") if isinstance(error, PermissionError) else cause_of(error)
        raise FileProblem(
            _("“{name}” could not be read: {cause}.").format(name=path.name, cause=cause)
        ) from error
    try:
        with file:
            if file.read(2) != b"PK":
                raise damaged(path, _("it is empty")) if file.tell() == 0 else _foreign(path)
            with zipfile.ZipFile(file) as archive:
                return take(archive)
    except FileProblem:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OSError) as error:
        raise damaged(path, _("it is incomplete, or was altered")) from error


def _parse(path: Path, archive: zipfile.ZipFile) -> Any:
    if _MEMBER not in archive.namelist():
        raise _foreign(path)
    with archive.open(_MEMBER) as member:
        content = member.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise damaged(path, _("its scene.json is larger than 32 MB"))
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise damaged(path, _("its scene.json cannot be read ({detail})").format(detail=error)) from error


def _foreign(path: Path) -> FileProblem:
    return FileProblem(_("“{name}” is not a GaussViz scene.").format(name=path.name))
