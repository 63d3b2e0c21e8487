"""GaussViz makes the multivariate Gaussian visible. Importing it loads no Qt."""

from gaussviz.maths.gaussian import Gaussian, SingularCovariance
from gaussviz.maths.validity import InvalidCovariance
from gaussviz.showing import show
from gaussviz.version import __version__

__all__ = ["Gaussian", "InvalidCovariance", "SingularCovariance", "__version__", "show"]
