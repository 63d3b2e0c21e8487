"""What the app's parts are called, and where a build puts them."""

import platform
import sys
from pathlib import Path

from gaussviz.version import __version__

NAME = "GaussViz"
CONSOLE_NAME = "gaussviz-cli"  # Windows cannot tell gaussviz.exe from GaussViz.exe
ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"

_SYSTEM, _SUFFIX = {"win32": ("windows", "zip"), "darwin": ("macos", "zip")}.get(
    sys.platform, ("linux", "tar.xz")
)
ARCHIVE = DIST / f"{NAME}-{__version__}-{_SYSTEM}-{platform.machine().lower()}.{_SUFFIX}"


def window_program(folder: Path) -> Path:
    inside = {"win32": f"{NAME}.exe", "darwin": f"{NAME}.app/Contents/MacOS/{NAME}"}
    return folder / inside.get(sys.platform, NAME)


def console_program(folder: Path) -> Path:
    return folder / f"{CONSOLE_NAME}.exe" if sys.platform == "win32" else window_program(folder)
