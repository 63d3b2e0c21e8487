"""A text file, or pasted text: its encoding, a sample of it, and all of it in blocks."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TextIO

from gaussviz.files.tables.blocks import Block, Wanted, block_of_text
from gaussviz.files.tables.records import Record, Sample, split_records
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252", "gb18030": "GBK"}

HEAD, TAIL, BLOCK = 96_000, 8_000, 2_000_000  # characters
_FEWEST_LINES, _LONGEST_HEAD, _LONGEST_CELL = 30, 4_000_000, 200  # the last in lines
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19]")


class TextSource:
    def __init__(self, source: Path | str, encoding: str | None) -> None:
        self._source = source if isinstance(source, Path) else source.encode(errors="replace")
        self.encoding = "utf_8" if isinstance(source, str) else encoding or self._find_encoding()
        with self._open_text() as stream:
            self.head = stream.read(HEAD) + stream.readline(_LONGEST_HEAD)
            for _line in range(_FEWEST_LINES - self.head.count("\n")):  # a wide table
                self.head += stream.readline(max(0, _LONGEST_HEAD - len(self.head)))
            rest = stream.read(2 * TAIL)
            self._is_whole = len(rest) < 2 * TAIL
            self.head = _cleaned(self.head + rest if self._is_whole else self.head)
            self._size = stream.buffer.seek(0, io.SEEK_END)
        if len(_CONTROLS.findall(self.head)) > 2 + len(self.head) // 100:
            raise _not_text()

    def sample(self, separator: str) -> Sample:
        head = list(split_records(self.head, separator))
        if self._is_whole:
            return Sample(head, [])
        with self._open() as file:
            start = file.read(2)  # UTF-16 has its byte order there
            reach = max(TAIL, 8 * len(self.head) // max(1, len(head)))
            file.seek(max(0, self._size - reach) // 2 * 2)
            with self._decoding(io.BytesIO(start + file.read())) as stream:
                tail = _cleaned(stream.read()).partition("\n")[2]
        return Sample(head[:-1], list(split_records(tail, separator)) or head[-1:])

    def has_more_rows_than(self, limit: int, sample: Sample) -> bool:
        """Without parsing. False if it is close, and reading will tell."""
        rows = sum(not record.is_blank for record in sample.head)
        if self._size * rows <= limit * len(self.head):
            return False
        lines = 1.01 * limit * self.head.count("\n") / rows
        with self._open_text() as stream:
            while lines >= 0 and (text := stream.read(BLOCK)):
                lines -= text.count("\n")
        return lines < 0

    def blocks(self, sample: Sample, footer: list[Record], wanted: Wanted) -> Iterator[tuple[Block, float]]:
        """Each with the share of the file that is read by then."""
        row = wanted.layout.first_row
        ending = "".join(record.text for record in footer)
        with self._open_text() as stream:
            for record in sample.head[: row - 1]:
                for _line in range(record.text.count("\n")):
                    stream.readline()
            text = _next_lines(stream)
            while text:
                following = _next_lines(stream)
                if len(following) < BLOCK:  # so the footer lies within one block
                    text, following = _cleaned(text + following).removesuffix(ending), ""
                block = block_of_text(_cleaned(text), row, wanted)
                yield block, stream.buffer.tell() / self._size
                text, row = following, row + block.length

    def _find_encoding(self) -> str:
        from charset_normalizer import from_bytes

        with self._open() as file:
            # Plain ASCII says nothing about the rest, so the sample is the first stretch that is not.
            while (raw := file.read(HEAD) + file.readline(HEAD)).isascii() and raw:
                pass
            if file.read(1):
                end = max(raw.rfind(b"\n"), raw.rfind(b"\r"))
                raw = raw[: end + end % 2]  # not within a character, also in UTF-16
        best = from_bytes(raw, cp_isolation=list(ENCODINGS)).best()
        if best is None:
            raise _not_text()
        return best.encoding

    def _open(self) -> BinaryIO:
        return self._source.open("rb") if isinstance(self._source, Path) else io.BytesIO(self._source)

    def _open_text(self) -> TextIO:
        return self._decoding(self._open())

    def _decoding(self, file: BinaryIO) -> TextIO:
        return io.TextIOWrapper(file, "utf_8_sig" if self.encoding == "utf_8" else self.encoding, "replace")


def _next_lines(stream: TextIO) -> str:
    text = stream.read(BLOCK) + stream.readline()
    quotes = text.count('"') if '"' in text else 0
    rest: list[str] = []
    while quotes % 2 and len(rest) < _LONGEST_CELL:  # a quoted cell may go on in the next line
        rest.append(stream.readline())
        quotes += rest[-1].count('"')
    return text + "".join(rest)


def _cleaned(text: str) -> str:
    """Without the padding and the end mark of old exports, and with a last line end."""
    text = text.replace("\0", "").removesuffix("\x1a")
    return text if text.endswith("\n") or not text else text + "\n"


def _not_text() -> UnreadableText:
    return UnreadableText(
        _("It is neither an Excel workbook nor text in UTF-8, UTF-16, GBK or Windows-1252.")
    )
