"""Every colour and size, with one scale factor."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF

from gaussviz.model.marks import Ink, Stroke
from gaussviz.resources import resource

SMALL, BODY, LARGE, HUGE = 12, 13, 15, 20
_STROKES: dict[Stroke, float] = {"hair": 0.8, "thin": 1.0, "normal": 1.5, "bold": 2.8, "dashed": 1.3}


@dataclass(frozen=True)
class Theme:
    scale: float = 1.0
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
        return _STROKES[stroke] * self.scale

    def font(self, size: int = BODY, strong: bool = False) -> QFont:
        return _font(self.px(size), strong)

    def fitting_font(self, text: str, room: float, size: int) -> QFont:
        """Smaller if need be, since a number that is clipped reads as another number."""
        width = QFontMetricsF(self.font(size)).horizontalAdvance(text)
        return self.font(size) if width <= room else _font(max(6, int(self.px(size) * room / width)), False)

    def ink(self, ink: Ink, gaussian: int = 0) -> QColor:
        ink = gaussian if ink == "gaussian" else ink
        return QColor(self.gaussians[ink] if isinstance(ink, int) else getattr(self, ink))


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def _font(pixels: int, strong: bool) -> QFont:
    font = QFont(_family())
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
