"""The limit and the refusals that all spellings of a matrix share."""

from collections.abc import Sequence, Sized

from gaussviz.text.i18n import _
from gaussviz.text.parsing import UnreadableText, shortened

MAX_DIM = 12


def check_rows(rows: Sequence[Sized]) -> None:
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            message = _("The rows differ in length: row 1 has {first} and row {row} has {count}.")
            raise UnreadableText(message.format(first=len(rows[0]), row=index + 1, count=len(row)))


def too_large() -> UnreadableText:
    return UnreadableText(_("This is too large: the limit is {limit} variables.").format(limit=MAX_DIM))


def not_understood(text: str) -> UnreadableText:
    message = _("“{text}” cannot be read. Nothing is run as code, so write the numbers out.")
    return UnreadableText(message.format(text=shortened(text)))


def unclear_commas(text: str) -> UnreadableText:
    message = _(
        "The commas in “{text}” could separate numbers or be part of them. "
        "Use decimal points, and one kind of separator."
    )
    return UnreadableText(message.format(text=shortened(text)))


def two_meanings(text: str) -> UnreadableText:
    message = _("“{text}” means different things in different languages. Write the numbers out.")
    return UnreadableText(message.format(text=shortened(text)))
