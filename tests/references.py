"""Published figures and their data, read from ../shared beside the checkout."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
FILE = SHARED / "reference-values.json"


def entries(*kinds):
    """Runs a test on each `entry` of these kinds."""
    if not FILE.exists():
        return pytest.mark.skip(reason="../shared/reference-values.json is absent")
    chosen = [entry for entry in json.loads(FILE.read_text(encoding="utf-8")) if entry["kind"] in kinds]
    return pytest.mark.parametrize("entry", chosen, ids=[entry["id"] for entry in chosen])


def rows_of(given):
    """The complete rows that an entry's input names."""
    if "points" in given:
        return np.array(given["points"], dtype=float)
    if not (SHARED / given["file"]).exists():
        pytest.skip(f"../shared/{given['file']} is absent")
    table = pd.read_csv(SHARED / given["file"])
    for column, value in given.get("where", {}).items():
        table = table[table[column] == value]
    return table[given["columns"]].dropna().to_numpy(dtype=float)
