"""How tables are laid out and spelled, and what is left out of them."""

import numpy as np
import pytest

from gaussviz.files.tables import Choice, is_table_text, left_out_text, load_table, read_table, survey
from gaussviz.files.writing import FileProblem
from gaussviz.model.table import LeftOut, Table
from gaussviz.resources import resource

VALUES = [[1.5, 20], [-2.25, 1300], [4, 7]]
BODY = "1.5,20\n-2.25,1300\n4,7\n"
LABELLED = "Ann,1.5,20\nBo,-2.25,1300\nCy,4,7\n"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("x,y\n" + BODY, [2, 3, 4]),
        ("x,y\r1.5,20\r\n-2.25,1300\n4,7", [2, 3, 4]),
        ("x;y;\n1,5;20;\n-2,25;1.300;\n4;7;\n;;\n", [2, 3, 4]),
        ("x,y\n1.5,20,\n-2.25,1300,\n4,7,\n", [2, 3, 4]),
        ("x\ty\n1,5\t20\n−2,25\t1\u00a0300\n4\t7\n", [2, 3, 4]),
        ('"x", "y"\n"1,5", "20"\n"-2,25", "1300"\n"4", "7"\n', [2, 3, 4]),
        ('x,y\n$1.50,20\n($2.25),"1,300"\n400%,７\n', [2, 3, 4]),
        ("x;y\n1.5D+00;2e1\n2.25-;1'300\n+4.;7\n", [2, 3, 4]),
        ("  x   y\n 1,5\t 20\n-2,25  1300 \n 4 7\n", [2, 3, 4]),
        ("| x | y |\n|---|---|\n| 1.5 | 20 |\n| -2.25 | 1300 |\n| 4 | 7 |\n", [3, 4, 5]),
        ("```csv\nx,y\n" + BODY + "```\n", [3, 4, 5]),
        ("sep=;\nx;y\n1.5;20\n-2.25;1300\n4;7\n", [3, 4, 5]),
        ("Results, 2024\n\nx,y\n1.5,20\n\n-2.25,1300\n  \n4,7\n\n", [4, 6, 8]),
        ("Author:,Ann\nSamples:,3\nx,y\n" + BODY, [4, 5, 6]),
        ("Author,Ann\nSamples,3\n\nname,x,y\n" + LABELLED, [5, 6, 7]),
        ("# run 7\n# x y\n1.5 20\n# paused at 12 for 5 s\n-2.25 1300\n4 7\n", [3, 5, 6]),
        ("x,y\n,kg\n" + BODY, [3, 4, 5]),
        ("x,y\n-,-\n" + BODY, [3, 4, 5]),
        ("x,y\ncm,kg\n" + BODY, [3, 4, 5]),
        (",Size,Size\nname,x,y\n,(cm),(kg)\n" + LABELLED, [4, 5, 6]),
        ('"x" "y"\n"7" 1.5 20\n"a b" -2.25 1300\n"9" 4 7\n', [2, 3, 4]),
        ('"x","y"\n"7",1.5,20\n"8",-2.25,1300\n"9",4,7\n', [2, 3, 4]),
        (",x,y\n0,1.5,20\n1,-2.25,1300\n2,4,7\n", [2, 3, 4]),
        ("     x     y\n0  1.5 20\n1 -2.25 1300\n2 4 7\n\n[3 rows x 2 columns]\n", [2, 3, 4]),
        ("city      x      y\nNew York  1.5    20\nOslo      -2.25  1300\nLa Paz    4      7\n", [2, 3, 4]),
        ('name,x,y\n"two\nlines",1.5,20\n5" nail,-2.25,1300\n#3,4,7\n', [2, 3, 4]),
        ("name,x,y\n" + LABELLED + "Total,3.25,1327\n\nSource: own data, 2024\n", [2, 3, 4]),
        ("name,x,y\n" + LABELLED + "Min,-2.25,7\nMax,4,1300\nMean,1.08,442\nSD,3.1,743\n", [2, 3, 4]),
        ("x,y\n" + BODY + "\n3.25,1327\n", [2, 3, 4]),
    ],
)
def test_every_spelling_gives_the_same_table(text, rows):
    table = load_table(text)
    assert (table.names, table.values.tolist(), table.rows.tolist()) == (("x", "y"), VALUES, rows)
    assert table.left_out == ()


