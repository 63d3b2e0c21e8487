"""A text file, or pasted text: its encoding, a sample of it, and all of it in blocks."""

import io
import os
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, BinaryIO

from gaussviz.files.tables.blocks import Block, Wanted, block_of_text
from gaussviz.files.tables.records import Record, Sample, split_records
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252", "gb18030": "GBK"}

WHOLE, HEAD, TAIL, BLOCK = 100_000, 24_000, 3_000, 8_000_000  # bytes or characters
_FEWEST_LINES, _LONGEST_HEAD = 30, 4_000_000
_MOST_LINES_IN_A_CELL = 200
_MOST_WORKERS = 4
_LINES_AT_ONCE = 80_000  # a step that takes all their labels at once must not hold up the window
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19]")
_NOT_ASCII = re.compile(b"[\x80-\xff]")


class TextSource:
    def __init__(self, source: Path | str, encoding: str | None) -> None:
        self._source = source if isinstance(source, Path) else source.encode(errors="replace")
        self._encoding = "utf_8" if isinstance(source, str) else encoding
        with self._open() as file:
            self._size = file.seek(0, io.SEEK_END)
            file.seek(0)
            self._start = file.read(WHOLE + 1)
        self._settle_encoding(self._start, is_cut=self._size > WHOLE)
        with self._decoding(self._open()) as stream:
            head = stream.read(HEAD if self._size > WHOLE else -1) + stream.readline(_LONGEST_HEAD)
            for _line in range(_FEWEST_LINES - head.count("\n")):  # a wide table
                head += stream.readline(max(0, _LONGEST_HEAD - len(head)))
            rest = stream.read(2 * TAIL)
        self._is_whole = len(rest) < 2 * TAIL
        self.head = _cleaned(head + rest if self._is_whole else head)
        if len(_CONTROLS.findall(self.head)) > 2 + len(self.head) // 100:
            raise _not_text()

    @property
    def encoding(self) -> str:
        return self._encoding or "utf_8"

    def sample(self, separator: str) -> Sample:
        head = list(split_records(self.head, separator))
        if self._is_whole:
            return Sample(head, [])
        with self._open() as file:
            reach = max(TAIL, 8 * len(self.head) // max(1, len(head)))
            file.seek(max(0, self._size - reach) // 2 * 2)
            raw = file.read()
        # UTF-16 needs its byte order, and the others must not begin within a character.
        raw = self._start[:2] + raw if self.encoding == "utf_16" else re.sub(rb"\A[^\r\n]*", b"", raw)
        tail = self._text(raw).partition("\n")[2]
        return Sample(head[:-1], list(split_records(tail, separator)) or head[-1:])

    def has_more_rows_than(self, limit: int, sample: Sample) -> bool:
        """Without parsing. False if it is close, and reading will tell."""
        rows = sum(not record.is_blank for record in sample.head)
        if self._size * rows <= limit * len(self.head):
            return False
        lines = 1.01 * limit * self.head.count("\n") / rows
        with self._open() as file:
            while lines >= 0 and (raw := file.read(BLOCK)):
                lines -= raw.count(b"\n") if self.encoding != "utf_16" else raw.count(b"\n\0")
        return lines < 0

    def blocks(self, sample: Sample, footer: list[Record], wanted: Wanted) -> Iterator[tuple[Block, float]]:
        """Each with the share of the file that is read by then. pandas parses several at once."""
        row = wanted.layout.first_row
        above, below = ("".join(each.text for each in part) for part in (sample.head[: row - 1], footer))
        pieces = self._pieces(_LINES_AT_ONCE // (1 + len(wanted.texts)), above, below)
        workers = min(_MOST_WORKERS, os.cpu_count() or 1)
        pending: deque[tuple[Future[Block], bytes, float]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            while True:
                while len(pending) <= workers and (piece := next(pieces, None)):
                    pending.append((pool.submit(block_of_text, piece[0], 0, wanted), *piece))
                if not pending:
                    return
                parsing, raw, share = pending.popleft()
                # Only now is the first row's number known, which a refusal has to name.
                block = (
                    block_of_text(raw, row, wanted) if parsing.exception() else parsing.result().moved(row)
                )
                yield block, share
                row += block.length

    def _pieces(self, lines: int, above: str, below: str) -> Iterator[tuple[bytes, float]]:
        """Whole rows in UTF-8, without what is above and below the data."""
        file = self._open()
        # Bytes are much faster, where a line's end can be found in them.
        has_plain_lines = self.encoding != "utf_16" and b"\n" in self._start and b"\0" not in self._start
        size = min(BLOCK, lines * len(self.head) // self.head.count("\n"))
        with file if has_plain_lines else self._decoding(file) as stream:
            piece, is_first = _next_lines(stream, size // 8 + 4 * len(above)), True
            while piece:
                following = _next_lines(stream, size + 4 * len(below))
                if len(following) <= 4 * len(below):  # so the footer lies within one piece
                    piece, following = piece + following, None
                is_cut = is_first or (not following and (below or piece[-1:] != b"\n"))
                if is_cut or isinstance(piece, str) or not self._is_plain(piece):
                    text = _cleaned(piece) if isinstance(piece, str) else self._text(piece)
                    text = text[len(above) if is_first else 0 :]
                    piece = (text if following else text.removesuffix(below)).encode()
                yield piece, file.tell() / self._size
                piece, is_first = following, False

    def _is_plain(self, raw: bytes) -> bool:
        return b"\0" not in raw and (self._encoding == "utf_8" or raw.isascii())

    def _text(self, raw: bytes) -> str:
        self._settle_encoding(raw, is_cut=False)
        with self._decoding(io.BytesIO(raw)) as stream:
            return _cleaned(stream.read())

    def _settle_encoding(self, raw: bytes, is_cut: bool) -> None:
        """Plain ASCII says nothing about the rest of a file, so the first stretch that is not decides."""
        if self._encoding or raw.isascii():
            return
        from charset_normalizer import from_bytes

        first = _NOT_ASCII.search(raw)
        assert first is not None
        stretch = raw[raw.rfind(b"\n", 0, max(0, first.start() - HEAD)) + 1 : first.start() + WHOLE]
        if is_cut or len(raw) > first.start() + WHOLE:
            end = max(stretch.rfind(b"\n"), stretch.rfind(b"\r"), 0)
            stretch = stretch[: end + end % 2] or stretch  # not within a character, also in UTF-16
        if stretch.isascii():
            return
        best = from_bytes(stretch, cp_isolation=list(ENCODINGS)).best()
        if best is None:
            raise _not_text()
        self._encoding = best.encoding

    def _open(self) -> BinaryIO:
        return self._source.open("rb") if isinstance(self._source, Path) else io.BytesIO(self._source)

    def _decoding(self, file: BinaryIO) -> IO[str]:
        return io.TextIOWrapper(file, "utf_8_sig" if self.encoding == "utf_8" else self.encoding, "replace")


def _next_lines(stream: IO[Any], size: int) -> Any:
    """Bytes or text, as the stream gives them."""
    parts = [stream.read(size), stream.readline()]
    quote = '"' if isinstance(parts[0], str) else b'"'
    quotes = sum(part.count(quote) for part in parts if quote in part)
    while quotes % 2 and len(parts) < _MOST_LINES_IN_A_CELL:  # a quoted cell may go on in the next line
        parts.append(stream.readline())
        quotes += parts[-1].count(quote)
    return quote[:0].join(parts)


def _cleaned(text: str) -> str:
    """Without the padding and the end mark of old exports, and with a last line end."""
    text = text.replace("\0", "").removesuffix("\x1a")
    return text if text.endswith("\n") or not text else text + "\n"


def _not_text() -> UnreadableText:
    message = _("It is neither an Excel workbook nor text in UTF-8, UTF-16, GBK or Windows-1252.")
    return UnreadableText(message)
