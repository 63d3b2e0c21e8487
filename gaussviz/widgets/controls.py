"""Small controls and layout helpers, styled by the theme."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from gaussviz.model.marks import Ink
from gaussviz.widgets.theme import BODY, Theme

STRETCH = None


_CUT_NUMBER = re.compile(r"−?\d[-−\d.,e]*…$")


class Readout(QWidget):
    """Plain text that changes often. Unlike a QLabel, it never makes the window lay itself out again."""

    def __init__(
        self,
        theme: Theme,
        name: str,
        ink: Ink = "muted",
        size: int = BODY,
        strong: bool = False,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self._theme, self._text, self._ink, self._align = theme, "", ink, align
        self._font = theme.font(size, strong)
        self.setFixedHeight(QFontMetrics(self._font).lineSpacing() + theme.px(3))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def fits(self) -> bool:
        return QFontMetrics(self._font).horizontalAdvance(self._text) <= self.width()

    def set_text(self, text: str, ink: Ink | None = None) -> None:
        if (text, ink or self._ink) != (self._text, self._ink):
            self._text, self._ink = text, ink or self._ink
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._font)
            painter.setPen(self._theme.ink(self._ink))
            text = self._text
            if not self.fits():
                smaller = QFont(self._font)
                smaller.setPixelSize(
                    max(round(0.87 * smaller.pixelSize()), self._theme.px(self._theme.smallest))
                )
                painter.setFont(smaller)
                text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
                text = _CUT_NUMBER.sub("…", text)  # what is left of it would read as another number
            painter.drawText(self.rect(), self._align | Qt.AlignmentFlag.AlignVCenter, text)


class Segmented[Choice](QFrame):
    """One choice among a few, all visible."""

    def __init__(
        self, theme: Theme, titles: dict[Choice, str], choose: Callable[[Choice], object], prefix: str = ""
    ) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._group = QButtonGroup(self)
        self._buttons = {
            choice: button(title, f"{prefix}{choice}", partial(choose, choice))
            for choice, title in titles.items()
        }
        for each in self._buttons.values():
            each.setCheckable(True)
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self._group.addButton(each)
        self.setLayout(row(0, *self._buttons.values(), margin=theme.px(2)))

    def set_choice(self, choice: Choice) -> None:
        self._buttons[choice].setChecked(True)

    def __getitem__(self, choice: Choice) -> QToolButton:
        return self._buttons[choice]


class Choices(QComboBox):
    """One choice among many. The wheel passes over it, to scroll what it stands in."""

    def __init__(self, name: str, title: str, choose: Callable[[int], object]) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setToolTip(title)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.activated.connect(choose)
        self._titles: Sequence[str] = ()

    def show_choice(self, titles: Sequence[str], index: int) -> None:
        if titles != self._titles:
            self._titles = titles
            self.clear()
            self.addItems(titles)
        self.setCurrentIndex(index)
        if self.property("role") == "heading":  # its arrow stays beside it
            self.ensurePolished()
            metrics = self.fontMetrics()
            self.setMaximumWidth(metrics.horizontalAdvance(self.currentText()) + 2 * metrics.height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 40, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def menu_button(title: str, name: str, fill: Callable[[QMenu], object], tip: str = "") -> QToolButton:
    """Its menu is filled anew each time that it opens."""
    result = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    result.setObjectName(name)
    result.setText(f"{title} ▾")
    result.setToolTip(tip)
    menu = QMenu(result)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    result.setMenu(menu)
    return result


def add_choice(menu: QMenu, title: str, run: Callable[[], object], checked: bool | None = None) -> QAction:
    """The title is plain text."""
    action = menu.addAction(title.replace("&", "&&"), run)
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    return action


def wrapping(text: str, name: str = "") -> QLabel:
    result = label(text, "caption")
    result.setObjectName(name)
    result.setWordWrap(True)
    return result


class WrappingButton(QPushButton):
    """A button whose title takes as many lines as it needs."""

    def __init__(self, title: str, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self._theme = theme
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        room = QRect(0, 0, width - self._theme.px(10), 0)
        bounds = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, self.accessibleName())
        return bounds.height() + self._theme.px(10)

    def sizeHint(self) -> QSize:
        return QSize(self._theme.px(200), self.heightForWidth(1 << 16))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(QColor(self._theme.accent if self.isEnabled() else self._theme.disabled))
            room = self.rect().adjusted(self._theme.px(5), 0, -self._theme.px(5), 0)
            painter.drawText(
                room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.accessibleName()
            )


class Switch(QCheckBox):
    """Drawn here, since the platform's box does not grow with the theme."""

    def __init__(
        self, theme: Theme, title: str, name: str, run: Callable[[bool], object], tip: str = ""
    ) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.setToolTip(tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._theme = theme
        self.clicked.connect(lambda: run(self.isChecked()))

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance(self.text()) + self._theme.px(21), self._theme.px(22)
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        accent = QColor(theme.accent if self.isEnabled() else theme.disabled)
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.text if self.isEnabled() else theme.disabled))
            painter.drawText(
                self.rect().adjusted(theme.px(20), 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text()
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, self.height() // 2)
            painter.scale(theme.scale, theme.scale)
            outline = theme.text if self.hasFocus() else accent if self.isChecked() else theme.disabled
            painter.setPen(QPen(QColor(outline), 2 if self.hasFocus() else 1))
            painter.setBrush(accent if self.isChecked() else QColor(theme.card))
            painter.drawRoundedRect(QRectF(1.5, -6.5, 13, 13), 3, 3)
            if self.isChecked():
                painter.setPen(QPen(QColor(theme.card), 1.8, c=Qt.PenCapStyle.RoundCap))
                painter.drawPolyline([QPointF(4.5, 0), QPointF(7, 2.7), QPointF(11.5, -2.8)])


def button(title: str, name: str, run: Callable[[], object], tip: str = "") -> QToolButton:
    result = QToolButton()
    result.setText(title)
    result.setObjectName(name)
    result.setToolTip(tip)
    if not any(map(str.isalpha, title)):  # a sign is no name
        result.setAccessibleName(tip)
    result.clicked.connect(lambda: run())
    return result


def label(text: str, role: str = "") -> QLabel:
    """role: heading, caption, symbol, first or second; see the style sheet."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    result.setProperty("role", role)
    return result


def row(spacing: int, *items: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.LeftToRight, spacing, items, margin)


def column(spacing: int, *items: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.TopToBottom, spacing, items, margin)


def hide_quietly(widget: QWidget) -> None:
    """Without passing the focus on, or a stray key would press whichever button comes next."""
    if (focus := QApplication.focusWidget()) and widget.isAncestorOf(focus):
        focus.clearFocus()
    widget.hide()


def hold_height(widget: QWidget, held: bool) -> None:
    """During a drag, so that nothing moves under the pointer."""
    if not held:
        widget.setMinimumHeight(0)
        widget.setMaximumHeight(1 << 20)
    elif widget.height() != widget.maximumHeight():
        widget.setFixedHeight(widget.height())


def holding(layout: QLayout) -> QWidget:
    result = QWidget()
    result.setLayout(layout)
    return result


def _line(
    direction: QBoxLayout.Direction, spacing: int, items: tuple[QWidget | QLayout | None, ...], margin: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


class Card(QFrame):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)
