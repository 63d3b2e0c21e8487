"""Keeps each window's last state on disk, and offers what earlier windows left behind.

A window holds a lock on its own file, so a file without a live lock is one to offer.
"""

import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import platformdirs
from PySide6.QtCore import QDateTime, QFileInfo, QLockFile, QObject, QTimer

from gaussviz.controllers.scenes import open_scene
from gaussviz.files.scene import SUFFIX, digest_of, scene_bytes, table_bytes
from gaussviz.files.writing import FileProblem, drafts_of, write_atomically
from gaussviz.model.document import Document
from gaussviz.text.i18n import _
from gaussviz.widgets.jobs import Jobs
from gaussviz.widgets.session import Session
from gaussviz.window.notices import Choice, Notices
from gaussviz.window.scenes import Scenes

_DELAY_MS = 500

Restore = Callable[[Document, Path | None, bool], None]  # with its file, and whether that file holds it


def folder() -> Path:
    return platformdirs.user_state_path("GaussViz", appauthor=False) / "recovery"


class Slot:
    """A scene, and beside it the digest and the path of the file that it came from."""

    def __init__(self, scene: Path) -> None:
        self.scene, self._origin = scene, scene.with_suffix(".origin")
        self._noted = b""
        self.lock = QLockFile(str(scene.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # a lock is stale only when its process is gone

    @property
    def time(self) -> QDateTime:
        return QFileInfo(str(self.scene)).lastModified()

    def claim(self) -> bool:
        return self.lock.isLocked() or self.lock.tryLock(0)

    def write(self, document: Document, origin: Path | None, digest: str) -> bool:
        """A kill between any two of these writes never pairs a scene with another's file."""
        noted = os.fsencode(f"{digest} {origin or ''}")
        if noted != self._noted:
            self._remove({self._origin})
        try:
            places = {self._place_for(table.digest): table for table in document.tables}
            for place, table in places.items():
                if not place.exists():
                    write_atomically(place, table_bytes(table))
            write_atomically(self.scene, scene_bytes(document, table_beside=True))
            if not self._origin.exists():
                write_atomically(self._origin, noted)
            self._noted = noted
            self._remove(set(self._tables()) - set(places))
        except FileProblem:
            return False
        return True

    def origin(self) -> Path | None:
        """None also if that file has changed since: this copy must not be saved over it."""
        with suppress(OSError):
            digest, _space, name = os.fsdecode(self._origin.read_bytes()).partition(" ")
            return Path(name) if name and digest_of(Path(name)) in ("", digest) else None
        return None

    def repeats(self, other: Slot) -> bool:
        with suppress(FileProblem):
            return not self._tables() and not other._tables() and self.open().same_work(other.open())
        return False

    def holds(self, document: Document) -> bool:
        with suppress(FileProblem):
            return self.open().same_work(document)
        return False

    def discard(self) -> None:
        self.clear()
        self.lock.unlock()

    def clear(self) -> None:
        self._remove({self.scene, self._origin, *self._tables(), *drafts_of(self.scene)})

    def open(self) -> Document:
        return open_scene(self.scene, table_beside=self._place_for)

    def _place_for(self, digest: str) -> Path:
        """Named by its content, so that a kill between two writes cannot pair a scene with another table."""
        return self.scene.with_suffix(f".{digest}.table")

    def _tables(self) -> list[Path]:
        return list(self.scene.parent.glob(f"{self.scene.stem}.*.table"))

    @staticmethod
    def _remove(paths: set[Path]) -> None:
        for path in paths:
            with suppress(OSError):
                path.unlink()


class Autosave(QObject):
    """A window that still shows `blank` has nothing worth keeping."""

    def __init__(
        self, parent: QObject, session: Session, scenes: Scenes, notices: Notices, blank: Document
    ) -> None:
        super().__init__(parent)
        self._session, self._scenes, self._notices, self._blank = session, scenes, notices, blank
        self._slot = Slot(folder() / f"{uuid.uuid4().hex}{SUFFIX}")
        self._written: object = None
        self._warned = False
        self._jobs = Jobs(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write)
        session.changed.connect(self._schedule)
        self._schedule()

    def flush(self) -> bool:
        """Says whether the state is safe."""
        self._timer.stop()
        self._write()
        self._jobs.wait()
        return self._written is not None

    def stop(self, keep: bool) -> None:
        self.flush()
        self._session.changed.disconnect(self._schedule)
        if not keep:
            self._slot.clear()
        self._slot.lock.unlock()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _write(self) -> None:
        session, origin, slot = self._session, self._scenes.path, self._slot
        document = session.store.committed if session.playing else session.settled
        digest = self._scenes.digest
        if (document, origin, digest) == self._written:
            return
        self._written = document, origin, digest
        if origin is None and document.same_work(self._blank):
            self._jobs.start(slot.clear, lambda _nothing: None)
            return
        with suppress(OSError):
            slot.scene.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        slot.claim()
        self._jobs.start(lambda: slot.write(document, origin, digest), self._report)

    def _report(self, succeeded: bool) -> None:
        if not succeeded:
            self._written = None
            if not self._warned:
                self._warned = True
                text = _("This computer lets GaussViz keep no recovery copy, so save your work yourself.")
                self._notices.post("autosave", text)


class Offers(QObject):
    """One at a time, newest first. An offer names only a time: the room may be watching."""

    def __init__(
        self, parent: QObject, notices: Notices, restore: Restore, scenes: Scenes, shown: Document
    ) -> None:
        super().__init__(parent)
        self._notices, self._restore = notices, restore
        self._slots: list[Slot] = []
        with suppress(OSError):
            places = {
                each.with_suffix(SUFFIX) for each in folder().iterdir() if each.suffix in (SUFFIX, ".lock")
            }
            self._slots = [slot for slot in map(Slot, places) if slot.claim()]
        for slot in list(self._slots):
            # One without a scene was killed in its first write.
            if not slot.scene.exists() or (
                scenes.path and slot.origin() == scenes.path and slot.holds(shown)
            ):
                slot.discard()
                self._slots.remove(slot)
        self._slots.sort(key=lambda slot: -slot.time.toMSecsSinceEpoch())
        for newer, older in list(pairwise(self._slots))[::-1]:
            if older.repeats(newer):  # as after opening one file every week
                older.discard()
                self._slots.remove(older)
        self._show()

    def release(self) -> None:
        """What was not answered is offered again at the next start."""
        for slot in self._slots:
            slot.lock.unlock()
        self._slots = []

    def _show(self) -> None:
        if not self._slots:
            self._notices.withdraw("recovery")
            return
        text = _("Restore the work of {time}?").format(time=self._slots[0].time.toString("yyyy-MM-dd HH:mm"))
        choices: list[Choice] = [(_("Restore"), self._accept), (_("Delete"), lambda: self._drop(1))]
        if (count := len(self._slots)) > 1:
            choices.append((_("Delete all {count}").format(count=count), lambda: self._drop(count)))
        self._notices.post("recovery", text, *choices)

    def _accept(self) -> None:
        slot = self._slots[0]
        try:
            document = slot.open()
        except FileProblem as problem:
            self._notices.post("file", str(problem), problem=True)
            return
        origin, saved = slot.origin(), False
        with suppress(FileProblem):  # the stick may be gone
            saved = origin is not None and open_scene(origin).same_work(document)
        self._restore(document, origin, saved)
        self._drop(1)

    def _drop(self, count: int) -> None:
        for slot in self._slots[:count]:
            slot.discard()
        del self._slots[:count]
        self._show()
