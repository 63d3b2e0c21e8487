"""The one number field: type into it, drag it, or use the arrow keys."""

import math
import re
from contextlib import suppress

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication

from gaussviz.controllers.covariance import step_rho
from gaussviz.controllers.problems import InvalidEdit, Offer
from gaussviz.maths.rounding import to_multiple
from gaussviz.model.document import Document
from gaussviz.text.formatting import number, percent
from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText, normalise, parse_number
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.quantity import Quantity
from gaussviz.widgets.rich_text import plain_tip
from gaussviz.widgets.session import Session
from gaussviz.widgets.stepping import Stepper
from gaussviz.widgets.text_field import TextField

_PIXELS_PER_STEP = 5
_INFINITY = re.compile(r"([-+]?) ?(?:∞|inf|infinity)", re.IGNORECASE)
_PRESENTING_KEYS = ".。?bBnNpPsSvVtTmMeEgG"
_RHO_KEYS = {"[": -1, "]": 1, "【": -1, "】": 1}


class NumberField(TextField):
    def __init__(self, session: Session, quantity: Quantity, bar: MessageBar, size: int = 13) -> None:
        super().__init__(quantity.id, quantity.title, self._typed, bar)
        self._session, self._quantity, self._size = session, quantity, size
        self._value = math.nan
        self._stepper = Stepper(session, quantity, {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1})
        self._press: tuple[QPointF, float, float, bool] | None = None
        self._dragged = False
        self._font: QFont | None = None
        if session.theme.presenting:  # an input method would swallow the clicker's keys
            self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setToolTip(
            plain_tip(_("{title}: type, drag, or use the arrow keys").format(title=quantity.title))
        )

    @property
    def value(self) -> float:
        return self._value

    def show_value(self, value: float, digits: int = 4) -> None:
        changed = value != self._value and not (math.isnan(value) and math.isnan(self._value))
        self._value = value
        if self._quantity.unit == "%" and not math.isnan(value):
            self.show_text(percent(value / 100), changed)
        else:
            unit = "" if math.isnan(value) else self._quantity.unit
            self.show_text(
                number(value, 15 if self._quantity.whole else digits, self._quantity.edges) + unit, changed
            )
        self._fit_text()

    def hide_value(self) -> None:
        self._value = math.nan
        self.show_text("?")

    def sizeHint(self) -> QSize:
        return QSize(
            self._session.theme.px(62),
            self._session.theme.px(
                self._size + min(self._size, 12 if self._session.theme.presenting else 99)
            ),
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(self._session.theme.px(52), self.sizeHint().height())

    def leaves_to_window(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Paste):
            return _holds_several_numbers(QApplication.clipboard().text())
        if self._session.theme.presenting and event.text() and event.text() in _PRESENTING_KEYS:
            return not (self.isModified() and event.text() in ".。eEnN")  # as in 0.5, 1e3 or inf
        return event.text() in _RHO_KEYS or super().leaves_to_window(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if count := _RHO_KEYS.get(event.commitString()):  # an input method's text is no shortcut
            self._bar.attempt(lambda document: step_rho(document, count))
        else:
            super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._stepper.handles(event):
            super().keyPressEvent(event)
            return
        if self.isModified():
            self.submit()
            self._session.changed.emit()  # step from the typed value
        self._stepper.press(event, self._value)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._stepper.release(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._stepper.end()
        super().focusOutEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._session.playing and event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._session.finish()  # or the animation would overwrite what is typed
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            self.selectAll()
            self._dragged = True  # this click only selects; the next one places the caret

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.finish()
        if self.isModified() or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        start = self._value if math.isfinite(self._value) else 0.0
        self._press = (
            event.globalPosition(),
            start,
            self._quantity.step(self._session.document),
            self._dragged,
        )
        self._dragged = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            super().mouseMoveEvent(event)
            return
        origin, start, step, _ = self._press
        moved = event.globalPosition() - origin
        pixels = (moved.x() - moved.y()) / self._session.theme.scale
        if self._dragged or moved.manhattanLength() > 4:
            self._dragged = True
            value = to_multiple(start + step * pixels / _PIXELS_PER_STEP, step / _PIXELS_PER_STEP)
            value = 0.0 if self._quantity.snaps_to_zero and abs(value) < step * 0.7 else value
            value = round(value) if self._quantity.whole else value
            with suppress(InvalidEdit):  # a drag just stops at the edge of what is allowed
                self._session.drag(self._quantity.edit(self._quantity.limited(value, start)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            super().mouseReleaseEvent(event)
        elif self._dragged:
            self._session.finish()
        elif not self._press[3]:
            self.setCursorPosition(self.cursorPositionAt(event.position().toPoint()))
        self._press, self._dragged = None, False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.selectAll()
        self._dragged = True
        if not self.isModified():
            self.mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()

    def _typed(self, document: Document, text: str) -> Document:
        text, unit, setter = normalise(text).strip(), self._quantity.unit, self._quantity.set
        if self._quantity.endless and (infinity := _INFINITY.fullmatch(text)):
            return setter(document, -math.inf if infinity[1] == "-" else math.inf)
        if self._quantity.whole and re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3})+", text):
            text = re.sub(r"\D", "", text)  # in a whole number, these can only group digits
        value = parse_number(text.removesuffix(unit))
        if unit == "%" and 0 < value < 1 and not text.endswith(unit):
            offers = (
                Offer(f"{number(each, 12)}%", self._quantity.edit(each)) for each in (100 * value, value)
            )
            raise InvalidEdit(_("Is this a fraction or a percentage? Add the % sign, or choose:"), *offers)
        return setter(document, value)

    def _fit_text(self) -> None:
        theme = self._session.theme
        font = theme.fitting_font(self._current, self.width() - theme.px(8), self._size)
        if font is not self._font:
            self._font = font
            self.setFont(font)


def _holds_several_numbers(text: str) -> bool:
    try:
        parse_number(text.strip().rstrip("%°"))
    except UnreadableText:
        return any(mark in text.strip() for mark in " \t\n,;[(&")
    return False
