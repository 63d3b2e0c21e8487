"""Gathers the licence of everything that went into the app. A missing one stops the build."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from places import BUILD, ROOT

_KEPT_HERE = ROOT / "packaging" / "licences"  # the texts that their packages do not ship
_QT = {"pyside6_essentials", "shiboken6"}
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def collect(entries: list[tuple[str, str, str]], folder: Path) -> None:
    """entries: PyInstaller's, each a place in the app, a source and a kind."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_KEPT_HERE, folder)
    shutil.copy(ROOT / "resources" / "fonts" / "OFL.txt", folder / "fonts" / "Inter.txt")
    sources = {Path(source) for _place, source, kind in entries if source and kind != "SYMLINK"}
    rows = [_python(folder)]
    for package in metadata.distributions():
        files = {Path(package.locate_file(file)) for file in package.files or []}
        # PyInstaller's launcher and its start-up hooks are in the app too.
        if package.name != "gaussviz" and (files & sources or package.name.startswith("pyinstaller")):
            rows.append(_package(package, folder))
        sources -= files
    if sys.platform == "linux":
        libraries = {path for path in sources if ".so" in path.suffixes and not path.is_relative_to(BUILD)}
        rows += {_system_library(path, folder) for path in libraries}
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        for name, version, place in sorted(rows, key=lambda row: row[0].lower()):
            index.write(f"{name:28}{version:24}{place}\n")


def _python(folder: Path) -> tuple[str, str, str]:
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [home / "LICENSE.txt" for home in homes if (home / "LICENSE.txt").exists()]
    if not texts:
        raise SystemExit("This Python comes without its LICENSE.txt.")
    _copy(texts[0], folder / "python" / "LICENSE.txt")
    return "Python", platform.python_version(), "python/"


def _package(package: metadata.Distribution, folder: Path) -> tuple[str, str, str]:
    name = "qt" if package.name.lower() in _QT else package.name.lower()
    for file in package.files:
        inside = Path(*file.parts[1:])
        if file.parts[0].endswith(".dist-info") and _LICENCE.search(str(inside)):
            _copy(package.locate_file(file), folder / name / inside.as_posix().removeprefix("licenses/"))
    if not (folder / name).exists():
        raise SystemExit(f"{package.name} ships no licence. Put its text in packaging/licences/{name}/.")
    return package.name, package.version, f"{name}/"


def _system_library(path: Path, folder: Path) -> tuple[str, str, str]:
    if not shutil.which("dpkg-query"):
        raise SystemExit("Build on Debian or Ubuntu: the licences of system libraries come from dpkg.")
    real, version = str(path.resolve()), ""
    owners = _dpkg("--search", real, real.removeprefix("/usr"))  # dpkg may know /usr/lib as /lib
    if not owners and path.resolve().is_relative_to(Path(sys.base_prefix).resolve()):
        # This Python brings its own build, without a licence. Debian's notice is for the same library.
        owners, version = _dpkg("--search", f"*/{path.name}"), "Python's own build"
    if not owners:
        raise SystemExit(f"No package owns {path}, so its licence is unknown.")
    name = owners.split(":")[0]
    notice = Path("/usr/share/doc", name, "copyright")
    _copy(notice, folder / "system" / f"{name}.txt")
    for cited in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(errors="replace")):
        _copy(Path(cited), folder / "system" / "common-licenses" / Path(cited).name)
    return (
        name,
        version or _dpkg("--show", "--showformat=${Version}\n", name).split()[0],
        f"system/{name}.txt",
    )


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
