"""`make bench-app`: the time from launch to the painted window, frozen and from source, in one run."""

import statistics

import screen
from places import DIST, NAME, window_program
from sandbox import SOURCE, Sandbox, scratch

ROUNDS = 11
TARGET = 1.5

if __name__ == "__main__":
    programs = {"source": SOURCE, "frozen": [window_program(DIST / NAME)]}
    times = {name: [] for name in programs}
    with scratch() as place:
        for _round in range(1 + ROUNDS):
            for name, program in programs.items():
                with screen.window(Sandbox(place, program)) as (_process, seconds):
                    times[name].append(seconds)
    medians = {}
    for name, (_warming_up, *timed) in times.items():
        medians[name] = statistics.median(timed)
        print(f"{name}: median {medians[name]:.2f} s of {ROUNDS}, from {min(timed):.2f} to {max(timed):.2f}")
    print(f"frozen / source: {medians['frozen'] / medians['source']:.2f}; the target is at most {TARGET}")
