"""The language, the look and the projector: this computer's, and the same for every window."""

from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from gaussviz.text.i18n import LANGUAGES, _, set_language
from gaussviz.widgets.theme import chinese_families, theme_for
from gaussviz.window import settings
from gaussviz.window.style import palette

TEXT_SIZES = "100", "115", "130", "150"  # per cent
_ALLOWED = {"language": LANGUAGES, "theme": ("light", "dark"), "text": TEXT_SIZES, "animation": ("on", "off")}


class Preferences(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._choices: dict[str, str] = {}
        self._translator = QTranslator(self)  # of Qt's own dialogs

    def __getitem__(self, name: str) -> str:
        return self._choices.get(name, "")

    @property
    def dark(self) -> bool:
        return self["theme"] == "dark"

    @property
    def lacks_font(self) -> bool:
        """Chinese is wanted, but would be drawn as boxes."""
        return self["language"] == "zh_CN" and not chinese_families()

    def start(self, remembered: bool, **given: str | None) -> None:
        """What is given counts for this run only. A picture that is rendered owes nothing to the settings."""
        system = "zh_CN" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"
        for name, allowed in _ALLOWED.items():
            kept = settings.choice(name) if remembered else ""
            default = system if name == "language" else allowed[0]
            self._choices[name] = given.get(name) or (kept if kept in allowed else default)
        self._choices["screen"] = settings.choice("screen") if remembered else ""
        self._apply()

    def choose(self, name: str, value: str) -> None:
        self._choices[name] = value
        settings.remember_choice(name, value)
        self._apply()
        self.changed.emit()

    def _apply(self) -> None:
        language = "en" if self.lacks_font else self["language"]
        set_language(language)
        QApplication.removeTranslator(self._translator)
        if self._translator.load(
            f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            QApplication.installTranslator(self._translator)
        QApplication.styleHints().setColorScheme(Qt.ColorScheme.Dark if self.dark else Qt.ColorScheme.Light)
        QApplication.setPalette(palette(theme_for(self.dark)))
        QApplication.setFont(theme_for(self.dark).font())


@cache
def preferences() -> Preferences:
    return Preferences()


def no_font_text() -> str:
    return _(
        "This computer has no Chinese font, so GaussViz stays in English. "
        "Install one, such as Noto Sans CJK SC, and start GaussViz again."
    )
