"""A column's name is never markup, a formula or code."""

import ast
import csv
import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from driver import table_of
from PySide6.QtGui import Qt, QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QWidget

from gaussviz.controllers import projecting, reports
from gaussviz.controllers.loading import table_document, with_topic
from gaussviz.export.job import export_now
from gaussviz.export.request import Request
from gaussviz.files.scripts import script_for
from gaussviz.topics import TOPICS

NAMES = "<b>x</b>", "=1+1", '<img src="a"> $y$ "); stop("'


@pytest.fixture
def document():
    return table_document(replace(table_of(np.random.default_rng(0).normal(size=(30, 3))), names=NAMES))


def test_in_labels_and_tooltips(ui, document):
    ui.session.start_over(document)
    ui.settle()
    ui.hover("heat-map", ui["heat-map"].cell_box(0, 1).center().toTuple())
    seen = set()
    for scene in (document, projecting.hold(document, 2)):
        for topic in TOPICS:
            ui.session.start_over(with_topic(scene, topic))
            ui.typeset()
            for each in ui.window.findChildren(QWidget):
                formatted = isinstance(each, QLabel) and each.textFormat() != Qt.TextFormat.PlainText
                for text in filter(Qt.mightBeRichText, (each.toolTip(), each.text() if formatted else "")):
                    assert not any(name in text for name in NAMES[::2]), (topic, each.objectName())
                    seen.add(QTextDocumentFragment.fromHtml(text).toPlainText())
            assert {"<b>x</b>", "=1+1"} <= {text for text, _size in ui.drawn_texts()} or topic == "transform"
    assert any(NAMES[0] in text for text in seen)


@pytest.mark.parametrize("subject", ["plane", "surface", "ellipsoid", "pairs"])
def test_in_svg(ui, document, subject):
    svg = ElementTree.fromstring(export_now(document, Request(subject, "svg", (900, 600))))
    assert "<b>x</b>" in "".join(svg.itertext())
    assert not any(each.tag.endswith(("}b", "}img")) for each in svg.iter())


def test_copied_code_has_none_of_them(document):
    for language in ("python", "r"):
        assert not any(name in script_for(document, language) for name in NAMES)
    ast.parse(script_for(document, "python"))


def test_in_what_a_spreadsheet_gets(document):
    tables = [
        (export(document).decode("utf-8-sig"), ",") for export in (reports.rows_csv, reports.samples_csv)
    ]
    for text, separator in (*tables, (reports.summary_text(document, "."), "\t")):
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert {"<b>x</b>", "'=1+1"} <= set(cells)
        assert not any(cell.startswith("=") for cell in cells)
