"""`make bench`: GaussViz beside a matplotlib script that draws the same, in one run."""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import densities
import fits
import numpy as np

HERE = Path(__file__).parent
ROOT = HERE.parent


SCREENS = {
    "720p": {"BENCH_SIZE": "1280x720"},
    "1080p": {"BENCH_SIZE": "1920x1080"},
    "4K": {"BENCH_SIZE": "1920x1080", "QT_SCALE_FACTOR": "2"},
}


def output_of(*arguments, screen="720p"):
    environment = os.environ | SCREENS[screen]
    return subprocess.check_output([sys.executable, *arguments], text=True, env=environment)


def report_frames(options):
    print("Input to painted frame, in ms. matplotlib always draws at 1280×660.")
    for screen, *mode in [[each] for each in options.screens] + [["1080p", "present"]] * (
        "1080p" in options.screens
    ):
        script = HERE / "frames.py", options.baseline, *mode
        runs = [json.loads(output_of(*script, screen=screen)) for _run in range(options.runs)]
        title = " ".join([screen, *mode])
        print(f"\n{title:30}{'median':>8}{'slowest 1%':>12}{'matplotlib':>12}{'ratio':>7}  its range")
        for name in runs[0]["drags"]:
            median, slow, theirs = (
                np.array([run["drags"][name][key] for run in runs])
                for key in ("median", "slowest", "matplotlib")
            )
            ratios = theirs / median
            print(
                f"{name:30}{np.median(median):8.1f}{np.median(slow / median):11.2f}×{np.median(theirs):12.1f}"
                f"{np.median(ratios):7.1f}  {ratios.min():.1f} to {ratios.max():.1f}"
            )
        sharp, memory = (statistics.median(run[key] for run in runs) for key in ("sharp after", "memory"))
        print(f"Sharp {sharp:.0f} ms after the last input; peak memory {memory:.0f} MB")


def report_topics(options):
    for screen in options.screens:
        print(f"\n{screen + ', over the Slice topic’s frame':40}{'ρ slider':>10}{'own handle':>12}")
        for name, ratios in json.loads(output_of(HERE / "topics.py", screen=screen)).items():
            rho, own = (f"{ratios[key]:.2f}" if key in ratios else "" for key in ("ρ", "own"))
            print(f"{name:40}{rho:>10}{own:>12}")


def report_dimensions(options):
    for screen in options.screens:
        print(f"\n{screen}, over the 2-D frame (goals: a drag, 2 or less; another pair, under 10)")
        for name, ratio in json.loads(output_of(HERE / "dimensions.py", screen=screen)).items():
            print(f"{name:40}{ratio:6.2f}")


def report_tables(_options):
    ours = json.loads(output_of(HERE / "tables.py"))
    print(f"\n1,000,000 × 10 CSV, from Open to the fitted picture: {ours['seconds']:.2f} s")
    print(
        f"pandas and scikit-learn: {ours['peer']:.2f} s; "
        f"ratio {ours['seconds'] / ours['peer']:.2f} (goal: 2 or less)"
    )
    print(f"Longest stall {ours['stall']:.0f} ms; peak memory {ours['memory']:.0f} MB")
    print("Frames, in ms:", ", ".join(f"{name} {median:.0f}" for name, median in ours["drags"].items()))


def report_startup(options):
    programs = {
        "GaussViz": (ROOT / "main.py", "PlaneView,SurfaceView"),
        "matplotlib": (options.baseline, "FigureCanvasQTAgg"),
    }
    seconds = {name: [] for name in programs}
    for _round in range(21):
        for name, program in programs.items():
            start = time.time()
            seconds[name].append(float(output_of(HERE / "startup.py", *program)) - start)
    ours, theirs = map(statistics.median, seconds.values())
    ratio = np.median(np.divide(*seconds.values()))
    print(f"\nFirst frame: {ours:.2f} s; matplotlib {theirs:.2f} s; ratio {ratio:.2f} (goal: 0.8)")
    idle = float(output_of(HERE / "startup.py", *programs["GaussViz"], "idle").split()[1])
    print(f"CPU at rest: {idle:.2%} of one core\n")


def printing(script):
    return lambda _options: print(output_of(HERE / script))


REPORTS = {
    "frames": report_frames,
    "topics": report_topics,
    "dimensions": report_dimensions,
    "tables": report_tables,
    "startup": report_startup,
    "commands": printing("commands.py"),
    "growth": printing("growth.py"),
    "densities": lambda _options: densities.report(),
    "fits": lambda _options: fits.report(),
    "soak": printing("soak.py"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, default=ROOT.parent / "shared" / "matplotlib_baseline.py")
    parser.add_argument("--screen", dest="screens", action="append", choices=SCREENS, help="by default all")
    parser.add_argument("--runs", type=int, default=3, help="of the frames, whose medians are given")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(REPORTS)}; by default all but soak")
    options = parser.parse_args()
    options.screens = options.screens or list(SCREENS)
    if not options.baseline.exists():
        parser.error(f"there is no matplotlib script at {options.baseline}; name one with --baseline")
    compileall.compile_dir(ROOT / "gaussviz", quiet=1)  # as pip has done for matplotlib
    with tempfile.TemporaryDirectory() as folder:  # no settings or recovery copies of the user's
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder)
        for part in options.parts or list(REPORTS)[:-1]:
            REPORTS[part](options)
