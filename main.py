"""Starts GaussViz: by double-click, as `python main.py`, or as the frozen app."""

import os
import sys
from pathlib import Path

from gaussviz.cli import main

if __name__ == "__main__":
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # a windowed program on Windows has neither
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    raise SystemExit(main())