@pytest.mark.parametrize(
    ("text", "names", "values"),
    [
        (BODY, ("Column 1", "Column 2"), VALUES),
        ("My data\n" + BODY, ("Column 1", "Column 2"), VALUES),
        ("My own data\n" + LABELLED, ("Column 2", "Column 3"), VALUES),
        ("Country,2019,2020\n" + LABELLED, ("2019", "2020"), VALUES),
        ("0,1\n" + BODY, ("0", "1"), VALUES),
        ("1,2\n3,4\n5,6\n", ("Column 1", "Column 2"), [[1, 2], [3, 4], [5, 6]]),
        ("My data\nx\n1\n5\n", ("x",), [[1], [5]]),
        ("x\nabc\n1\n5\n", ("x",), [[1], [5]]),
        ("a,b,c\n1,2\n3,4,5\n6,7\n", ("a", "b"), [[1, 2], [3, 4], [6, 7]]),
        ("x,y\n1,1\n1,1\n1,1\n3,3\n", ("x", "y"), [[1, 1], [1, 1], [1, 1], [3, 3]]),
        ("sep=,\nx\n1\n5\n", ("x",), [[1], [5]]),
        ("x\nabout 2\n1\n5\n", ("x",), [[1], [5]]),
        ("x,x\n" + BODY, ("x", "x (2)"), VALUES),
        ("Height (cm)\n1,5\n2,25\n", ("Height (cm)",), [[1.5], [2.25]]),
        ("a b  c d\n1.5 20\n-2.25 1300\n4 7\n", ("a b", "c d"), VALUES),
        ("a, cm;b, kg\n1,5;2,5\n3,5;4,5\n", ("a, cm", "b, kg"), [[1.5, 2.5], [3.5, 4.5]]),
        ("name,x\nPlot 12,5\nPlot 13,7\n", ("x",), [[5], [7]]),
        ("name,x\nAnn,1\nBo,5\nMax,6\n", ("x",), [[1], [5], [6]]),
        ("kind,x\nmean,1\nmode,5\nmean,2\n", ("x",), [[1], [5], [2]]),
        ("a;b\n1,5;1.234\n2,5;0.5\n", ("a", "b"), [[1.5, 1.234], [2.5, 0.5]]),
        ("day,time,x\n1/2,10:30,1\n1.3.2024,11:00,5\n", ("x",), [[1], [5]]),
    ],
)
def test_headers_and_their_lookalikes(text, names, values):
    table = load_table(text)
    assert (table.names, table.values.tolist()) == (names, values)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "größe 身高"),
        ("utf-8-sig", "größe"),
        ("utf-16", "größe 身高"),
        ("gbk", "身体质量"),
        ("cp1252", "température"),
    ],
)
def test_encodings(tmp_path, encoding, name):
    (path := tmp_path / "a.csv").write_bytes(f"{name},y\n{BODY}".encode(encoding))
    table = load_table(path)
    assert (table.source, table.names, table.values.tolist()) == ("a.csv", (name, "y"), VALUES)


def test_rows_left_out_count_under_the_first_column_that_fails():
    table = load_table("x,y\n1,2\n,abc\n3,approx. 4\nNA,1\n5,1e151\n6,-inf\n7,#DIV/0!\n8,1e150\n2,3\n")
    assert table.rows.tolist() == [2, 9, 10]
    assert table.left_out == (
        LeftOut("missing", "x", 2, 3),
        LeftOut("text", "y", 2, 4, "approx. 4"),
        LeftOut("infinite", "y", 2, 6),
    )
    assert left_out_text(table) == (
        "6 rows of 9 were left out: 2 with text such as “approx. 4” in “y” (first in row 4); 2 with an "
        "infinite or too large value in “y” (first in row 6); 2 with no value in “x” (first in row 3)."
    )


@pytest.mark.parametrize(
    "text",
    [
        "x,y\nabc,1\n" + BODY,
        "abc,1\n" + BODY,
        ",1\n" + BODY,
        "x,y\n" + BODY + "abc,1\n",
        "x,y\n" + BODY + "x,y\n",
        "x,y\n" + BODY + "NA,NA\n",
        "name,x,y\nDi,,\n" + LABELLED,
        "name,x,y\nDi,abc,def\n" + LABELLED,
        "name,x,y\n" + LABELLED + "Di,,\n",
        "x y\n1.5 20\n9\n-2.25 1300\n4 7\n",
        "x y\nabc 1\n1.5 20\n-2.25 1300\n4 7\n",
    ],
)
def test_a_bad_first_or_last_row_is_reported_like_any_other(text):
    table = load_table(text)
    assert table.values.tolist() == VALUES
    assert table.names[0] in ("x", "Column 1")
    assert left_out_text(table).startswith("1 row of 4 was left out: 1 with ")


