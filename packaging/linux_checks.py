"""The parts of the smoke test that only Linux has."""

import re
import shlex
import subprocess
from pathlib import Path

from places import window_program
from sandbox import Sandbox, require

# What docs/building.md asks of a desktop. The build machine has more, and would hide a lost library.
_DESKTOP_HAS = """ld-linux-x86-64 ld-linux-aarch64 libc libdl libm libpthread librt libutil libgcc_s libstdc++
    libz libEGL libGL libX11 libX11-xcb libxcb libwayland-client libwayland-cursor libdbus-1 libfontconfig
    libfreetype libglib-2.0 libgthread-2.0"""


def carries_its_libraries(folder: Path) -> None:
    files = list(folder.rglob("*"))
    links = [str(path) for path in files if path.is_symlink()]
    require(not links, f"a USB stick cannot hold these links: {links}")
    carried = {path.name for path in files}
    binaries = [window_program(folder), *(path for path in files if ".so" in path.suffixes)]
    headers = subprocess.run(["objdump", "-p", *binaries], check=True, capture_output=True, text=True).stdout
    needed = set(re.findall(r"^\s*NEEDED\s+(\S+)", headers, re.MULTILINE))
    require("libxcb-cursor.so.0" in needed, "Qt's X11 plugin is missing")
    lost = sorted(name for name in needed - carried if name.split(".so")[0] not in _DESKTOP_HAS.split())
    require(not lost, f"a bare desktop lacks {lost}, and the app does too")
    glibc = max(map(int, re.findall(r"\bGLIBC_2\.(\d+)", headers)))
    print(f"It carries every library that a bare desktop lacks, and needs glibc 2.{glibc}.")


def joins_the_menu(place: Path, folder: Path) -> None:
    sandbox = Sandbox(place, ["/usr/bin/env", "PATH=/usr/bin:/bin", folder / "add-to-menu.sh"], True)
    sandbox.run("")
    data = sandbox.home / "XDG_DATA_HOME"
    entry = data / "applications" / "gaussviz.desktop"
    require(subprocess.run(["desktop-file-validate", entry]).returncode == 0, "the desktop entry is invalid")
    command = shlex.split(re.search(r"^Exec=(.*)", entry.read_text(encoding="utf-8"), re.MULTILINE)[1])
    require(command == [str(window_program(folder)), "--open", "%f"], f"the desktop entry runs {command}")
    known = (data / "mime" / "globs2").read_text()
    require("application/x-gaussviz:*.gaussviz" in known, "the file type is not registered")
    sandbox.run("--remove")
    left = [str(path) for path in data.rglob("*gaussviz*")]
    require(not left, f"--remove leaves {left}")
    print("It joins the menu and leaves it.")
