"""Fitting the mixture by EM, half a step at a time, and choosing the number of components."""

import hashlib
import threading
from dataclasses import replace
from functools import lru_cache, partial
from string import ascii_uppercase

import numpy as np

from gaussviz.controllers import mixing
from gaussviz.controllers.components import MOST_COMPONENTS, component_of
from gaussviz.controllers.gestures import settled
from gaussviz.controllers.limits import check_matrix, whole_number
from gaussviz.controllers.problems import InvalidEdit
from gaussviz.maths.em import MOST_STEPS, Step, run_em
from gaussviz.maths.mixture import Mixture, mixture_log_likelihood
from gaussviz.maths.mixture_fitting import MixtureFit, best_mixture, kmeans_start
from gaussviz.maths.moments import chunks
from gaussviz.model.animation import LOOP_SECONDS, Animation, to_and_fro
from gaussviz.model.data_records import Run
from gaussviz.model.derived import PENDING, Pending, derived, progress
from gaussviz.model.document import Document, Structure
from gaussviz.model.rows import Rows, rows_of
from gaussviz.text.i18n import _

_KEPT_CELLS = 4_000_000


class Trajectory:
    """The steps from one start, worked out as they are asked for."""

    def __init__(self, rows: Rows, start: Mixture, structure: Structure) -> None:
        self._begin = partial(run_em, rows.blocks, start, rows.moments, structure)
        self._source, self._lock = enumerate(self._begin()), threading.Lock()
        self._kept = max(4, _KEPT_CELLS // (len(start.weights) * start.dim**2))
        self._steps: dict[int, Step] = {}
        self.log_likelihoods: list[float] = []
        self.ended = False

    def reach(self, index: int) -> int:
        """The last step there is, up to this one."""
        while len(self.log_likelihoods) <= index and not self.ended:
            self.step(len(self.log_likelihoods))
        return min(index, len(self.log_likelihoods) - 1)

    def step(self, index: int) -> Step:
        if known := self._steps.get(index):
            return known
        with self._lock:
            if self._steps and index < min(self._steps):
                self._source, self._steps = enumerate(self._begin()), {}
            while index not in self._steps:
                progress()
                at, self._steps[at] = next(self._source)
                self._steps.pop(at - self._kept, None)
                if at == len(self.log_likelihoods):
                    self.log_likelihoods.append(self._steps[at].log_likelihood)
                    self.ended = self._steps[at].converged or at == MOST_STEPS - 1
            return self._steps[index]


def obstacle(document: Document) -> str:
    if document.mixture.part != "sum" and rows_of(document).count < 2:
        return _("EM needs data. Open a table, or spray some points in the Data topic.")
    return mixing.obstacle(document) if document.mixture.part != "bic" else ""


def current_run(document: Document) -> Run | None:
    run = document.mixture.run
    return run if run and run.stamp == _stamp(document) else None


def set_count(document: Document, value: float) -> Document:
    return document.amended("mixture", count=whole_number(value, 1, MOST_COMPONENTS))


def start_by_kmeans(document: Document) -> Document:
    """Each start takes the next seed."""
    state = document.mixture
    start = _kmeans(_enough_rows(document, state.count), state.count, state.seed)
    return go_to(_with_new(document, start).amended("mixture", seed=state.seed + 1), 0)


def needs_start(document: Document) -> bool:
    """Several components are asked for, and EM would only fit the one Gaussian again."""
    return len(mixing.visible(document)) == 1 < document.mixture.count


def step(document: Document, count: int) -> Document:
    document = _started(document) if count > 0 else document
    run = current_run(document)
    return go_to(document, max((run.half_steps if run else 0) + count, 0))


def run_to_end(document: Document) -> Document:
    return go_to(_started(document), 2 * MOST_STEPS)


def go_to(document: Document, half_steps: int) -> Document:
    start, path = _path(document)
    half_steps = min(half_steps, 2 * path.reach((half_steps + 1) // 2))
    done = half_steps // 2

    def after(steps: int) -> Mixture:
        return path.step(steps - 1).mixture if steps else start

    colouring, moved = after(max(half_steps - 1, 0) // 2), _with_mixture(document, after(done))
    collapsed, converged = path.step(done - 1).collapsed if done else (), path.step(done).converged
    run = Run(
        start,
        half_steps,
        colouring,
        tuple(path.log_likelihoods[: done + 1]),
        _stamp(moved),
        collapsed,
        converged,
    )
    return moved.amended("mixture", run=run)


def log_likelihood(document: Document) -> float | Pending | None:
    rows = rows_of(document)
    if run := current_run(document):
        return run.log_likelihoods[-1]
    return derived(_log_likelihood, rows, mixing.mixture_of(document), slow=rows.large)


def responsibilities(rows: Rows, mixture: Mixture) -> np.ndarray:
    """(n, components)."""
    shares = []
    for chunk in chunks(rows.blocks, len(mixture.weights)):
        progress()
        shares.append(mixture.responsibilities(chunk).astype(np.float32))
    return np.concatenate(shares)


def comparison(document: Document) -> list[MixtureFit | Pending]:
    """The best fit that is found for each number of components."""
    rows = rows_of(document)
    counts = range(1, min(MOST_COMPONENTS, max(rows.count // (document.dim + 1), 1)) + 1)
    return [derived(_best, rows, count, slow=True, kind=count) for count in counts]


def is_comparing(document: Document) -> bool:
    return document.view.topic == "mixture" and document.mixture.part == "bic"


def stop_comparing() -> None:
    derived.withdraw(_best)


def use_best(document: Document) -> Document:
    count = document.mixture.count
    best = derived(_best, _enough_rows(document, count), count, slow=False, kind=count)
    assert best is not PENDING
    return _with_new(document, best.mixture)


def animation(document: Document) -> Animation:
    if document.mixture.part == "sum" or obstacle(document):
        if len(mixing.visible(document)) == 1 or document.mixture.cut == "level":
            return to_and_fro(0.02, 0.98, document.mixture.fraction, _sweep)
        return to_and_fro(
            0.05,
            0.95,
            mixing.own_weight(document),
            lambda start, value: mixing.set_weight(start, round(value, 3)),
        )
    document = _started(document)
    run, path, large = current_run(document), _path(document)[1], rows_of(document).large
    first = run.half_steps if run and not run.converged else 0

    def at(start: Document, seconds: float) -> Document:
        wanted = first + int(1.5 * seconds + 0.08 * min(seconds, 30) ** 3)  # the first steps matter most
        if derived(Trajectory.reach, path, (wanted + 1) // 2, slow=large) is PENDING:
            wanted = 2 * (len(path.log_likelihoods) - 1)
        return go_to(_started(start), wanted) if wanted >= 0 else start

    return Animation(at, LOOP_SECONDS)


def _started(document: Document) -> Document:
    enough = rows_of(document).count >= document.mixture.count
    return start_by_kmeans(document) if enough and needs_start(document) else document


@lru_cache(maxsize=1)  # Play asks in every frame
def _kmeans(rows: Rows, count: int, seed: int) -> Mixture:
    return kmeans_start(rows.blocks, count, seed)


def _sweep(document: Document, fraction: float) -> Document:
    return mixing.set_fraction(document, round(fraction, 3)).amended("mixture", cut="level")


def _structure(document: Document) -> Structure:
    structures = {each.structure for each in mixing.visible(document)}
    return structures.pop() if len(structures) == 1 else "full"


def _path(document: Document) -> tuple[Mixture, Trajectory]:
    run = current_run(document)
    start = run.start if run else mixing.mixture_of(document)
    return start, _trajectory(_enough_rows(document, 2), start, _structure(document))


_trajectory = lru_cache(maxsize=2)(Trajectory)


def _enough_rows(document: Document, count: int) -> Rows:
    if (rows := rows_of(document)).count < max(count, 2):
        raise InvalidEdit(_("That needs at least {count} rows of data.").format(count=max(count, 2)))
    return rows


def _with_new(document: Document, mixture: Mixture) -> Document:
    parts = (
        replace(component_of(each), name=ascii_uppercase[index], colour=index)
        for index, each in enumerate(mixture.gaussians)
    )
    document = replace(document, components=tuple(parts), selected=0).amended("mixture", run=None)
    return _with_mixture(document.amended("data", by_group=False), mixture)


def _with_mixture(document: Document, mixture: Mixture) -> Document:
    """The visible Gaussians keep their names and colours."""
    parts, structure, components = (
        iter(zip(mixture.weights, mixture.gaussians, strict=True)),
        _structure(document),
        [],
    )
    for old in document.components:
        if not old.hidden:
            weight, gaussian = next(parts)
            check_matrix(gaussian.cov)
            new = replace(
                component_of(gaussian),
                name=old.name,
                colour=old.colour,
                structure=structure,
                weight=max(weight, 1e-300),
            )
            old = settled(replace(document, components=(new,), selected=0)).component
        components.append(old)
    return replace(document, components=tuple(components))


def _stamp(document: Document) -> str:
    moments, result = rows_of(document).moments, hashlib.sha256(_structure(document).encode())
    for array in (moments.mean, moments.scatter, np.array(mixing.weights(document))):
        result.update(array.tobytes())
    for each in mixing.visible(document):
        result.update(each.gaussian.mean.tobytes() + each.gaussian.cov.tobytes())
    return result.hexdigest()[:16]


def _log_likelihood(rows: Rows, mixture: Mixture) -> float | None:
    return mixture_log_likelihood(rows.blocks, mixture)


def _best(rows: Rows, count: int) -> MixtureFit:
    def cancelled() -> bool:
        progress()  # it raises instead, so that no half result is kept
        return False

    return best_mixture(rows.blocks, count, cancelled=cancelled, names=rows.table.names)
