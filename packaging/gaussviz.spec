"""The PyInstaller spec for Linux, Windows and macOS. Run it through build.py, or `make app`."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files

HERE = Path(CONF["specpath"])
WORK = Path(CONF["workpath"])
sys.path.insert(0, str(HERE))

import icons  # noqa: E402
import identity  # noqa: E402
import libraries  # noqa: E402
import licences  # noqa: E402
import modules  # noqa: E402
from places import CONSOLE_NAME, NAME, ROOT  # noqa: E402

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "gaussviz/_resources"),
        *collect_data_files("ziamath.fonts"),
        *collect_data_files("ziafont.fonts"),
        *collect_data_files("latex2mathml"),
    ],
    hiddenimports=[*modules.own(), "ziamath.fonts", "ziafont.fonts"],
    excludes=modules.excluded(),
    runtime_hooks=[str(HERE / "linux" / "runtime_hook.py")] if sys.platform == "linux" else [],
)
binaries, datas = libraries.trimmed(analysis.binaries, analysis.datas, WORK)
licences.collect([*analysis.pure, *binaries, *datas], WORK / "licences")
icons.draw(WORK / "icons")

code = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        code,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # Windows could not print Σ into a pipe otherwise
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=str(WORK / "icons" / "gaussviz.ico") if sys.platform == "win32" else None,
        version=identity.windows_version(name) if sys.platform == "win32" else None,
    )


programs = [program(NAME, console=False)]
if sys.platform == "win32":
    programs.append(program(CONSOLE_NAME, console=True))
folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(WORK / "icons" / "gaussviz.icns"),
        bundle_identifier=identity.BUNDLE_ID,
        info_plist=identity.macos_info(),
    )
