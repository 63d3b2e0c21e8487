"""Whether a window can be opened at all. No Qt here: that is what would fail."""

import os
import sys

from gaussviz.text.i18n import _


def require_display() -> None:
    """Without one, Qt would abort the whole process."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise ValueError(_("There is no display to open the window on. `gaussviz render` needs none."))
