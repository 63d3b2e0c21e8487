"""A topic's controls. Each is made with what it shows and what it does, and then follows the document."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLabel, QLayout, QStackedWidget, QToolButton, QWidget

from gaussviz.maths.rounding import round_step
from gaussviz.model.document import Document, Edit, Record
from gaussviz.model.marks import Ink
from gaussviz.model.view import Orbit
from gaussviz.text.formatting import masked
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import Readout, Segmented, Switch, button, holding, label, row
from gaussviz.widgets.following import Panel
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.number_field import NumberField
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.session import Session
from gaussviz.widgets.slider import Slider

type Read[Value] = Callable[[Document], Value]
Obstacle = Callable[
    [Document], str
]  # why a topic has no plot, formula or animation just now; empty if it has
Span = Callable[[Document], tuple[float, float]]


def but_for_orbit(document: Document) -> Document:
    return replace(document, view=replace(document.view, orbit=Orbit()))


def position_step(document: Document, axis: int = 0) -> float:
    return round_step((document.view.region.half if document.dim > 1 else document.view.half)[axis] / 75)


class Controls(Panel):
    def __init__(
        self, session: Session, bar: MessageBar, obstacle: Obstacle, toggle_play: Callable[[], None]
    ) -> None:
        super().__init__(session)
        self.bar, self.px = bar, self.theme.px
        self._obstacle, self._toggle_play = obstacle, toggle_play
        self._bindings: list[tuple[QWidget, Callable[[Document], object]]] = []

    def depends(self, document: Document) -> object:
        return but_for_orbit(document), self.session.playing

    def refresh(self, document: Document) -> None:
        for widget, show in self._bindings:
            if widget.isVisibleTo(self):
                show(document)

    def follow(self, widget: QWidget, show: Callable[[Document], object]) -> None:
        self._bindings.append((widget, show))

    def field(self, quantity: Quantity, read: Read[float], width: int = 0) -> NumberField:
        field = NumberField(self.session, quantity, self.bar)
        if width:
            field.setFixedWidth(self.px(width))
        self.follow(
            field,
            lambda document: (
                field.hide_value() if "results" in document.view.hidden else field.show_value(read(document))
            ),
        )
        return field

    def slider(
        self, quantity: Quantity, read: Read[float], span: Span, snaps: Read[tuple[float, ...]] | None = None
    ) -> Slider:
        slider = Slider(self.session, quantity, "cut")

        def show(document: Document) -> None:
            slider.low, slider.high = span(document)
            slider.snaps = snaps(document) if snaps else slider.snaps
            slider.show_value(read(document))

        self.follow(slider, show)
        return slider

    def slider_row(
        self,
        caption: str,
        quantity: Quantity,
        read: Read[float],
        span: Span,
        snaps: Read[tuple[float, ...]] | None = None,
    ) -> QLayout:
        title = label(caption, "caption")
        title.setMinimumWidth(self.px(38 if len(caption) > 2 else 12))
        return row(
            self.px(4), title, self.slider(quantity, read, span, snaps), self.field(quantity, read, 68)
        )

    def choice[Value](
        self,
        record: Record,
        name: str,
        titles: dict[Value, str],
        choose: Callable[[Document, Value], Document] | None = None,
        fits: bool = False,
    ) -> QWidget:
        """Among the values of one field of a record."""

        def edit(document: Document, value: Value) -> Document:
            if name in ("part", "mode"):  # these have derivations of their own
                document = document.amended("view", line=0)
            return choose(document, value) if choose else document.amended(record, **{name: value})

        attempt = self.bar.attempt_fit if fits else self.bar.attempt
        choice = Segmented(self.theme, titles, lambda value: attempt(partial(edit, value=value)), f"{name}-")
        choice.setProperty("role", "cut")
        self.follow(choice, lambda document: choice.set_choice(getattr(getattr(document, record), name)))
        return choice

    def switch(self, record: Record, name: str, title: str, tip: str = "") -> Switch:
        def turn(on: bool) -> None:
            self.session.do_aside(lambda document: document.amended(record, **{name: on}))

        switch = Switch(self.theme, title, name.replace("_", "-"), turn, tip)
        self.follow(switch, lambda document: switch.setChecked(getattr(getattr(document, record), name)))
        return switch

    def fitting_switch(
        self, name: str, title: str, read: Read[bool], turn: Callable[[Document, bool], Document]
    ) -> Switch:
        def run(on: bool) -> None:
            switch.setChecked(not on)  # until the fit is there
            self.bar.attempt_fit(lambda document: turn(document, on))

        switch = Switch(self.theme, title, name, run)
        self.follow(switch, lambda document: switch.setChecked(read(document)))
        return switch

    def fitting_button(
        self, title: str, name: str, edit: Edit, tip: str = "", always_slow: bool = False
    ) -> QToolButton:
        return button(title, name, partial(self.bar.attempt_fit, edit, always_slow), tip)

    def command(self, title: str, name: str) -> QToolButton:
        return button(title, name, partial(self.session.asked.emit, name))

    def enabled[Shown: QWidget](self, widget: Shown, when: Read[object]) -> Shown:
        self.follow(widget, lambda document: widget.setEnabled(bool(when(document))))
        return widget

    def button(self, title: str, name: str, edit: Edit, tip: str = "") -> QToolButton:
        return button(title, name, partial(self.bar.attempt, edit), tip)

    def caption(self, read: Read[str]) -> QLabel:
        caption = label("", "caption")
        self.follow(caption, lambda document: caption.setText(read(document)))
        return caption

    def show_large(self) -> QToolButton:
        """Puts the line's matrices in the right-hand view."""
        result = button(
            _("Show large"),
            "show-large",
            partial(self.session.show_in, 1, "matrices"),
            _("Open the matrices view"),
        )
        return self.enabled(
            result, lambda document: document.dim > 2 and "matrices" not in document.view.slots
        )

    def readout(self, name: str, read: Read[str], ink: Ink = "muted", strong: bool = False) -> Readout:
        readout = Readout(self.theme, name, ink, strong=strong)

        def show(document: Document) -> None:
            text = "" if self._obstacle(document) else read(document)
            readout.set_text(masked(text) if "results" in document.view.hidden else text)

        self.follow(readout, show)
        return readout

    def pages[Value](self, read: Read[Value], layouts: Mapping[Value, QLayout]) -> QWidget:
        stack = QStackedWidget()
        pages = {key: holding(layout) for key, layout in layouts.items()}
        for page in pages.values():
            stack.addWidget(page)
        # First, so that what comes into view is then brought up to date.
        self._bindings.insert(0, (self, lambda document: stack.setCurrentWidget(pages[read(document)])))
        return stack

    def play(self, tip: str) -> QToolButton:
        play = button("", "play", self._toggle_play, tip)
        play.setAccessibleName("")  # its title says it
        play.setFixedWidth(self.px(66))
        self.follow(
            play,
            lambda _document: play.setText("■ " + _("Stop") if self.session.playing else "▶ " + _("Play")),
        )
        self.follow(play, lambda document: play.setEnabled(not self._obstacle(document)))
        return play
