import numpy as np
import pytest
from hypothesis import example, given, seed
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gaussviz.files.matrix_reading import MAX_DIM, read_matrix
from gaussviz.files.matrix_writing import SPELLINGS, write_matrix

MATRIX = np.array([[5, -0.5], [2, 1.5e-7]])
NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9999, 9999).map(lambda n: n / 1000)


@pytest.mark.parametrize(
    ("spelling", "text"),
    [
        ("numpy", "np.array([[5, -0.5], [2, 1.5e-7]])"),
        ("matlab", "[5 -0.5; 2 1.5e-7]"),
        ("r", "matrix(c(5, -0.5, 2, 1.5e-7), nrow = 2, byrow = TRUE)"),
        ("latex", r"\begin{pmatrix} 5 & -0.5 \\ 2 & 1.5 \times 10^{-7} \end{pmatrix}"),
        ("cells", "5\t-0.5\n2\t1.5e-7"),
    ],
)
def test_spelling(spelling, text):
    assert write_matrix(MATRIX, spelling) == text


def test_only_cells_take_a_decimal_comma():
    assert write_matrix(MATRIX, "cells", ",") == "5\t-0,5\n2\t1,5e-7"
    for spelling in SPELLINGS.keys() - {"cells"}:
        assert write_matrix(MATRIX, spelling, ",") == write_matrix(MATRIX, spelling)


def test_an_unknown_spelling_is_an_error():
    with pytest.raises(ValueError, match="fortran"):
        write_matrix(MATRIX, "fortran")


@seed(0)
@given(st.integers(1, 4).flatmap(lambda size: arrays(float, (size, size), elements=NUMBERS)))
@example(np.array([[1.234]]))
@example(np.array([[1.234, 2], [2, -12.345]]))
@example(np.array([[5e-324, 0], [-0.0, 1.7976931348623157e308]]))
@example(np.array([[0.0, 0, 1], [0, 5, 2], [1, 2, 2]]))  # its edges look like pandas' labels
@example(np.full((MAX_DIM, MAX_DIM), -1.2345678901234567e-123))
def test_everything_written_reads_back_bit_for_bit(matrix):
    for spelling, mark in [*((spelling, ".") for spelling in SPELLINGS), ("cells", ",")]:
        assert read_matrix(write_matrix(matrix, spelling, mark)).tobytes() == (matrix + 0.0).tobytes()
