"""`make check-app`: unpacks the archive as a lecturer would, and uses what comes out of it."""

import shutil
import stat
import subprocess
import sys
from pathlib import Path

import commands
import linux_checks
import screen
from places import ARCHIVE, NAME, console_program, window_program
from sandbox import IS_ROOT, Sandbox, require, scratch


def unpack(place: Path) -> Path:
    require(ARCHIVE.exists(), f"there is no {ARCHIVE}: run `make app`")
    if sys.platform == "win32":
        shutil.unpack_archive(ARCHIVE, place)
    else:
        tool = ["ditto", "-x", "-k", ARCHIVE, "."] if sys.platform == "darwin" else ["tar", "-xpf", ARCHIVE]
        subprocess.run(tool, cwd=place, check=True)
    return (place / NAME).rename(place / "高斯 分布 GaussViz (只读)")


def contents(folder: Path) -> set[tuple[Path, int, int]]:
    return {(path, path.lstat().st_size, path.lstat().st_mtime_ns) for path in (folder, *folder.rglob("*"))}


def make_read_only(place: Path, folder: Path) -> None:
    for path in (folder, *folder.rglob("*")):
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    if sys.platform != "win32":  # there a folder stays writable, and only `contents` tells
        probe = Sandbox(place, ["/bin/sh"], unprivileged=True).start(f"""-c 'echo > "$0/probe"' '{folder}'""")
        require(probe.wait() != 0, "the app's user can still write to the folder")


def open_window(place: Path, folder: Path, arguments: str, unprivileged: bool = True) -> None:
    sandbox = Sandbox(place, [window_program(folder)], unprivileged)
    with screen.window(sandbox, arguments) as (process, _seconds):
        screen.close(sandbox, process)
    print(f"  real window: {arguments or 'no arguments'}")


def check(place: Path) -> None:
    folder = unpack(place)
    program, untouched = [console_program(folder)], contents(folder)
    if sys.platform == "linux":
        linux_checks.carries_its_libraries(folder)
        linux_checks.joins_the_menu(place, folder)

    print("While its folder is writable, where a stray write would stay to be seen:")
    open_window(place, folder, "", unprivileged=False)
    commands.compare_with_source(place, program, commands.RESOURCES)

    print(f"From the read-only folder “{folder.name}”{', as the user nobody' if IS_ROOT else ''}:")
    make_read_only(place, folder)
    for arguments in [
        "--open",
        *(f"--open {each}" for each in commands.SAMPLES),
        "--lesson mixtures --present",
    ]:
        open_window(place, folder, arguments)
    everything = commands.FEATURES + commands.every_example_and_topic(place)
    commands.compare_with_source(place, program, everything, unprivileged=True)
    commands.require_every_lazy_import()
    if window_program(folder) != console_program(folder):
        commands.compare_with_source(place, [window_program(folder)], ["render -o out.png"])

    changed = {str(path.relative_to(folder)) for path, *_ in contents(folder) ^ untouched}
    require(not changed, f"the app wrote to its own folder: {sorted(changed)}")
    print(f"{ARCHIVE.name} passed.")


if __name__ == "__main__":
    with scratch() as temporary:
        check(temporary)
