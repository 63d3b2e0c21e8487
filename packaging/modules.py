"""Decides which Python modules go into the app."""

import pkgutil
import subprocess
import sys
import tomllib
from importlib import metadata

import PIL
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import imports
from places import ROOT

# Libraries mention these, so PyInstaller would take them, but GaussViz never reaches them.
_UNUSED = """
    _decimal _hashlib _ssl curses lib2to3 pydoc_data readline sqlite3 ssl tkinter xmlrpc
    numpy.distutils
    PIL.ImageCms PIL.ImageFont PIL.ImageQt PIL.ImageShow PIL.ImageTk
    pyqtgraph.examples pyqtgraph.opengl
    PySide6.QtNetwork PySide6.QtPrintSupport PySide6.QtTest PySide6.QtUiTools
    scipy.cluster scipy.datasets scipy.fftpack scipy.interpolate scipy.io scipy.ndimage scipy.odr
    scipy.signal scipy.stats
"""
_IMAGE_PLUGINS = {"GifImagePlugin"}  # Qt reads and writes the other formats


def own() -> list[str]:
    """All of ours, so that one which is loaded by name is not lost."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in imports.SOURCES if path.stem != "__main__")
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def excluded() -> list[str]:
    """Stops the build if GaussViz needs one of them, however lazily."""
    plugins = {module.name for module in pkgutil.iter_modules(PIL.__path__) if "ImagePlugin" in module.name}
    names = {*_UNUSED.split(), *_undeclared(), *(f"PIL.{name}" for name in plugins - _IMAGE_PLUGINS)}
    for found in imports.everything():
        if any(f"{found.name}.".startswith(f"{name}.") for name in names):
            raise SystemExit(
                f"{found.place} imports {found.name}, which the app leaves out. Declare its package in "
                "pyproject.toml, or take it off the list in packaging/modules.py."
            )
    _import_without(names, {found.module for found in imports.everything()})
    return sorted(names)


def _import_without(absent: set[str], wanted: set[str]) -> None:
    """A library that GaussViz imports may itself need one of the absent modules."""
    wanted = {name for name in wanted if name.split(".")[0] not in sys.stdlib_module_names}
    script = f"import sys; sys.modules |= dict.fromkeys({absent}); list(map(__import__, {sorted(wanted)}))"
    if subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode:
        raise SystemExit("The import above needs a module that packaging/modules.py leaves out.")


def _undeclared() -> set[str]:
    """What is installed but is no dependency: the app is the same with and without the test tools."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared, waiting = {"gaussviz"}, list(project["dependencies"])
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in declared and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            declared.add(name)
            waiting += metadata.requires(name) or []
    return {
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier()
        and module not in sys.stdlib_module_names
        and declared.isdisjoint(map(canonicalize_name, owners))
    }