def test_left_out_text_has_words_for_nothing_for_logarithms_and_for_many_causes():
    def text(*left_out):
        return left_out_text(Table("", ("x",), np.ones((1, 1)), np.ones(1, np.int32), left_out=left_out))

    assert text() == "No rows were left out."
    assert "no logarithm, as “x” is zero or negative (row 7)" in text(LeftOut("not-positive", "x", 1, 7))
    many = text(*[LeftOut("missing", name, 2, 7) for name in "abcde"], LeftOut("text", "f", 1, 9, "oops"))
    assert "“oops”" in many and many.endswith("4 with no usable value in other columns.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "It is empty"),
        ("x,y\n", "no rows of data"),
        ("x,y\na,b\n", "No column holds numbers"),
        ("a,b,c\n1,1,\n2,2,\n,1,1\n,2,2\n1,,2\n2,,1\n", "No row has a number in every chosen column"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "Row 2 has 4 cells, but the table has 2"),
        ("name,x\nAnn,12,345\nBo,23,456\n", "Row 2 has 3 cells"),
        ("x,y\n1,2\n3,1,300\n4,5\n", "Row 3 has 3 cells"),
        ('name,x\nAnn,1\n"Bo,2\nCy,3\n"Di",4\n', "Row 3 opens a quotation mark"),
        ("x\ty\n1,234\t5\n2,345\t6\n", "“1,234” could mean 1.234 or 1234"),
        ("x;y\n1.234;5\n800;6\n", "“1.234” could mean 1.234 or 1234"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(FileProblem, match=cause):
        load_table(text)


def test_files_that_are_no_tables(tmp_path):
    (tmp_path / "a.csv").write_bytes(np.random.default_rng(0).bytes(4000))
    (tmp_path / "b.xlsx").write_bytes(b"PK\x03\x04 and no more")
    for name, cause in [("a.csv", "neither"), ("b.xlsx", "damaged"), ("c.csv", "does not exist")]:
        with pytest.raises(FileProblem, match=f"“{name}” could not be read.*{cause}"):
            load_table(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ('x,y\n"1,234",5\n800,6\n', "“1,234” was read as 1234"),
        ("x;y\n1,234;5\n2,345;6\n", "“1,234” was read as 1.234"),
        ("1,5\n2,25\n", "“1,5” was read as two columns"),
        ("name,2019,2020\n" + LABELLED, "Row 1 was taken for the header"),
        ("name,x,y\n" + LABELLED + "Subtotal,3.25,1327\nDi,1,1\n", "Row 5 (“Subtotal”) looks like a total"),
        ("x,y\n" + BODY + "\nu,v\n" + BODY, "Row 6 seems to begin another table"),
    ],
)
def test_a_guess_that_decides_the_numbers_is_explained(text, doubt):
    (said,) = survey(text).doubts
    assert doubt in said


@pytest.mark.parametrize(
    ("text", "correction", "values"),
    [
        ("x\ty\n1,234\t5\n", {"decimal": ","}, [[1.234, 5]]),
        ("x\ty\n1,234\t5\n", {"decimal": "."}, [[1234, 5]]),
        ("1,5\n2,25\n", {"separator": " "}, [[1.5], [2.25]]),
        ("10,30\n1,2\n", {"header_row": 1}, [[1, 2]]),
        ("0,1\n1.5,2\n", {"header_row": 0}, [[0, 1], [1.5, 2]]),
        ("firm,x\nShell,1\nTotal,2\n", {"keep_footer": True}, [[1], [2]]),
    ],
)
def test_corrections_are_obeyed(text, correction, values):
    found = survey(text, **correction)
    assert read_table(found, found.choice).values.tolist() == values


def test_identifiers_are_offered_but_not_proposed():
    lines = [
        f"{i + 1},{900 - 7 * i},0{i}77,{2000 + i % 3},P{i},{'ab'[i % 2]},{i * i},{i / 4}," for i in range(8)
    ]
    found = survey("n,patient_id,plot,year,name,arm,x,y,rare\n" + "\n".join(lines) + "5")
    assert found.choice == Choice(("x", "y"), "arm", "name")
    reasons = [sentence.partition(": ")[2] for sentence in found.passed_over(["x", "y"])]
    assert reasons == ["n, patient_id, plot, year.", "rare."]
    assert read_table(found, Choice(("YEAR ", "n"))).values[1].tolist() == [2001, 2]


def test_a_column_with_units_in_its_cells_is_named():
    assert survey("x,y\n12 kg,3\n13 kg,4\n").passed_over(["y"])[0].endswith("more text than numbers: x.")


def test_a_counter_stays_where_it_is_needed():
    assert load_table("x,y\n" + "".join(f"{i},{i * i}\n" for i in range(20))).names == ("x", "y")
    times = load_table("t\n" + "".join(f"{1700000000 + i}\n" for i in range(5)))
    assert times.values.mean() == 1700000002


def test_groups_and_labels():
    text = f"g,name,x\nb,NA,1\n,{'长' * 20},2\nNone,c,3\nNA,d,4\ngone,e,\nb,f,5\n"
    table = load_table(text, group="g", label="name")
    assert (table.group_names, table.groups.tolist()) == (("b", "(no group)", "None"), [0, 1, 2, 1, 0])
    assert [label.decode() for label in table.labels] == ["NA", "长" * 13, "c", "d", "f"]
    nine = survey("g,x\n" + "".join(f"g{i},{i}\n" for i in range(9)))
    with pytest.raises(FileProblem, match="more than 8 groups"):
        read_table(nine, Choice(("x",), "g"))
    assert len(read_table(nine, Choice(("x",), "g", most_groups=9)).group_names) == 9


@pytest.mark.parametrize(
    ("columns", "cause"),
    [([], "at least one"), (["x", "X"], "twice"), (["z"], "no column “z”. Its columns are: x, y")],
)
def test_a_bad_choice_is_refused(columns, cause):
    with pytest.raises(FileProblem, match=cause):
        load_table("x,y\n" + BODY, columns)


@pytest.mark.parametrize(
    ("name", "group", "shape", "groups", "mean"),
    [
        ("faithful", None, (272, 2), 0, 3.487783),
        ("iris", "species", (150, 4), 3, 5.843333),
        ("penguins", "species", (342, 4), 3, 43.92193),
        ("anscombe", "set", (44, 2), 4, 9),
    ],
)
def test_the_example_data(name, group, shape, groups, mean):
    table = load_table(resource("data", f"{name}.csv"), group=group)
    assert (table.values.shape, len(table.group_names)) == (shape, groups)
    assert table.values[:, 0].mean() == pytest.approx(mean)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BODY, True),
        ("x\ty\r\n1\t2\r\n3\t4\r\n5\t7\r\n", True),
        ("name,x,y\n" + LABELLED, True),
        ("a,b,c\n1,2,3\n4,5,7\n", True),
        ("height\n" + "1.5\n" * 13, True),
        ("1,2\n" * 50_000, True),
        ("5\t2\n2\t2", False),
        ("5\t2\n2\toops", False),
        ("\tx\ty\nx\t5\t2\ny\t2\t2", False),
        ("1\n2 5\n3 4 9", False),
        ("[[5, 2],\n [2, 2],\n [1, 1]]", False),
        ("1, 2, 3", False),
        ("1\n2\n3", False),
        ("Dear Ann,\nsee you at 5.\nBo", False),
        ("", False),
    ],
    ids=range(15),
)
def test_pasted_data_is_told_from_a_matrix_or_a_vector(text, expected):
    assert is_table_text(text) is expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1," * 40_000, "Row 3 has more than 32,768 cells"),
        ("1," + "x" * 140_000, "Row 3 has a cell of over 131,072"),
    ],
    ids=["wide", "long"],
)
def test_a_row_past_the_limits_is_named(row, cause):
    with pytest.raises(FileProblem, match=cause):
        survey(f"a,b\n1,2\n{row}\n", separator=",")


@pytest.mark.parametrize("name", ["class", "班级", "性别", "所在小组"])
def test_a_numbered_class_is_no_variable(name):
    rows = "".join(f"{i % 3 + 1},{i * 37 % 41},{i * 11 % 29}\n" for i in range(30))
    assert survey(f"{name},a,b\n{rows}").choice.columns == ("a", "b")
