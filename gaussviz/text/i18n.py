"""The current language. Translate when showing text, never at import."""

import gettext

from gaussviz.resources import resource

LANGUAGES = ("en", "zh_CN")
_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    global _catalogue
    _catalogue = gettext.translation("gaussviz", resource("translations"), [language], fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue; whoever shows it passes it through `_`."""
    return message
