"""`gaussviz.show`. Qt loads only when it is called."""

from typing import Any

from gaussviz.maths.gaussian import Gaussian
from gaussviz.text.i18n import _
from gaussviz.window.display import require_display


def show(gaussians: Any, *, block: bool | None = None) -> None:
    """Opens the window on a Gaussian, a frozen `scipy.stats.multivariate_normal`, or a list of up to 8.

    In a script it returns when the window is closed. Where Qt's event loop runs, as in IPython
    after `%gui qt`, it returns at once. `block` overrules that.
    """
    from gaussviz.controllers.loading import gathered, new_document

    listed = gaussians if isinstance(gaussians, list | tuple) and gaussians else [gaussians]
    document = gathered([new_document(each.cov, each.mean) for each in map(_gaussian, listed)])
    require_display()

    from gaussviz.app import show_document

    show_document(document, block)


def _gaussian(given: Any) -> Gaussian:
    if type(given).__name__ == "multivariate_normal_frozen":
        return Gaussian(given.mean, given.cov)
    if not isinstance(given, Gaussian):
        message = _("show takes a Gaussian or a frozen scipy.stats.multivariate_normal, not {kind}.")
        raise TypeError(message.format(kind=type(given).__name__))
    return given
