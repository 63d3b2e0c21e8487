"""Count, mean and scatter of rows that come in blocks: all that a single Gaussian's fit needs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gaussviz.maths.arrays import Array, frozen, symmetric_part
from gaussviz.maths.gaussian import Gaussian, whitener
from gaussviz.maths.spectrum import standardise
from gaussviz.maths.validity import InvalidCovariance
from gaussviz.text.i18n import _

# The rows of a table, as (nᵢ, p) views. They are never joined: a table may fill much of the memory.
Blocks = Sequence[Array]

_CHUNK_CELLS = 65_536  # stays in the processor's cache
_FEWEST_CHUNK_ROWS = 2048  # fewer would slow the matrix products down
_LEAST_SHARE_LEFT = 1e-3  # of the scatter along any direction, so a subtraction costs at most 3 digits


@dataclass(frozen=True, eq=False)
class Moments:
    count: int
    mean: Array  # (p,)
    scatter: Array  # (p, p), Σ (x − mean)(x − mean)ᵀ
    # What rounding took from `mean`. With it, `plus` and `minus` stay exact beside a huge offset.
    mean_remainder: Array | float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "mean", frozen(self.mean))
        object.__setattr__(self, "scatter", frozen(self.scatter))

    @property
    def dim(self) -> int:
        return len(self.mean)

    def plus(self, other: Moments) -> Moments:
        if not (self.count and other.count):
            return self if self.count else other
        return self._joined(other, 1)

    def minus(self, other: Moments) -> Moments | None:
        """Without `other`, which must be some of these rows. None where that would cost accuracy."""
        if not other.count:
            return self
        if other.count >= self.count:
            return _no_rows(self.dim)
        rest = self._joined(other, -1)
        if not np.isfinite(rest.scatter).all():
            return None
        parts = standardise(self.scatter)
        white = parts.vectors[:, : parts.rank] / np.sqrt(np.abs(parts.values[: parts.rank]))
        white /= parts.scale[:, None]
        share_left = np.linalg.eigvalsh(white.T @ rest.scatter @ white).min(initial=1.0)
        # Among dependent columns, even slightly magnified rounding would pass for another dimension.
        dependent = parts.rank < np.count_nonzero(self.scatter.diagonal())
        return rest if share_left >= (0.5 if dependent else _LEAST_SHARE_LEFT) else None

    def marginal(self, variables: Iterable[int]) -> Moments:
        """Of these variables, in this order."""
        kept = list(variables)
        remainder = np.broadcast_to(self.mean_remainder, self.dim)[kept]
        return Moments(self.count, self.mean[kept], self.scatter[np.ix_(kept, kept)], remainder)

    def covariance(self, ddof: int = 0) -> Array:
        """With divisor count − ddof. A single row has covariance 0."""
        if not self.count:
            raise ValueError(_("There are no rows to fit."))
        if not np.isfinite(self.scatter).all():
            raise ValueError(_("The values are so large that their squares overflow. Use larger units."))
        return self.scatter / max(1, self.count - ddof)

    @cached_property
    def gaussian(self) -> Gaussian:
        """The maximum-likelihood fit."""
        return estimated_gaussian(self.mean, self.covariance())

    @np.errstate(over="ignore", invalid="ignore")
    def _joined(self, other: Moments, sign: int) -> Moments:
        count = self.count + sign * other.count
        share = sign * other.count / count
        gap = (other.mean - self.mean) + (other.mean_remainder - self.mean_remainder)
        scatter = self.scatter + sign * other.scatter + self.count * share * np.outer(gap, gap)
        return _shifted(count, self.mean, self.mean_remainder + share * gap, scatter)


def moments_of(blocks: Blocks) -> Moments:
    # Sums of equal numbers of chunks are paired, so that rounding does not grow with the rows.
    pending: list[Moments] = []
    for number, chunk in enumerate(chunks(blocks), start=1):
        pending.append(_moments_of_chunk(chunk))
        while number % 2 == 0:
            pending.append(pending.pop().plus(pending.pop()))
            number //= 2
    total = _no_rows(dim_of(blocks))
    for part in pending:
        total = total.plus(part)
    return total


def count_of(blocks: Blocks) -> int:
    return sum(map(len, blocks))


def dim_of(blocks: Blocks) -> int:
    return blocks[0].shape[1] if len(blocks) else 0


def chunks(blocks: Blocks, copies: int = 1) -> Iterator[Array]:
    """The rows in order, in pieces of which `copies` fit in the cache. None is empty."""
    size = max(_FEWEST_CHUNK_ROWS, _CHUNK_CELLS // max(1, copies * dim_of(blocks)))
    waiting: list[Array] = []  # short blocks are joined, or each would pay for a dozen NumPy calls
    rows = 0
    for block in blocks:
        for start in range(0, len(block), size):
            piece = block[start : start + size]
            if rows + len(piece) > size:
                yield _as_one(waiting)
                waiting, rows = [], 0
            waiting.append(piece)
            rows += len(piece)
    if waiting:
        yield _as_one(waiting)


def take(blocks: Blocks, indices: ArrayLike) -> Array:
    """(len(indices), p): a copy of these rows, which count from 0 through all the blocks."""
    wanted = np.asarray(indices, dtype=np.intp)
    edges = np.cumsum([0, *map(len, blocks)])
    if wanted.size and not 0 <= wanted.min() <= wanted.max() < edges[-1]:
        raise IndexError(indices)
    order = np.argsort(wanted)
    cuts = np.searchsorted(wanted[order], edges)
    rows = np.empty((len(wanted), dim_of(blocks)))
    for number in np.flatnonzero(np.diff(cuts)).tolist():
        places = order[cuts[number] : cuts[number + 1]]
        rows[places] = blocks[number][wanted[places] - edges[number]]
    return rows


def subsample(blocks: Blocks, most: int, rng: np.random.Generator) -> Array:
    """A copy of all the rows, or of `most` chosen at random, in their order."""
    count = count_of(blocks)
    return take(blocks, np.arange(count) if count <= most else np.sort(rng.choice(count, most, False)))


def squared_distances(gaussian: Gaussian, blocks: Blocks) -> Array:
    """(n,) r² of each row; infinite where a singular Gaussian never goes."""
    result = np.empty(count_of(blocks))
    start = 0
    for chunk in chunks(blocks):
        np.square(gaussian.mahalanobis(chunk), out=result[start : start + len(chunk)])
        start += len(chunk)
    return result


def log_likelihood(gaussian: Gaussian, moments: Moments) -> float | None:
    """The total over the rows. None for a singular Gaussian, which has no density."""
    if gaussian.rank < gaussian.dim:
        return None
    if not moments.count:
        return 0.0
    white = whitener(gaussian)
    with np.errstate(over="ignore", invalid="ignore"):
        gap = ((moments.mean - gaussian.mean) + moments.mean_remainder) @ white
        squares = np.vdot(white, moments.scatter @ white) + moments.count * gap @ gap
    return float(moments.count * gaussian.logpdf(gaussian.mean) - np.fmin(squares, np.inf) / 2)


def estimated_gaussian(mean: Array, cov: Array) -> Gaussian:
    """For a Σ that is valid on paper, but which rounding may have made slightly indefinite."""
    cov = symmetric_part(cov)
    try:
        return Gaussian(mean, cov)
    except InvalidCovariance:
        parts = standardise(cov)
        root = parts.scale[:, None] * parts.vectors * np.sqrt(parts.values.clip(min=0.0))
        return Gaussian(mean, root @ root.T)


def centred_columns(chunk: Array, centre: Array) -> Array:
    """(p, m): one variable per row, laid out so that NumPy's inner loops run along the longer axis."""
    return np.subtract(chunk.T, centre[:, None], order="C" if len(centre) <= 16 else "K")


@np.errstate(over="ignore", invalid="ignore")
def _moments_of_chunk(chunk: Array) -> Moments:
    # Measured from one of the rows, an offset cancels without rounding, and a constant is exactly 0.
    columns = centred_columns(chunk, chunk[0])
    shift = columns.mean(axis=1)
    columns -= shift[:, None]
    if len(columns) > 4:
        scatter = columns @ columns.T
    else:  # BLAS is slow at so small a result, and its threads stall when the other cores are busy
        scatter = np.array([(columns * column).sum(axis=1) for column in columns])
    return _shifted(len(chunk), chunk[0], shift, scatter)


def _shifted(count: int, origin: Array, shift: Array, scatter: Array) -> Moments:
    mean = origin + shift
    return Moments(count, mean, scatter, shift - (mean - origin))


def _no_rows(dim: int) -> Moments:
    return Moments(0, np.zeros(dim), np.zeros((dim, dim)))


def _as_one(pieces: list[Array]) -> Array:
    return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)
