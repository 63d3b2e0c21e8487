"""Finds bundled files. Only this module knows how a checkout and a wheel differ."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_CHECKOUT = _PACKAGE.parent
_ROOT = _CHECKOUT / "resources" if (_CHECKOUT / "pyproject.toml").exists() else _PACKAGE / "_resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
