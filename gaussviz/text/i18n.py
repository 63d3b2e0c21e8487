"""The current language. Translate when showing text, never at import."""

import gettext
from collections.abc import Callable
from functools import cache

from gaussviz.resources import resource

LANGUAGES = ("en", "zh_CN")
_catalogue = gettext.NullTranslations()
_on_change: list[Callable[[], None]] = []


def set_language(language: str) -> None:
    global _catalogue
    _catalogue = _catalogue_of(language)
    for clear in _on_change:
        clear()


def current_language() -> str:
    return _catalogue.info().get("language", "en")


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    return gettext.translation("gaussviz", resource("translations"), [language], fallback=True)


def in_language(language: str, message: str) -> str:
    return _catalogue_of(language).gettext(message) if message else ""


def holding_text[Cached](cached: Cached) -> Cached:
    """For an `lru_cache` whose results depend on the language."""
    _on_change.append(cached.cache_clear)  # type: ignore[attr-defined]
    return cached


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue; whoever shows it passes it through `_`."""
    return message
