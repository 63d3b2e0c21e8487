"""`gaussviz.show`. Qt loads only when it is called."""

from typing import Any

from gaussviz.window.display import require_display


def show(what: Any, *, block: bool | None = None) -> None:
    """Opens the window on Gaussians, a fit, a mixture, an array of rows or a DataFrame.

    It also takes a frozen `scipy.stats.multivariate_normal` and a fitted scikit-learn `GaussianMixture`.
    In a script it returns when the window is closed. Where Qt's event loop runs, as in IPython
    after `%gui qt`, it returns at once. `block` overrules that.
    """
    from gaussviz.controllers.python_objects import document_of

    document = document_of(what)
    require_display()

    from gaussviz.app import show_document

    show_document(document, block)
