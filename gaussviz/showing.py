"""`gaussviz.show`. Qt loads only when it is called."""

from typing import Any

from gaussviz.maths.gaussian import Gaussian
from gaussviz.text.i18n import _
from gaussviz.window.display import require_display


def show(gaussian: Any, *, block: bool | None = None) -> None:
    """Opens the window on a Gaussian, or on a frozen `scipy.stats.multivariate_normal`.

    In a script it returns when the window is closed. Where Qt's event loop runs, as in IPython
    after `%gui qt`, it returns at once. `block` overrules that.
    """
    from gaussviz.controllers.loading import new_document

    if type(gaussian).__name__ == "multivariate_normal_frozen":
        gaussian = Gaussian(gaussian.mean, gaussian.cov)
    if not isinstance(gaussian, Gaussian):
        message = _("show takes a Gaussian or a frozen scipy.stats.multivariate_normal, not {kind}.")
        raise TypeError(message.format(kind=type(gaussian).__name__))
    document = new_document(gaussian.cov, gaussian.mean)
    require_display()

    from gaussviz.app import show_document

    show_document(document, block)
