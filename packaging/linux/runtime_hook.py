"""Runs first in the Linux app, so that a browser or file manager it starts uses the system's libraries."""

import os

# The loader has read the variable already, so this process still finds the app's own.
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
else:
    os.environ.pop("LD_LIBRARY_PATH", None)
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # another GaussViz, started from this one, sets it anew
