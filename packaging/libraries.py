"""Decides which Qt plugins, shared libraries and data files go into the app."""

import re
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

from gaussviz.text.i18n import LANGUAGES

Entry = tuple[str, str, str]  # PyInstaller's: the place in the app, the source, and the kind

# Each pattern must match a plugin, or the build stops: Qt goes on in silence without most of them.
_PLUGINS = ["iconengines/*qsvgicon.*", "imageformats/*qsvg.*", "platforms/*qoffscreen.*"] + {
    "win32": ["platforms/qwindows.*"],
    "darwin": ["platforms/libqcocoa.*"],
    "linux": [
        "platforminputcontexts/libcompose*",
        "platforminputcontexts/libibus*",
        "platforms/libqwayland*",
        "platforms/libqxcb.*",
        "platformthemes/libqxdgdesktopportal.*",
        "wayland-decoration-client/*",
        "wayland-shell-integration/libxdg-shell.*",
    ],
}[sys.platform]
_TRANSLATIONS = [f"qtbase_{language}.qm" for language in LANGUAGES if language != "en"]
_UNUSED = re.compile(r"Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard)|opengl32sw|\.pyi$|gaussviz/.*\.po$")

# Every Linux desktop has these, and they must match its drivers, its font settings and its services.
FROM_THE_DESKTOP = re.compile(
    r"(ld-linux.*|lib(c|dl|m|pthread|rt|util|gcc_s|stdc\+\+|z|EGL|GL|X11|X11-xcb|xcb|wayland-\w+"
    r"|dbus-1|fontconfig|freetype|glib-2\.0|gthread-2\.0))\.so\b"
)


def trimmed(binaries: list[Entry], datas: list[Entry], work: Path) -> tuple[list[Entry], list[Entry]]:
    binaries, datas = list(filter(_wanted, binaries)), list(filter(_wanted, datas))
    places = [Path(place).as_posix() for place, _source, _kind in binaries + datas]
    for pattern in _PLUGINS + _TRANSLATIONS:
        if not any(fnmatch(place, f"PySide6/*/{pattern}") for place in places):
            raise SystemExit(f"PyInstaller did not find Qt's {pattern}.")
    if sys.platform == "linux":
        # A USB stick holds no links, and each library finds its neighbours without them.
        binaries, datas = ([entry for entry in part if entry[2] != "SYMLINK"] for part in (binaries, datas))
        binaries = [_stripped(_pythons_own(entry), work) for entry in _reachable(binaries)]
    return binaries, datas


def _wanted(entry: Entry) -> bool:
    place = Path(entry[0]).as_posix()
    if place.startswith("PySide6/") and "/plugins/" in place:
        return any(fnmatch(place, f"*/plugins/{pattern}") for pattern in _PLUGINS)
    if place.startswith("PySide6/") and place.endswith(".qm"):
        return Path(place).name in _TRANSLATIONS
    return not _UNUSED.search(place)


def _reachable(binaries: list[Entry]) -> list[Entry]:
    """Python, its extensions, Qt's plugins, and whatever they need that a desktop may lack."""
    waiting = [
        entry
        for entry in binaries
        if entry[2] == "EXTENSION" or "/plugins/" in entry[0] or entry[0].startswith("libpython")
    ]
    kept = set(waiting)
    while waiting:
        place, source, _kind = waiting.pop()
        headers = subprocess.run(["objdump", "-p", source], check=True, capture_output=True, text=True).stdout
        for name in re.findall(r"^\s*NEEDED\s+(\S+)", headers, re.MULTILINE):
            if FROM_THE_DESKTOP.match(name):
                continue
            found = {entry for entry in binaries if Path(entry[0]).name == name}
            if not found:
                raise SystemExit(f"{place} needs {name}, which is not installed here.")
            waiting += found - kept
            kept |= found
    return sorted(kept)


def _pythons_own(entry: Entry) -> Entry:
    """A conda Python needs its own libexpat, and PyInstaller may have met the system's older one."""
    place, _source, kind = entry
    own = Path(sys.base_prefix, "lib", place)
    return (place, str(own), kind) if own.is_file() else entry


def _stripped(entry: Entry, work: Path) -> Entry:
    """Only Python's own files, which may hold debug data. Stripping damages some wheels' libraries."""
    place, source, kind = entry
    if not place.startswith("libpython") and Path(source).parent.name != "lib-dynload":
        return entry
    copy = work / "stripped" / place
    copy.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "-o", copy, source], check=True)
    return place, str(copy), kind
