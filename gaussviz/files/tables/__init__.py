"""Tables as people save them: `survey` finds the layout from a sample, and `read_table` parses once."""

from gaussviz.files.tables.clipboard import is_table_text
from gaussviz.files.tables.columns import MOST_GROUPS, Choice, Column
from gaussviz.files.tables.reading import choose, load_table, read_table
from gaussviz.files.tables.remarks import left_out_text
from gaussviz.files.tables.surveying import SUFFIXES, Survey, survey
from gaussviz.files.tables.text_source import ENCODINGS

__all__ = [
    "ENCODINGS",
    "MOST_GROUPS",
    "SUFFIXES",
    "Choice",
    "Column",
    "Survey",
    "choose",
    "is_table_text",
    "left_out_text",
    "load_table",
    "read_table",
    "survey",
]
