"""`make bench`: GaussViz beside a matplotlib script that draws the same, in one run."""

import argparse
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

HERE = Path(__file__).parent
ROOT = HERE.parent


def output_of(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def report_frames(baseline):
    print("Input to painted frame, in ms. matplotlib always draws at 1280×660.")
    for size in (["1280x720"], ["1920x1080"], ["1920x1080", "present"]):
        ours = json.loads(output_of(HERE / "frames.py", baseline, *size))
        print(f"\n{' '.join(size):30}{'median':>8}{'slowest tenth':>15}{'matplotlib':>12}{'ratio':>7}")
        for name, times in ours["drags"].items():
            median, slow, theirs = times["median"], times["slowest tenth"], times["matplotlib"]
            print(f"{name:30}{median:8.1f}{slow:15.1f}{theirs:12.1f}{theirs / median:7.1f}")
        print(f"Sharp {ours['sharp after']:.0f} ms after the last input; peak memory {ours['memory']:.0f} MB")


def report_topics(_baseline):
    print(f"\n{'A frame over the Slice topic’s':32}{'ρ slider':>10}{'own handle':>12}")
    for name, ratios in json.loads(output_of(HERE / "topics.py")).items():
        rho, own = (f"{ratios[key]:.2f}" if key in ratios else "" for key in ("ρ", "own"))
        print(f"{name:32}{rho:>10}{own:>12}")


def report_dimensions(_baseline):
    print("\nOver the 2-D frame (goals: a drag at p = 12, 3 or less; another pair at p = 100, under 10)")
    for name, ratio in json.loads(output_of(HERE / "dimensions.py")).items():
        print(f"{name:40}{ratio:6.2f}")


def report_tables(_baseline):
    ours = json.loads(output_of(HERE / "tables.py"))
    print(f"\n1,000,000 × 10 CSV, from Open to the fitted picture: {ours['seconds']:.2f} s")
    print(
        f"pandas and scikit-learn: {ours['peer']:.2f} s; "
        f"ratio {ours['seconds'] / ours['peer']:.2f} (goal: 2 or less)"
    )
    print(f"Longest stall {ours['stall']:.0f} ms; peak memory {ours['memory']:.0f} MB")
    print("Frames, in ms:", ", ".join(f"{name} {median:.0f}" for name, median in ours["drags"].items()))


def report_startup(baseline):
    programs = {
        "GaussViz": (ROOT / "main.py", "PlaneView,SurfaceView"),
        "matplotlib": (baseline, "FigureCanvasQTAgg"),
    }
    seconds = {name: [] for name in programs}
    for _round in range(7):
        for name, program in programs.items():
            start = time.time()
            seconds[name].append(float(output_of(HERE / "startup.py", *program)) - start)
    ours, theirs = map(statistics.median, seconds.values())
    print(f"\nFirst frame: {ours:.2f} s; matplotlib {theirs:.2f} s; ratio {theirs / ours:.2f}")
    idle = float(output_of(HERE / "startup.py", *programs["GaussViz"], "idle").split()[1])
    print(f"CPU at rest: {idle:.2%} of one core\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, default=ROOT.parent / "shared" / "matplotlib_baseline.py")
    parser.add_argument(
        "parts",
        nargs="*",
        default=["frames", "topics", "dimensions", "tables", "startup", "densities", "fits"],
    )
    options = parser.parse_args()
    if not options.baseline.exists():
        parser.error(f"there is no matplotlib script at {options.baseline}; name one with --baseline")
    reports = {
        "frames": report_frames,
        "topics": report_topics,
        "dimensions": report_dimensions,
        "tables": report_tables,
        "fits": lambda _: fits.report(),
        "startup": report_startup,
        "densities": lambda _: densities.report(),
    }
    with tempfile.TemporaryDirectory() as folder:  # no settings or recovery copies of the user's
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_STATE_HOME=folder)
        for part in options.parts:
            reports[part](options.baseline)
