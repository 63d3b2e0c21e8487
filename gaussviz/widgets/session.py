"""Stands between widgets and the store: gestures, animations, and one refresh for many changes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from gaussviz.controllers import components, framing, paging
from gaussviz.controllers.gestures import continued, entered, released
from gaussviz.controllers.morphing import morphed, only_glides, shares_axes
from gaussviz.controllers.placing import into_view
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.controllers.projecting import with_slot
from gaussviz.model.animation import Animation
from gaussviz.model.document import Document, Edit, Place
from gaussviz.model.lens import lens_of
from gaussviz.model.store import Entry, Lineage, Store
from gaussviz.model.view import Look, TopicId, View, ViewId
from gaussviz.text.i18n import _
from gaussviz.widgets.clock import Clock
from gaussviz.widgets.theme import Theme
from gaussviz.widgets.work import Work

_GLIDE_SECONDS, _TURN_SECONDS = 0.3, 0.9


class Session(QObject):
    """An edit that is refused raises InvalidEdit, and changes nothing."""

    changed = Signal()
    jumping = Signal()  # the picture is about to change all at once
    started_over = Signal()
    asked = Signal(str)  # for a command of the window, by its id

    def __init__(self, document: Document) -> None:
        # Whoever makes it deletes it. Left to Python, it could be collected by a worker, and crash Qt.
        super().__init__(QCoreApplication.instance())
        self.theme = Theme()
        self.store = Store(document)
        self.clock = Clock(self)
        self.work = Work(self)
        self.dragging = False
        self.animates = True
        self.holds_axes = False  # no edit refits them, as if they were locked
        self._opening = document
        self._opened: Lineage | None = None  # of the opening scene, once the window has started over
        self._arriving: Document | None = None  # the lesson's step, while the picture is on its way there
        self._destinations: dict[str, View] = {}
        self._refresh = QTimer(self, singleShot=True, interval=0)
        self._refresh.timeout.connect(self.changed)
        self.store.listeners.append(self._refresh.start)

    @property
    def document(self) -> Document:
        return self.store.document

    @property
    def settled(self) -> Document:
        """The document, or the one that it is turning into."""
        return (
            self._arriving.amended("view", aspect=self.document.view.aspect)
            if self._arriving
            else self.document
        )

    @property
    def playing(self) -> bool:
        return self.clock.runs("play")

    @property
    def can_undo(self) -> bool:
        return self.store.can_undo or self.dragging or self.playing

    def do(self, edit: Edit, loads: bool = False, lineage: Lineage | None = None) -> None:
        """One undo step. If it `loads` something new, the views frame that."""
        self.finish()
        document = entered(edit(self.document), self.document)
        if (document.view.centre, document.view.half) == (self.document.view.centre, self.document.view.half):
            self._commit(document, loads, lineage)
        else:  # it comes with its own axes
            self.clock.stop("region")
            self.store.commit(document, reframes=True, lineage=lineage)

    def turn_to(self, place: Place) -> None:
        """To a step of the lesson, in a smooth transition. It is one undo step."""
        self.rewind()
        start = self.document
        self.finish()
        assert self.document.lesson is not None
        end = paging.at(self.document.lesson, place).amended("view", aspect=start.view.aspect)
        for part in ("region", "orbit"):
            self.clock.stop(part)
        if self.animates and not only_glides(start, end):
            self.jumping.emit()
        self.store.commit(end, reframes=True)

        def track(seconds: float) -> bool:
            if (share := seconds / _TURN_SECONDS) >= 1:
                self._arrive()
            else:
                between = morphed(start, end, share**2 * (3 - 2 * share))
                self.store.preview(between.amended("view", aspect=self.document.view.aspect))
            return share < 1

        if self.animates:
            self._arriving = end
            track(0.0)
            self.clock.start("turn", track)

    def do_slowly(
        self,
        edit: Edit,
        refuse: Callable[[ValueError], object],
        title: str = "",
        lineage: Lineage | None = None,
    ) -> None:
        """One undo step, worked out off the UI thread. It starts again if the work changes meanwhile."""
        self.finish()
        before = self.document

        def receive(after: Document) -> None:
            if not before.same_work(self.document):
                self.do_slowly(edit, refuse, title, lineage)
            else:
                view = self.document.view if after.view == before.view else after.view
                self.do(lambda _now: replace(after, view=view), lineage=lineage)

        self.work.start(title or _("Working…"), lambda: edit(before), receive, refuse)

    def select(self, index: int) -> None:
        self.finish()
        self.store.commit(components.select(self.document, index))

    def open_topic(self, topic: TopicId) -> None:
        if topic != (before := self.document).view.topic:
            self.finish()
            self.look(lambda view: replace(view, topic=topic, line=0))
            left_over = before.view.topic in ("transform", "mixture") and framing.is_left_over(self.document)
            if not before.view.locked and (left_over or self._needs_refit(self.document, before)):
                self.fit()

    def show_in(self, slot: int, name: ViewId) -> None:
        self.look(lambda _view: with_slot(self.document, slot, name))

    def nudge(self, edit: Edit) -> None:
        """One undo step, as if by a short drag."""
        self.finish()
        self.drag(edit)
        self.finish()

    def do_aside(self, edit: Edit) -> None:
        """One undo step that leaves Play running."""
        if self.playing:
            self.store.commit(edit(self.store.committed))
        else:
            self.do(edit)

    def start_over(self, document: Document) -> None:
        """With another file, which has a history of its own."""
        self.finish()
        self.work.cancel()
        self.clock.stop("region")
        self.clock.stop("orbit")
        self.store.start_over(document)
        self._opening, self._opened = document, self.store.lineage
        self.started_over.emit()

    def reset(self) -> None:
        if self.document.lesson:
            self.turn_to(self.document.place)
            return
        equal = self._opening.view.equal_scales

        def opening(document: Document) -> Document:
            view = replace(document.view, locked=False, equal_scales=equal, maximised=None, hidden=())
            return replace(self._opening.scene, view=view)

        self.do(opening, loads=True, lineage=self._opened or Lineage())
        self.glide(self._opening.view, "orbit")

    def drag(self, edit: Edit) -> None:
        """Applies to the document as it was at the press, so a drag there and back leaves no trace."""
        if self.playing or self._arriving:
            self.finish()
        self._end_glide("region")
        self.store.preview(continued(edit(self.store.committed), self.document))
        self.dragging = True

    def play(self, animation: Animation) -> None:
        """Runs until the next edit or `finish`, and is one undo step."""

        def track(seconds: float) -> bool:
            with suppress(InvalidEdit):  # like a drag, it waits at the edge of what is allowed
                self.store.preview(animation.at(self.store.committed, seconds))
            return True

        self.finish()
        self.clock.start("play", track)

    def finish(self) -> None:
        """Ends the drag or the animation under way."""
        self._arrive()
        if self.dragging or self.playing:
            self.dragging = False
            self.clock.stop("play")
            self._commit(released(self.document))

    def rewind(self) -> None:
        """Ends the animation under way, and leaves no trace of it."""
        if self.playing:
            self.clock.stop("play")
            self.store.preview(self.store.committed)

    def undo(self) -> None:
        self._travel(self.store.undo)

    def redo(self) -> None:
        self._travel(self.store.redo)

    def look(self, look: Look) -> None:
        """Changes how the document is seen. The user's hand overrules a glide of the same part."""
        if replace(look(self.document.view), aspect=self.document.view.aspect) != self.document.view:
            self._arrive()
        old, new = self.document.view, look(self.document.view)
        if (new.centre, new.half) != (old.centre, old.half) and self.clock.runs("region"):
            self.clock.stop("region")
            new = replace(new, top=self._destinations["region"].top)
        if new.orbit != old.orbit:
            self.clock.stop("orbit")
        self.store.look(new)

    def fit(self) -> None:
        self._arrive()
        self.glide(framing.fitted(self.document), "region")

    def glide(self, end: View, part: framing.Part) -> None:
        self._arrive()
        start = self.document.view
        self._destinations[part] = end

        def track(seconds: float) -> bool:
            share = min(seconds / _GLIDE_SECONDS, 1.0)
            self.store.look(framing.between(self.document.view, start, end, share**2 * (3 - 2 * share), part))
            return share < 1

        if (last := framing.between(start, start, end, 1.0, part)) == start or not self.animates:
            self.clock.stop(part)
            self.store.look(last)
        else:
            self.clock.start(part, track)

    def _arrive(self) -> None:
        if self._arriving:
            end, self._arriving = self.settled, None
            self.clock.stop("turn")
            self.store.preview(end)

    def _end_glide(self, part: framing.Part) -> None:
        if self.clock.runs(part):
            self.clock.stop(part)
            view = self.document.view
            self.store.look(framing.between(view, view, self._destinations[part], 1.0, part))

    def _commit(self, document: Document, loads: bool = False, lineage: Lineage | None = None) -> None:
        before = self.store.committed
        if self.holds_axes:  # examples can then be compared, as long as they are in view
            reframes = document.dim != before.dim or (loads and not framing.is_in_view(document))
        else:
            reframes = loads or self._needs_refit(document, before)
        reframes &= not document.view.locked
        self.store.commit(into_view(document) if reframes else document, reframes, lineage)
        if reframes:
            self.fit()

    def _travel(self, move: Callable[[], Entry | None]) -> None:
        self.finish()
        self._end_glide("region")
        before, step = self.document, move()
        if step and (step.document.place != before.place or not shares_axes(step.document, before)):
            self.store.look(replace(step.document.view, aspect=before.view.aspect, orbit=before.view.orbit))
        elif step is None or before.view.locked:
            return
        elif lens_of(step.document).given != lens_of(before).given:
            self.fit()
        elif step.reframes and framing.is_usable(step.document):
            self.glide(step.document.view, "region")
        elif self._needs_refit(self.document, before) and not self.holds_axes:
            self.fit()

    def _needs_refit(self, document: Document, before: Document) -> bool:
        if document.dim != before.dim or document.data.edits != before.data.edits:
            return document.dim != before.dim
        now, then = ([picture.gaussian for picture in framing.followed(each)] for each in (document, before))
        changed = now != then and document.selected == before.selected
        return changed and (self.clock.runs("region") or not framing.is_usable(document))
