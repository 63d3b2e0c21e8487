"""Every colour and size, with one scale factor."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF

from gaussviz.model.marks import Ink, Stroke
from gaussviz.resources import resource
from gaussviz.text.i18n import current_language, holding_text

SMALL, BODY, LARGE, HUGE = 12, 13, 15, 20
_STROKES: dict[Stroke, float] = {"hair": 0.8, "thin": 1.0, "normal": 1.5, "bold": 2.8, "dashed": 1.3}


@dataclass(frozen=True)
class Theme:
    scale: float = 1.0
    dark: bool = False
    presenting: bool = False
    window: str = "#f3f5f9"
    card: str = "#ffffff"
    border: str = "#d5dae3"
    grid: str = "#e9edf3"
    hover: str = "#e7effb"
    selection: str = "#cfe0f8"
    disabled: str = "#8b94a3"
    accent: str = "#1f5fc0"
    text: str = "#111827"
    muted: str = "#525d6e"
    error: str = "#b42318"
    error_fill: str = "#fef3f2"
    error_border: str = "#f3b9b3"
    good: str = "#0a7451"
    gaussians: tuple[str, ...] = (
        "#1f5fc0",
        "#4f6f14",
        "#7a3db8",
        "#007582",
        "#4a5568",
        "#2f2d9a",
        "#756a00",
        "#7d3b4a",
    )
    first: str = "#b3206b"
    second: str = "#0a7451"
    third: str = "#6b3fc4"
    positive: str = "#79b2ee"  # the ends of a heat map, which carry text
    negative: str = "#f08f9b"
    cut: str = "#b45400"
    cut_fill: str = "#ffbf66"
    floor: str = "#edf2fa"

    def px(self, size: float) -> int:
        return max(1, round(size * self.scale))

    def width(self, stroke: Stroke) -> float:
        return _STROKES[stroke] * self.scale * self.weight

    @property
    def weight(self) -> float:
        """Of lines, beyond the scale."""
        return 1.1 if self.presenting else 1.0

    @property
    def smallest(self) -> int:
        """Text that would have to be smaller is left out."""
        return SMALL if self.presenting else 9

    def stronger(self, colour: QColor) -> QColor:
        return colour.lighter(115) if self.dark else colour.darker(125)

    def font(self, size: int = BODY, strong: bool = False) -> QFont:
        return _font(self.px(size), strong)

    def fitting_font(self, text: str, room: float, size: int) -> QFont:
        """Smaller if need be, since a number that is clipped reads as another number."""
        width = text_width(text, self.px(size))
        return self.font(size) if width <= room else _font(max(6, int(self.px(size) * room / width)), False)

    def ink(self, ink: Ink, gaussian: int = 0) -> QColor:
        ink = gaussian if ink == "gaussian" else ink
        return _colour(self.gaussians[ink] if isinstance(ink, int) else getattr(self, ink))


_DARK: dict[str, Any] = {
    "window": "#0f131a",
    "card": "#181e28",
    "border": "#3a4454",
    "grid": "#273040",
    "hover": "#22304a",
    "selection": "#2c4470",
    "disabled": "#788396",
    "accent": "#7fb2ff",
    "text": "#f1f4f9",
    "muted": "#b0bacb",
    "error": "#ff9a8f",
    "error_fill": "#35201f",
    "error_border": "#7d3b36",
    "good": "#56d6a4",
    "gaussians": ("#7fb2ff", "#aed160", "#c9a0ff", "#55d0dc", "#b4bfd0", "#a3a4ff", "#dccc55", "#e5a5b3"),
    "first": "#ff8cc2",
    "second": "#56d6a4",
    "third": "#dba6ff",
    "positive": "#2f6bc9",
    "negative": "#bb4059",
    "cut": "#ffab57",
    "cut_fill": "#e8943a",
    "floor": "#1f2938",
}
# A projector washes out the pale greys first.
_PRESENTED: dict[bool, dict[str, Any]] = {
    False: {
        "text": "#000000",
        "muted": "#27303d",
        "border": "#aab3c2",
        "grid": "#d6dce6",
        "floor": "#e4ebf6",
    },
    True: {"text": "#ffffff", "muted": "#dde3ec", "border": "#5d6a80", "grid": "#38445a", "floor": "#263347"},
}


def theme_for(dark: bool, presenting: bool = False, scale: float = 1.0) -> Theme:
    return Theme(
        scale, dark, presenting, **(_DARK if dark else {}) | (_PRESENTED[dark] if presenting else {})
    )


def faded(colour: QColor | str, opacity: float) -> QColor:
    return _colour(colour if isinstance(colour, str) else colour.rgb(), opacity)


@lru_cache(maxsize=512)
def _colour(name: str | int, opacity: float = 1.0) -> QColor:
    """Shared, since a frame asks for a hundred: do not change one."""
    result = QColor(name)
    result.setAlphaF(opacity)
    return result


@holding_text
@lru_cache(maxsize=512)
def text_width(text: str, pixels: int) -> float:
    return QFontMetricsF(_font(pixels, False)).horizontalAdvance(text)


@holding_text
@cache
def _font(pixels: int, strong: bool) -> QFont:
    font = QFont([_family(), *(chinese_families()[:1] if current_language() == "zh_CN" else ())])
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setFeature(QFont.Tag("calt"), 0)  # Inter would turn the x of 2x3 into a times sign
    font.setFeature(QFont.Tag("cv08"), 1)  # the identity I, with serifs, is no l
    return font


@cache
def _family() -> str:
    for file in ("Inter-Regular.otf", "Inter-SemiBold.otf"):
        QFontDatabase.addApplicationFontFromData(resource("fonts", file).read_bytes())
    return "Inter"


@cache
def chinese_families() -> list[str]:
    """The best first: left to itself, the system may take a serif, or Japanese forms of the characters."""
    wanted = (
        "Microsoft YaHei",
        "PingFang SC",
        "Noto Sans CJK SC",
        "Noto Sans SC",
        "Source Han Sans SC",
        "WenQuanYi",
    )
    found = QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
    return sorted(found, key=lambda name: ([not name.startswith(each) for each in wanted], len(name)))
