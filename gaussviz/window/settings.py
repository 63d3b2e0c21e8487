"""What is remembered between starts. Anything unreadable counts as not set, and nothing here can fail."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QFileInfo, QSettings, QStandardPaths

_RECENT_FILES = 8


def recent_files() -> list[Path]:
    names = _settings().value("recent")
    names = [names] if isinstance(names, str) else names if isinstance(names, list) else []
    return [Path(name) for name in names if isinstance(name, str) and name][:_RECENT_FILES]


def remember_file(path: Path) -> None:
    paths = [path, *(other for other in recent_files() if other != path)]
    _settings().setValue("recent", [str(each) for each in paths[:_RECENT_FILES]])


def forget_files() -> None:
    _settings().remove("recent")


def folder() -> Path:
    """For dialogs: where the last scene was, or else the user's documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    places = [*(path.parent for path in recent_files()[:1]), Path(documents)]
    return next((place for place in places if QFileInfo(str(place)).isDir()), Path.home())


def geometry() -> QByteArray:
    value = _settings().value("geometry")
    return value if isinstance(value, QByteArray) else QByteArray()


def remember_geometry(value: QByteArray) -> None:
    _settings().setValue("geometry", value)


def choice(name: str) -> str:
    """Empty if none was made."""
    value = _settings().value(name)
    return value if isinstance(value, str) else ""


def remember_choice(name: str, value: str) -> None:
    _settings().setValue(name, value)


def _settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "GaussViz", "settings")
