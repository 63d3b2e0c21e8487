"""A mistake is a lesson: its cause, and ways out."""

from collections.abc import Callable
from dataclasses import dataclass

from gaussviz.model.document import Document, Edit
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _

Setter = Callable[[Document, float], Document]


@dataclass(frozen=True)
class Offer:
    title: str
    edit: Edit


@dataclass(frozen=True)
class Problem:
    text: str
    offers: tuple[Offer, ...] = ()


class InvalidEdit(ValueError):
    """The edit was not made."""

    def __init__(self, text: str, *offers: Offer) -> None:
        super().__init__(text)
        self.problem = Problem(text, offers)


def offer_value(value: float, setter: Setter) -> Offer:
    return Offer(_("Use {value}").format(value=number(value)), lambda document: setter(document, value))
