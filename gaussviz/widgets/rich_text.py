"""Plain text with _{subscripts} and ^{superscripts}, as Qt's rich text. Nothing else in it is markup."""

import html
import re

from gaussviz.widgets.theme import Theme

_SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")


def with_scripts(text: str, theme: Theme, size: int) -> str:
    pixels = max(theme.px(size), (3 * theme.px(theme.smallest) + 1) // 2)  # Qt draws them at two thirds

    def script(found: re.Match[str]) -> str:
        tag = "sub" if found[1] == "_" else "sup"
        joined = re.sub("[|/]", "\\g<0>\u2060", found[2])  # a line could break after these
        return f'<{tag} style="font-size: {pixels}px">{joined}</{tag}>'

    unbroken = re.sub(" ([=+−≥≤]) ", "\u00a0\\1\u00a0", text)
    return _SCRIPT.sub(script, html.escape(unbroken))


def styled(text: str, theme: Theme, colour: str, size: int, strong: bool = False) -> str:
    style = f"color: {colour}; font-size: {theme.px(size)}px; font-weight: {600 if strong else 400}"
    return f'<span style="{style}">{with_scripts(text, theme, size)}</span>'


def plain_tip(text: str) -> str:
    """A tooltip has no plain format: Qt takes what looks like HTML for HTML."""
    return f"<nobr>{html.escape(text)}</nobr>" if "<" in text or "&" in text else text
