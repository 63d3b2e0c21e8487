"""What ten times the rows, samples or lesson steps cost in time and in memory."""

import tempfile
import time
import tracemalloc
from itertools import count
from pathlib import Path

from tables import write

from gaussviz import app
from gaussviz.controllers import paging, reports
from gaussviz.controllers.loading import starting_document, table_document, with_topic
from gaussviz.controllers.scenes import open_scene
from gaussviz.export.job import export_now
from gaussviz.export.request import Request
from gaussviz.files.scene import scene_bytes
from gaussviz.files.tables import load_table
from gaussviz.lessons.course import built_in
from gaussviz.model.document import Lesson, Place

PICTURE = Request("both", "png", (1280, 560))
_seeds = count()  # so that no cache answers


def saved_and_opened(document, folder):
    (folder / "a.gaussviz").write_bytes(scene_bytes(document))
    open_scene(folder / "a.gaussviz")


def with_rows(rows, folder):
    def fitted():
        return table_document(load_table(folder / "a.csv"))

    write(folder / "a.csv", rows)
    document = fitted()
    return {
        "read, fit and draw": lambda: export_now(fitted(), PICTURE),
        "save and open": lambda: saved_and_opened(document, folder),
        "export the rows": lambda: reports.rows_csv(fitted()),
    }


def with_samples(samples, _folder):
    def fresh():
        return with_topic(starting_document().amended("samples", count=samples, seed=next(_seeds)), "samples")

    return {"draw": lambda: export_now(fresh(), PICTURE), "export": lambda: reports.samples_csv(fresh())}


def with_steps(steps, folder):
    lesson = built_in("slices")
    document = paging.at(Lesson(lesson.title, (lesson.steps[:5] * 20)[:steps]), Place())
    return {
        "save and open": lambda: saved_and_opened(document, folder),
        "handout": lambda: export_now(document, Request("handout", "pdf", (0, 0))),
    }


def cost(work):
    """Seconds, and the peak bytes of Python and NumPy."""
    seconds = []
    for _round in range(3):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


if __name__ == "__main__":
    app.application("en")
    print(f"\n{'Ten times as many (goal: 12 or less)':48}{'time':>6}{'memory':>8}{'seconds':>9}")
    with tempfile.TemporaryDirectory() as folder:
        for name, size, make in (
            ("rows", 30_000, with_rows),
            ("samples", 10_000, with_samples),
            ("steps", 10, with_steps),
        ):
            small, large = (
                {title: cost(work) for title, work in make(each, Path(folder)).items()}
                for each in (size, 10 * size)
            )
            for title, (seconds, peak) in large.items():
                times, memory = seconds / small[title][0], peak / small[title][1]
                print(f"{f'{size:,} {name}: {title}':48}{times:6.1f}{memory:8.1f}{seconds:9.2f}")
