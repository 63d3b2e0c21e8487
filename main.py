"""Starts GaussViz: by double-click, or as `python main.py`."""

from gaussviz.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
