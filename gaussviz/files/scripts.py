"""Short Python and R scripts that draw the current Gaussians."""

from string import Template

from gaussviz.files.matrix_writing import write_matrix
from gaussviz.maths.rounding import round_step, to_multiple
from gaussviz.model.document import Component, Document
from gaussviz.model.projection import shown
from gaussviz.text.formatting import exact

LANGUAGES = {"python": "Python", "r": "R"}

_PYTHON = {
    "gaussian": "    (np.array([$mean]), $cov),\n",
    "start": "import matplotlib.pyplot as plt\nimport numpy as np\n\ngaussians = [\n$gaussians]\n",
    "marginal": """\
shown = [$i, $j]  # the marginal of two variables
gaussians = [(mean[shown], cov[np.ix_(shown, shown)]) for mean, cov in gaussians]
""",
    "plane": """
figure = plt.figure(figsize=(11, 5))
plane = figure.add_subplot(121, xlim=($x), ylim=($y), aspect="$aspect", xlabel="$across", ylabel="$up")
angle = np.linspace(0, 2 * np.pi, 200)
for index, (mean, cov) in enumerate(gaussians):
    values, vectors = np.linalg.eigh(cov)
    axes = vectors * np.sqrt(values.clip(min=0))  # each eigenvector times its standard deviation
    for r in [$radii]:  # Mahalanobis distances
        plane.plot(*(mean[:, None] + r * axes @ [np.cos(angle), np.sin(angle)]), color=f"C{index}")
    for axis in axes.T:
        plane.plot(*np.transpose([mean - axis, mean + axis]), color="black")
""",
    "surface": """
x, y = np.meshgrid(np.linspace($x, 121), np.linspace($y, 121))
density = np.zeros_like(x)
for mean, cov in $bells:
    centred = np.stack([x, y], axis=-1) - mean
    r2 = np.sum(centred @ np.linalg.inv(cov) * centred, axis=-1)
    density = np.maximum(density, np.exp(-r2 / 2) / (2 * np.pi * np.sqrt(np.linalg.det(cov))))
surface = figure.add_subplot(122, projection="3d", xlabel="$across", ylabel="$up", zlabel="density")
surface.plot_surface(x, y, density, cmap="Blues", rcount=121, ccount=121)
""",
    "curve": """
x = np.linspace($x, 400)
plane = plt.subplot(xlabel="x", ylabel="density")
for (mean,), ((variance,),) in gaussians:
    if variance > 0:
        plane.plot(x, np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance))
    else:
        plane.axvline(mean)
""",
    "end": "plt.show()\n",
}

_R = {
    "gaussian": "  list(mu = c($mean), Sigma = $cov),\n",
    "start": "gaussians <- list(\n$gaussians)\n",
    "marginal": """\
shown <- c($first, $second)  # the marginal of two variables
gaussians <- lapply(gaussians, function(g) list(mu = g$$mu[shown], Sigma = g$$Sigma[shown, shown]))
""",
    "plane": """
par(mfrow = c(1, 2), pty = "s")
plot(NULL, xlim = c($x), ylim = c($y), asp = $aspect, xlab = "$across", ylab = "$up")
angle <- seq(0, 2 * pi, length.out = 200)
for (index in seq_along(gaussians)) {
  mu <- gaussians[[index]]$$mu
  e <- eigen(gaussians[[index]]$$Sigma, symmetric = TRUE)
  axes <- e$$vectors %*% diag(sqrt(pmax(e$$values, 0)))  # each eigenvector times its standard deviation
  for (r in c($radii)) {  # Mahalanobis distances
    lines(t(mu + r * axes %*% rbind(cos(angle), sin(angle))), col = (index + 2) %% 8 + 1)
  }
  segments(mu[1] - axes[1, ], mu[2] - axes[2, ], mu[1] + axes[1, ], mu[2] + axes[2, ], lwd = 2)
}
""",
    "surface": """
x <- seq($x, length.out = 121)
y <- seq($y, length.out = 121)
density <- 0
for (g in $bells) {
  r2 <- outer(x, y, function(a, b) mahalanobis(cbind(a, b), g$$mu, solve(g$$Sigma, tol = 0), inverted = TRUE))
  density <- pmax(exp(-r2 / 2) / (2 * pi * sqrt(det(g$$Sigma))), density)
}
persp(x, y, density, theta = 30, phi = 25, col = "lightblue", border = NA, shade = 0.2, ticktype = "detailed",
      cex.axis = 0.6, xlab = "$across", ylab = "$up", zlab = "", main = "density")
""",
    "curve": """
plot(NULL, xlim = c($x), ylim = c(0, $top), xlab = "x", ylab = "density")
for (g in gaussians) {
  if (g$$Sigma > 0) curve(dnorm(x, g$$mu, sqrt(g$$Sigma[1])), n = 400, add = TRUE) else abline(v = g$$mu)
}
""",
    "end": "",
}


def drawable(document: Document) -> list[Component]:
    return [each for each in document.components if not each.hidden and not each.draft]


def script_for(document: Document, language: str) -> str:
    """A singular Gaussian has no density, so it is left out of the surface."""
    python, view, (i, j) = language == "python", document.view, document.projection.pair
    parts, components = _PYTHON if python else _R, drawable(document)
    pictures = [shown(document, each) for each in components]
    # A conditional or a pair of components is written as it is shown.
    as_shown = bool(document.projection.held or document.projection.principal)
    gaussians = "".join(
        Template(parts["gaussian"]).substitute(
            mean=", ".join(map(exact, each.mean.tolist())),
            cov=write_matrix(each.cov, "numpy" if python else "r"),
        )
        for each in (
            [each.gaussian for each in pictures] if as_shown else [each.gaussian for each in components]
        )
    )
    bells = [str(index + (not python)) for index, picture in enumerate(pictures) if not picture.singular]
    some = ("[gaussians[index] for index in [{}]]" if python else "gaussians[c({})]").format(", ".join(bells))
    letters = "PC" if document.projection.principal else "x"
    half = view.region.half if document.dim > 1 else view.half
    limits = list(map(_limits, view.centre, half, strict=True))
    values = {
        "gaussians": gaussians if python else gaussians.removesuffix(",\n") + "\n",
        "bells": "gaussians" if len(bells) == len(components) else some,
        "radii": ", ".join(exact(pictures[0].radius(level)) for level in document.contours.levels),
        "aspect": (("auto", "equal") if python else ("NA", "1"))[view.equal_scales],
        "top": f"{view.top:.2g}",
        "x": limits[0],
        "y": limits[1],
        **{"i": str(i), "j": str(j), "first": str(i + 1), "second": str(j + 1)},
        "across": f"{letters}{i + 1}",
        "up": f"{letters}{j + 1}",
    }
    middle = (
        ["curve"]
        if document.dim == 1
        else ["marginal"] * (document.dim > 2 and not as_shown) + ["plane"] + ["surface"] * bool(bells)
    )
    return Template("".join(parts[name] for name in ("start", *middle, "end"))).substitute(values)


def _limits(centre: float, half: float) -> str:
    return ", ".join(exact(to_multiple(centre + side * half, round_step(half / 100))) for side in (-1, 1))
