"""What can be exported, and at what sizes. No Qt here, so that bad arguments are refused quickly."""

import re
from dataclasses import dataclass

from gaussviz.text.i18n import N_, _

SUBJECTS = {
    "plane": N_("Contours"),
    "surface": N_("Surface"),
    "ellipsoid": N_("Ellipsoid"),
    "pairs": N_("Pairs"),
    "matrices": N_("Matrices"),
    "both": N_("Both views"),
    "topic": N_("The topic's plot"),
}
FORMATS = {"png": "PNG", "svg": "SVG", "pdf": "PDF", "gif": N_("GIF of the animation")}

_SIDES = range(200, 8193)
_MOST_GIF_PIXELS = 1280 * 800


@dataclass(frozen=True)
class Request:
    subject: str  # one of SUBJECTS, "window" or "handout"
    format: str
    size: tuple[int, int]
    transparent: bool = False
    dark: bool = False
    presenting: bool = False  # of the window

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise ValueError(_("The file's name must end in .png, .svg, .pdf or .gif."))
        if self.format == "gif" and self.size[0] * self.size[1] > _MOST_GIF_PIXELS:
            raise ValueError(_("A GIF can have at most as many pixels as 1280x800."))
        if self.format == "gif" and self.transparent:
            raise ValueError(_("A GIF cannot be transparent: it has no soft edges."))
        if self.subject == "handout" and (self.format != "pdf" or self.transparent or self.dark):
            raise ValueError(_("A handout is a PDF, on white."))
        if self.subject == "window" and (self.transparent or self.format == "gif"):
            raise ValueError(_("The whole window cannot be transparent or a GIF. Choose a view with --view."))


def read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×*]\s*(\d{1,5})\s*", text)
    if not found or not all(int(side) in _SIDES for side in found.groups()):
        raise ValueError(_("Give the size like 1280x720, with each side from 200 to 8192."))
    return int(found[1]), int(found[2])
