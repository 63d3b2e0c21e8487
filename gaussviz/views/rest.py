"""Says what became of the coordinates that a view does not show."""

from gaussviz.controllers import projecting
from gaussviz.model.document import Document
from gaussviz.model.lens import lens_of, short_name
from gaussviz.model.marks import Note
from gaussviz.model.points import SLAB, count_near, slab_of
from gaussviz.model.projection import shown
from gaussviz.text.formatting import number
from gaussviz.text.i18n import _

_MOST_NAMED = 3


def rest_notes(document: Document, axes: tuple[int, ...], of_points: bool = True) -> list[Note]:
    lens, out = lens_of(document), projecting.integrated_out(document, axes) if document.dim > 2 else []
    held, names = [each for each in lens.held if each.index not in axes], lens.names
    parts = []
    if held:
        values = [
            f"{short_name(names[each.index], 18)} = {number(each.value)}" for each in held[:_MOST_NAMED]
        ]
        more = [_("{count} more").format(count=len(held) - _MOST_NAMED)] * (len(held) > _MOST_NAMED)
        parts.append(_("Held: {values}").format(values=", ".join(values + more)))
    if out:
        listed = ", ".join(short_name(names[index], 18) for index in out)
        others = _("the other {count}").format(count=len(out))
        parts.append(_("Integrated out: {names}").format(names=listed if len(listed) <= 26 else others))
    notes = [Note(" · ".join(parts), "cut" if held else "muted")] if parts else []
    if held and shown(document).impossible:
        return [
            Note(
                _("The held values cannot occur together, since Σ is singular. This is the marginal."),
                "error",
            )
        ]
    if held and of_points and slab_of(document):
        near, total = count_near(document)
        message = _("Points: the {near} of {total} within {reach} SD of the held values")
        notes.append(Note(message.format(near=f"{near:,}", total=f"{total:,}", reach=SLAB)))
    return notes
