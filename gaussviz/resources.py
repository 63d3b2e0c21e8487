"""Finds bundled files. Only this module knows how a checkout, a wheel and a frozen app differ."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_INSTALLED = _PACKAGE / "_resources"  # where both the wheel and the frozen app put them
_ROOT = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
