"""Short Python and R scripts that draw the current Gaussian."""

from string import Template

from gaussviz.files.matrix_writing import write_matrix
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.model.document import Document
from gaussviz.model.projection import shown
from gaussviz.text.formatting import exact

LANGUAGES = {"python": "Python", "r": "R"}

_PYTHON = Template("""\
import matplotlib.pyplot as plt
import numpy as np

mean = np.array([$mean])
cov = $cov
${marginal}values, vectors = np.linalg.eigh(cov)
axes = vectors * np.sqrt(values.clip(min=0))  # each eigenvector times its standard deviation

figure = plt.figure(figsize=(11, 5))
plane = figure.add_subplot(121, xlim=($x), ylim=($y), aspect="$aspect", xlabel="x$first", ylabel="x$second")
angle = np.linspace(0, 2 * np.pi, 200)
for r in [$radii]:  # Mahalanobis distances
    plane.plot(*(mean[:, None] + r * axes @ [np.cos(angle), np.sin(angle)]), label=f"r = {r:.4g}")
for axis in axes.T:
    plane.annotate("", mean + axis, mean, arrowprops={"arrowstyle": "->", "shrinkA": 0, "shrinkB": 0})
$legend$surface
plt.show()
""")
_PYTHON_SURFACE = Template("""
x, y = np.meshgrid(np.linspace($x, 121), np.linspace($y, 121))
centred = np.stack([x, y], axis=-1) - mean
r2 = np.sum(centred @ np.linalg.inv(cov) * centred, axis=-1)
density = np.exp(-r2 / 2) / (2 * np.pi * np.sqrt(np.linalg.det(cov)))
surface = figure.add_subplot(122, projection="3d", zlabel="density")
surface.plot_surface(x, y, density, cmap="Blues", rcount=121, ccount=121)""")
_PYTHON_MARGINAL = """\
shown = [{}, {}]  # the marginal of two variables
mean, cov = mean[shown], cov[np.ix_(shown, shown)]
"""

_R_MARGINAL = """\
shown <- c({}, {})  # the marginal of two variables
mu <- mu[shown]
Sigma <- Sigma[shown, shown]
"""
_R = Template("""\
mu <- c($mean)
Sigma <- $cov
${marginal}e <- eigen(Sigma, symmetric = TRUE)
axes <- e$$vectors %*% diag(sqrt(pmax(e$$values, 0)))  # each eigenvector times its standard deviation

par(mfrow = c(1, 2))
plot(mu[1], mu[2], xlim = c($x), ylim = c($y), asp = $aspect, xlab = "x$first", ylab = "x$second")
angle <- seq(0, 2 * pi, length.out = 200)
for (r in c($radii)) {  # Mahalanobis distances
  lines(t(mu + r * axes %*% rbind(cos(angle), sin(angle))))
}
segments(mu[1], mu[2], mu[1] + axes[1, ], mu[2] + axes[2, ], lwd = 2)
$surface""")
_R_SURFACE = Template("""
x <- seq($x, length.out = 61)
y <- seq($y, length.out = 61)
r2 <- outer(x, y, function(a, b) mahalanobis(cbind(a, b), mu, solve(Sigma, tol = 0), inverted = TRUE))
density <- exp(-r2 / 2) / (2 * pi * sqrt(det(Sigma)))
persp(x, y, density, theta = 30, phi = 25, col = "lightblue", shade = 0.4, ticktype = "detailed")
""")


def script_for(document: Document, language: str) -> str:
    """A singular Gaussian has no density, so its script draws the plane alone."""
    gaussian, picture, view = document.component.gaussian, shown(document), document.view
    python, (i, j) = language == "python", document.projection.pair
    low, high = view.region.low, view.region.high
    limits = list(map(_limits, low.tolist(), high.tolist()))
    marginal = _PYTHON_MARGINAL.format(i, j) if python else _R_MARGINAL.format(i + 1, j + 1)
    values = {
        "mean": ", ".join(map(exact, gaussian.mean.tolist())),
        "cov": write_matrix(gaussian.cov, "numpy" if python else "r"),
        "marginal": "" if picture.gaussian is gaussian else marginal,
        "radii": ", ".join(exact(picture.radius(level)) for level in document.contours.levels),
        "legend": "plane.legend()\n" if document.contours.levels else "",
        "aspect": (("auto", "equal") if python else ("NA", "1"))[view.equal_scales],
        "x": limits[0],
        "y": limits[1],
        "first": str(i + 1),
        "second": str(j + 1),
    }
    surface = "" if picture.singular else (_PYTHON_SURFACE if python else _R_SURFACE).substitute(values)
    return (_PYTHON if python else _R).substitute(values, surface=surface)


def _limits(low: float, high: float) -> str:
    step = round_step((high - low) / 200)
    return ", ".join(exact(to_multiple(end, step)) for end in (low, high))
