"""`make app`: builds dist/GaussViz/ and its archive, for the system that this runs on."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from places import ARCHIVE, BUILD, DIST, NAME, ROOT

HERE = Path(__file__).resolve().parent
FOLDER = DIST / NAME
WORK = BUILD / "gaussviz"  # PyInstaller names it after the spec
LINUX_LIMIT = 100_000_000  # bytes


def freeze() -> None:
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    if subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "gaussviz.spec"]).returncode:
        raise SystemExit("PyInstaller failed.")


def furnish() -> None:
    """Adds what a person should see beside the program."""
    if sys.platform == "darwin":  # the .app holds a copy of the whole folder
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        (DIST / f"{NAME}.app").rename(FOLDER / f"{NAME}.app")
    shutil.copy(ROOT / "LICENSE", FOLDER / "LICENSE.txt")
    shutil.copytree(WORK / "licences", FOLDER / "licences")
    if sys.platform == "linux":
        (FOLDER / "desktop").mkdir()
        for name in ("gaussviz.desktop", "gaussviz.xml"):
            shutil.copy(HERE / "linux" / name, FOLDER / "desktop")
        shutil.copy(WORK / "icons" / "gaussviz.png", FOLDER / "desktop")
        shutil.copy(ROOT / "resources" / "icons" / "gaussviz.svg", FOLDER / "desktop")
        shutil.copy(HERE / "linux" / "add-to-menu.sh", FOLDER)


def pack() -> None:
    ARCHIVE.unlink(missing_ok=True)
    if sys.platform == "win32":
        shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", DIST, NAME)
    elif sys.platform == "darwin":  # ditto keeps the links that the signature covers
        subprocess.run(["ditto", "-c", "-k", "--keepParent", FOLDER, ARCHIVE], check=True)
    else:
        machine_code = ["--x86"] if platform.machine() == "x86_64" else []
        command = ["xz", f"--threads={os.cpu_count()}", *machine_code, "--lzma2=preset=3"]
        with (
            ARCHIVE.open("wb") as file,
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=file) as xz,
            tarfile.open(fileobj=xz.stdin, mode="w|") as tar,
        ):
            tar.add(FOLDER, NAME, filter=_for_anyone)
        if xz.returncode:
            raise SystemExit("xz failed.")


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """The builder's name and umask stay out of the archive."""
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


if __name__ == "__main__":
    freeze()
    furnish()
    pack()
    unpacked = sum(path.lstat().st_size for path in FOLDER.rglob("*") if path.is_file())
    packed = ARCHIVE.stat().st_size
    print(f"{ARCHIVE.relative_to(ROOT)}: {packed / 1e6:.1f} MB, and {unpacked / 1e6:.0f} MB unpacked")
    if sys.platform == "linux" and packed >= LINUX_LIMIT:
        raise SystemExit(f"The archive must stay under {LINUX_LIMIT / 1e6:.0f} MB.")
