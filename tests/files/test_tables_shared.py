"""Tables as people saved them. They are kept outside the project, in ../shared/files."""

import json
from pathlib import Path

import pytest

from gaussviz.files.tables import Choice, load_table, read_table, survey

SHARED = Path(__file__).parents[3] / "shared" / "files"
INDEX = SHARED / "expected.json"
EXPECTED = json.loads(INDEX.read_text(encoding="utf-8")) if INDEX.exists() else {"": {}}

pytestmark = pytest.mark.skipif(not INDEX.exists(), reason="../shared/files is not beside the project")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_reads_with_no_options(name):
    expected, found = EXPECTED[name], survey(SHARED / name)
    numeric = [column.name for column in found.columns if column.is_numeric]
    assert len(numeric) == expected["numeric_column_count"]
    if expected["has_header"]:
        assert numeric == expected["numeric_columns"]
    else:
        assert found.layout.header_row == 0 or numeric == ["thetaGM/°", "N [Imp/s]"]
    singles = [read_table(found, Choice((column,))) for column in numeric]
    assert [table.values.mean() for table in singles[:2]] == pytest.approx(expected["means"], rel=1e-9)
    assert sum(expected["rows"] - len(table.rows) for table in singles) == expected["missing_numeric_cells"]
    table = load_table(SHARED / name)
    assert len(table.rows) + sum(each.count for each in table.left_out) == expected["rows"]
    assert found.doubts == ()


@pytest.mark.parametrize(
    ("name", "label", "group", "not_chosen"),
    [
        ("tunisia_temperatures.csv", "Gabès", "Region", []),
        ("europe_fertility.csv", "Biélorussie", "Région", []),
        ("ozone_write_table.txt", "20010601", "wind", []),
        ("penguins_chinese_gbk.csv", None, "企鹅的种类", ["观测年份"]),
        ("heat_conduction_utf16.txt", None, None, ["#"]),
        ("china_trade_title.xlsx", None, None, ["Year"]),
    ],
)
def test_labels_and_groups_are_proposed_and_counters_are_not_variables(name, label, group, not_chosen):
    found = survey(SHARED / name)
    table = read_table(found, found.choice)
    assert found.choice.group == group
    assert table.labels is None if label is None else label.encode() in table.labels.tolist()
    assert [
        each.name for each in found.columns if each.is_numeric and each.name not in table.names
    ] == not_chosen
