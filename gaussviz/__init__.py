"""GaussViz makes the multivariate Gaussian visible. Importing it loads no Qt."""

# Before Qt, whose fonts load the system's libexpat. A conda Python cannot parse formulas with that one.
import pyexpat  # noqa: F401

from gaussviz.maths.fitting import fit
from gaussviz.maths.gaussian import Gaussian, SingularCovariance
from gaussviz.maths.mixture_fitting import fit_mixture
from gaussviz.maths.validity import InvalidCovariance
from gaussviz.showing import show
from gaussviz.version import __version__

__all__ = ["Gaussian", "InvalidCovariance", "SingularCovariance", "__version__", "fit", "fit_mixture", "show"]
