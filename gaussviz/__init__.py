"""GaussViz makes the multivariate Gaussian visible. Importing it loads no Qt."""

from gaussviz.maths.gaussian import Gaussian, SingularCovariance
from gaussviz.maths.validity import InvalidCovariance

__version__ = "0.1.0"
__all__ = ["Gaussian", "InvalidCovariance", "SingularCovariance"]
