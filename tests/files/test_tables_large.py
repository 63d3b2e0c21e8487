"""Tables longer than the sample, which are read in blocks, and workbooks."""

import csv
import io
import zipfile
from contextlib import suppress
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaussviz.files.tables import Choice, is_table_text, load_table, read_table, reading, survey, text_source
from gaussviz.files.writing import FileProblem
from gaussviz.model.table import LeftOut

FILLER = [[f"p{index}", index + 0.5, index * index % 7] for index in range(60)]


def small_blocks():
    return patch.multiple(text_source, WHOLE=50, HEAD=50, TAIL=40, BLOCK=150)


def written(rows, separator=",", mark="."):
    text = io.StringIO()
    spelled = [[repr(c).replace(".", mark) if isinstance(c, float) else c for c in row] for row in rows]
    csv.writer(text, delimiter=separator).writerows(spelled)
    return text.getvalue()


def outcome(text, separator):
    try:
        table = read_table(survey(text, separator=separator), Choice(("x", "y"), None, "name"))
    except FileProblem as problem:
        return str(problem)
    return table.values.tolist(), table.rows.tolist(), table.labels.tolist(), set(table.left_out)


@given(
    st.lists(st.tuples(*[st.floats(-1e150, 1e150)] * 2), min_size=1, max_size=20),
    st.sampled_from([",", ";", "\t", " ", "|"]),
    st.sampled_from(".,"),
)
def test_every_number_comes_back_exactly(pairs, separator, mark):
    rows = [*FILLER, *(["q", *pair] for pair in pairs), FILLER[1]]
    text = written([["name", "x", "y"], *rows], separator, mark)
    with small_blocks():
        assert load_table(text).values.tolist() == [row[1:] for row in rows]
    assert load_table(text).values.tolist() == [row[1:] for row in rows]


CELLS = [
    "",
    "NA",
    "abc",
    "True",
    "1e999",
    "-inf",
    "2",
    "1,234",
    " 7 ",
    "two\nlines",
    'a "b"',
    "9" * 30,
    "# c",
    "-",
]


@given(
    st.lists(st.lists(st.sampled_from(CELLS) | st.floats(-9, 9), max_size=4), max_size=12),
    st.sampled_from([",", ";", "\t", " "]),
)
def test_blocks_agree_with_reading_row_by_row(odd_rows, separator):
    text = written([["Title"], ["name", "x", "y"], *FILLER, *odd_rows, *FILLER, ["Total", 1, 2]], separator)
    with small_blocks():
        in_blocks = outcome(text, separator)
    assert in_blocks == outcome(text, separator)


@given(st.text('01.,;\t "\n\r#-ex|(', max_size=60) | st.text(max_size=30), st.sampled_from([None, 0, 1, 3]))
def test_any_text_is_read_or_refused(text, header_row):
    is_table_text(text)
    with suppress(FileProblem):
        found = survey(text, header_row=header_row)
        assert np.isfinite(read_table(found, found.choice).values).all()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_what_lies_beyond_the_sample_is_found(tmp_path, encoding):
    rows = [
        ["name", "x", "y"],
        *FILLER * 300,
        [],
        ["阿德利企鹅在托尔森岛", 1, 2],
        ["q", "oops", 3],
        *FILLER * 300,
    ]
    (path := tmp_path / "a.csv").write_bytes(written([*rows, ["Total", 1, 2]]).encode(encoding))
    with patch.object(text_source, "BLOCK", 50_000):
        table = load_table(path, label="name")
    assert (table.rows[18_000], table.labels[18_000].decode()) == (18_003, "阿德利企鹅在托尔森岛")
    assert table.left_out == (LeftOut("text", "x", 1, 18_004, "oops"),)
    assert table.rows[-1] == len(rows)
    assert table.values.flags.c_contiguous


def test_progress_rises_and_may_cancel():
    def cancel(_share):
        raise KeyboardInterrupt

    with small_blocks():
        found, shares = survey(written(FILLER * 300)), []
        read_table(found, found.choice, shares.append)
        with pytest.raises(KeyboardInterrupt):
            read_table(found, found.choice, cancel)
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1


def test_past_the_limits_nothing_is_parsed():
    found = survey("x\n" + "1\n" * 2_100_000)
    with pytest.raises(FileProblem, match="more than 2,000,000 rows"):
        read_table(found, found.choice, pytest.fail)
    with pytest.raises(FileProblem, match="101 columns are chosen"):
        load_table(written([[0.5] * 101] * 3))


def test_the_limits_are_exact(monkeypatch):
    monkeypatch.setattr(reading, "MOST_CELLS", 120)
    with small_blocks():
        assert len(load_table(written(FILLER)).rows) == 60
        with pytest.raises(FileProblem, match="more than 120 cells"):
            load_table(written([*FILLER, FILLER[0]]))


def write_workbook(path, sheets):
    """sheets: by name, the number of the first row and the rows, which begin in column B."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def cell(value, place):
        if not isinstance(value, str):
            return f'<c r="{place}"><v>{value}</v></c>'
        if value.startswith("#"):
            return f'<c r="{place}" t="e"><v>{value}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'

    def cells(row, at):
        return "".join(cell(value, f"{'BCDE'[index]}{at}") for index, value in enumerate(row))

    with zipfile.ZipFile(path, "w") as book:
        entries = links = ""
        for index, (name, (first, rows)) in enumerate(sheets.items(), 1):
            entries += f'<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>'
            links += (
                f'<Relationship Id="r{index}" Type="{relations}/worksheet" Target="worksheets/{index}.xml"/>'
            )
            data = "".join(f'<row r="{at}">{cells(row, at)}</row>' for at, row in enumerate(rows, first))
            book.writestr(
                f"xl/worksheets/{index}.xml", f"<worksheet {main}><sheetData>{data}</sheetData></worksheet>"
            )
        book.writestr(
            "xl/workbook.xml", f'<workbook {main} xmlns:r="{relations}"><sheets>{entries}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        link = f'<Relationship Id="r" Type="{relations}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")


@pytest.mark.parametrize("copies", [1, 150])
def test_a_workbook_opens_on_its_first_table(tmp_path, copies):
    rows = [["name", "x", "y"], ["a", 1.234, "2,5"], ["b", "#DIV/0!", 1], *FILLER * copies, ["Total", 1, 2]]
    sheets = {
        "Empty": (1, []),
        "Cover": (1, [["Report"], ["Version", 2]]),
        "Data": (3, rows),
        "More": (1, FILLER),
    }
    write_workbook(path := tmp_path / "book.xlsx", sheets)
    found = survey(path)
    table = read_table(found, found.choice)
    assert (found.sheet, found.sheets, table.names) == ("Data", tuple(sheets), ("x", "y"))
    assert (table.values[0].tolist(), table.rows[0], table.rows[-1]) == ([1.234, 2.5], 4, len(rows) + 1)
    assert table.left_out == (LeftOut("text", "x", 1, 5, "#DIV/0!"),)
    assert len(load_table(path, sheet="More").rows) == 60
    for sheet, cause in [("Empty", "It is empty"), ("Other", "Its sheets are: Empty, Cover, Data, More")]:
        with pytest.raises(FileProblem, match=cause):
            load_table(path, sheet=sheet)
