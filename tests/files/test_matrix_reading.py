import re
import time

import numpy as np
import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from gaussviz.files.matrix_reading import MAX_DIM, read_matrix, read_vector
from gaussviz.text.parsing import UnreadableText


def pmatrix(body):
    return r"\begin{pmatrix}" + body + r"\end{pmatrix}"


# Not symmetric, so that a transposition shows.
ONE_TO_FOUR = [
    *["1,2;3,4", "1, 2; 3, 4;", "1 2; 3 4", "1 2\n3 4", "1,2\r\n3,4\r\n", "1;2\n3;4", "1 2;\n3 4;"],
    *["１，２；３，４", "【【1，2】，【3，4】】", "Σ＝［1、2；3、4］", "Σ₁ = [1\u30002；3\u30004]"],
    *["[[1, 2], [3, 4]]", "((1, 2), (3, 4))", "{{1, 2}, {3, 4}}", "[1, 2], [3, 4]", "[[1. 2.] [3. 4.]]"],
    "cov = np.array([\n\t[1, 2],  # first\n\t[3, 4],\n], dtype=np.float64)  # done",
    "import numpy as np\nself.cov = numpy.asarray([[1, 2], [3, 4]], float)",
    "Out[3]: \narray([[1., 2.],\n       [3., 4.]], dtype=float32)",
    "[[np.float64(1.0), np.float64(2.0)], [np.float64(3.0), np.float64(4.0)]]",
    *[">>> np.array([[1, 3], [2, 4]]).T", "matrix([[1, 2], [3, 4]])", "tensor([[1., 2.], [3., 4.]])"],
    *[
        "0.5 * np.array([[2, 4], [6, 8]])",
        "np.array([[3, 6], [9, 12]]) / 3",
        "-np.array([[-1, -2], [-3, -4]])",
    ],
    "     a    b\na  1.0  2.0\nb  3.0  4.0",
    "     0    1\n0  1.0  2.0\n1  3.0  4.0",
    "0    1\n0  1.0  2.0\n1  3.0  4.0",
    "     length (cm)  Column 2\nlength (cm)  1.0  2.0\nColumn 2  3.0  4.0",
    ";a (cm);b (cm)\na (cm);1,0;2\nb (cm);3;4",
    *[",a,b\na,1,2\nb,3,4", '"","a b","c"\n"a b",1,2\n"c",3,4', "  a b\n1 1 2\n2 3 4", "a b\n1 2\n3 4"],
    *["[1 2; 3 4]", ">> S = [1, 2; 3, 4];", "[1 2\n 3 4]", "[1 ...\n 2; 3 4]", "[1 3; 2 4]'", "[1 3; 2 4].'"],
    *[
        "[[1 2]; [3 4]]",
        "1/2*[2 4; 6 8]",
        "1/2 [2 4; 6 8]",
        "[2 4; 6 8]./2",
        "[2 / 2 2; 3 4]",
        "[1\t2\n3\t4]",
    ],
    "[1 2;\n 3 4];  % covariance",
    "ans =\n\n     1     2\n     3     4\n\n",
    "S =\n\n   1.0e+03 *\n\n    0.0010    0.0020\n    0.0030    0.0040\n",
    "  Column 1\n\n   1\n   3\n\n  Column 2\n\n   2\n   4\n",
    *["Sigma <- matrix(c(1, 3, 2, 4), nrow = 2)", "matrix(c(1,3, 2,4), 2, 2)", "matrix(c(1,3,2,4), ncol=2L)"],
    *["matrix(c(1, 2, 3, 4), 2, byrow = TRUE)", "matrix(c(1,2,3,4), 2, 2, T)", "t(matrix(c(1,2,3,4), 2))"],
    "matrix(nrow = 2, c(1, 3,\n 2, 4), byrow = FALSE, dimnames = list(c('a', 'b'), c('a', 'b')))",
    *["rbind(c(1, 2), c(3, 4))", "cbind(a = c(1, 3), b = c(2, 4))"],
    "     [,1] [,2]\n[1,]    1    2\n[2,]    3    4",
    "##      a b\n## [1,] 1 2\n## [2,] 3 4",
    pmatrix(r"1 & 2 \\ 3 & 4"),
    "$$\n\\boldsymbol{\\Sigma}_{1} = \\begin{bmatrix}\n1 & 2 \\\\[2pt]\n3 & 4 \\\\\n\\end{bmatrix}.\n$$",
    r"\[ \hat{\mathbf{\Sigma}} = \left[\begin{array}{c|c} 1 & 2 \\ \hline 3 & 4 \end{array}\right] \]",
    r"\Sigma = \frac{1}{2}\left(\begin{matrix} 2 & 4 \\ 6 & 8 \end{matrix}\right)",
    r"$\tfrac12 \cdot " + pmatrix(r"2&4\\6&8") + "$",
    r"0{,}5\," + pmatrix(r"2&4\\6&8"),
    "10^{3}" + pmatrix(r"10^{-3} & 2 \times 10^{-3} \\ 0,003 & 0{,}004"),
    pmatrix(r"\phantom{-}1 & \frac{6}{3} \\ -\dfrac{-6}{2} & \mathbf{4}"),
    pmatrix(r"1&3\\2&4") + r"^\top",
    r"1 & 2 \\ 3 & 4",
    *["1\t2\r\n3\t4\r\n", "1,00\t2,00\n3,00\t4,00", "\t\t\n\t1\t2\t\n\t3\t4\t\n", "a\tb\n1\t2\n3\t4"],
    *["\t身高\t体重\n身高\t1\t2\n体重\t3\t4", "a\t1\t2\nb\t3\t4", "cov\t2020\t2021\n2020\t1\t2\n2021\t3\t4"],
]
OTHERS = [
    ("5,2,1;2,2,0;1,0,3", [[5, 2, 1], [2, 2, 0], [1, 0, 3]]),
    *[
        (text, [[4]])
        for text in ["4", "[4]", "[[4.]]", "ans = 4", "[1] 4", "matrix(4)", "np.diag([4])", "$4$"]
    ],
    ("0,75", [[0.75]]),
    ("     0\n0  4.0", [[4]]),
    ("5\n5 7", [[5, 5], [5, 7]]),
    ("a b c d e\n" + "1 1 1 1 1\n" * 5, np.ones((5, 5))),
    *[
        (text, [[4, 0], [0, 1]])
        for text in [
            *["np.diag([4, 1])", "diag([4 1])", "diag([4; 1])", "diag(c(4, 1))", "diag(4, 1)"],
            *[r"\operatorname{diag}(4, 1)", "Diagonal Matrix\n\n   4   0\n   0   1\n"],
        ]
    ],
    (r"\Sigma = \mathrm{diag}(2, 3)", [[2, 0], [0, 3]]),
    *[
        (text, [[3, 0], [0, 3]])
        for text in ["3 * np.eye(2)", "eye(2, 2)*3", "3 * diag(2)", "diag(3, nrow = 2)", r"\Sigma = 3 I_2"]
    ],
    *[
        (text, [[0.5, -0.25], [-0.25, 1.234]])
        for text in [
            *["0,5\t-0,25\n-0,25\t1,234", "0,5 -0,25\n-0,25 1,234", "0,5;-0,25\n-0,25;1,234"],
            *["0,5 −0,25; −0,25 1,234", '"0,5","-0,25"\n"-0,25","1,234"', "[1/2 -1/4; -1/4 1.234]"],
            *["\tColumn 1\tColumn 2\r\nColumn 1\t0,5\t\r\nColumn 2\t-0,25\t1,234\r\n"],
            *["0.5\t\n-0.25\t1.234", "0.5\t-0.25\n\t1.234", "0.5\n-0.25 1.234"],
        ]
    ],
    ("1,234.5\t1,000\n1,000\t2,000", [[1234.5, 1000], [1000, 2000]]),
    ("1.0e+03 *\n1.0011 0\n0 1", [[1001.1, 0], [0, 1000]]),
    (
        "   a  b  \\\na  1  2   \nb  4  5   \nc  7  8   \n\n   c\na  3\nb  6\nc  9",
        np.arange(1, 10).reshape(3, 3),
    ),
    (
        " [,1] [,2]\n[1,] 1 2\n[2,] 4 5\n[3,] 7 8\n [,3]\n[1,] 3\n[2,] 6\n[3,] 9",
        np.arange(1, 10).reshape(3, 3),
    ),
]
REFUSED = {
    "no numbers": ["", " \n", "[]", "Sigma ="],
    "must be square": ["1 2 3 4", "1,2,3,4", "[1, 2, 3, 4]", "matrix(c(1,2,3,4))", "eye(2, 3)", "5\n2"],
    "differ in length": ["1,2;3", "4;1,2", "5\n2,2", "4,1\n1 2", "[[1], [2, 3]]", pmatrix(r"1\\2&3")],
    "is empty": ["1,,2;3,4,5;6,7,8", "1\t2\n3\t\t", pmatrix(r"1&\\2&3"), "1\t2\t3\n\t4\t5\n6\t7\t8"],
    "not a number": ["nan 1; 1 2", "1\t#DIV/0!\n2\t3", "[1 - 2; 3 4 5]", "[[a, 0], [0, b]]", "1\t5%\n5%\t1"],
    # A symmetric matrix whose first number was missed has edges that could pass for names.
    "row 1 has 2 and row 2 has 3": ["2 1\n2 2 0\n1 0 3"],
    "row 1, column 1 is empty": ["\t2\t1\n2\t2\t0\n1\t0\t3"],
    "do not pair up": ["[[1, 2], [3, 4]", "[1 2; 3 4)"],
    "could mean 1.234 or 1234": ["1,234", "1,234\t2\n2\t3", pmatrix(r"1{,}234&2\\2&3")],
    "commas": ["[0,5 0,2; 0,2 0,5]", "1,000,2;2,3,4;5,6,7", "1 200,3;3,4"],
    "different things": ["diag(2, 3)", "np.diag([1, 2], 1)", "np.diag([1] * 3)"],
    "left out": ["[[1, ..., 2], [3, ..., 4]]", pmatrix(r"1 & \cdots \\ \vdots & 1")],
    "different orders": ["\ta\tb\nb\t1\t2\na\t3\t4"],
    "needs 4 numbers, not 3": ["matrix(c(1, 2, 3), 2, 2)"],
    "divides by zero": ["eye(2) / 0"],
    "too small": ["1e-300 * [1e-300 0; 0 1]"],
    "too large": [
        "np.eye(13)",
        "diag(99999999)",
        "1e300 * [1e300 0; 0 1]",
        "0 " * 10**6,
        ("1 " * 13 + "\n") * 13,
    ],
    "cannot be read": [
        *["np.linalg.inv([[1, 2], [3, 4]])", "solve(diag(2))", "__import__('os').getcwd()", "[1 2; 3 4]^-1"],
        *["[1 2; 3 4] * [1 2; 3 4]", "2 / [1 2; 3 4]", "eye(2) + eye(2)", "[[[1]]]", "[[1; 2], [3; 4]]"],
        *["np.eye(2, k=1)", "np.array([[1, 2], [3, 4]], order='F')", "np.array([[1.5]], dtype=int)"],
        *["matrix(c(1,2,3,4), 2, byrow = yes)", "array(c(1,2,3,4), dim = c(2, 2))", "[[sqrt(2), 0], [0, 1]]"],
        *[
            r"\sigma^2" + pmatrix(r"1&0\\0&1"),
            r"\begin{vmatrix}1&2\\3&4\end{vmatrix}",
            "[" * 2000 + "1" + "]" * 2000,
        ],
        *[
            pmatrix(r"1\frac{1}{2}&0\\0&1"),
            pmatrix(r"1&2\\3&4") + "^{-1}",
            "[1 2; 3 4] + 1",
            "[1 2; 3 4] oops",
        ],
    ],
    "“": [
        '1\t"2\n3"\n3\t4',
        *[pmatrix(r"0.\bar{3}"), '"1"2,3\n3,4', "rbind(rbind(1, 2), rbind(3, 4))"],
        *[
            r"\Sigma^{-1} = " + pmatrix(r"1&2\\3&4"),
            r"2\Sigma = " + pmatrix(r"1&2\\3&4"),
            "inv(S) = [1 2; 3 4]",
        ],
        *["cov *= [[1, 2], [3, 4]]", "s * [1 2; 3 4]", "diag(2) %*% diag(2)", "[[4, 2], [2, 4]] % 3"],
    ],
}
VECTORS = [
    " a \n-1 \n b \n 2 ",
    *["-1,2", "-1, 2", "-1 2", "-1;2", "−１，２", "（-1，2）", "[-1 2]", "[-1; 2]", "[-1 2]'", "(-1, 2)ᵀ"],
    *["mu <- c(-1,2)", "c(a = -1, b = 2)", "np.array([-1, 2])", "[[-1], [2]]", "[-2, 4] / 2", "-2/2,2e0"],
    *["-1\t2\r\n", "-1\r\n2\r\n", "-1,0\n2,0", "-1,0\t2,0", "x\ty\n-1\t2", "x\t-1\ny\t2", "mean\n-1\n2"],
    *["a,b\n-1,2", "[1] -1  2", " a  b \n-1  2 ", "0   -1.0\n1    2.0\ndtype: float64", "mu =\n\n  -1\n   2"],
    *[r"\boldsymbol\mu = " + pmatrix(r"-1\\2"), r"$\mu = (-1,\; \frac{4}{2})^T$"],
]


@pytest.mark.parametrize("text", ONE_TO_FOUR)
def test_every_spelling_keeps_cells_in_place(text):
    assert read_matrix(text).tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(("text", "expected"), OTHERS)
def test_reads_a_matrix(text, expected):
    np.testing.assert_array_equal(read_matrix(text), np.array(expected, dtype=float), strict=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(text, cause) for cause in REFUSED for text in REFUSED[cause]],
    ids=lambda text: text[:40],
)
def test_a_refused_matrix_names_the_cause(text, cause):
    with pytest.raises(UnreadableText, match=re.escape(cause)):
        read_matrix(text)


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("size", [1, 2, 6, 8, 9, MAX_DIM])
def test_reads_what_numpy_prints_even_when_lines_wrap(show, size):
    matrix = np.random.default_rng(size).normal(size=(size, size)).round(8)
    np.testing.assert_array_equal(read_matrix(show(matrix)), matrix)
    np.testing.assert_array_equal(read_vector(show(matrix[0])), matrix[0])


@pytest.mark.parametrize("text", VECTORS)
def test_reads_a_vector(text):
    assert read_vector(text).tolist() == [-1, 2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("3", [3]), ("0,5", [0, 5]), ("100,200", [100, 200]), ("c(1,5, 2,5)", [1, 5, 2, 5])],
)
def test_a_comma_in_a_typed_vector_separates(text, expected):
    assert read_vector(text).tolist() == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2; 3 4", "one row or column"),
        ("[1 2\n3 4]", "one row or column"),
        *[
            (text, "commas")
            for text in ["4,1;1,2", "1,5 2,5", "(1,5, 2,5)", "0,05", "1,000", "1,2/(3)", pmatrix("1,2")]
        ],
        *[(text, "not a number") for text in ["x,1", "pi 1 2", "nan\n1\n2", "NA\t1\t2", "x\n1e\n2"]],
        *[(text, "is empty") for text in ["1,,2", "1\t\t2", "1\n\n2"]],
        ("[0] * 3", "different things"),
        ("1 " * 13, "too large"),
    ],
)
def test_a_refused_vector_names_the_cause(text, cause):
    with pytest.raises(UnreadableText, match=cause):
        read_vector(text)


@pytest.mark.parametrize(
    "unit", ["1", "1,", "1 ", " \n", "\t", "\n\t", "-", "1*", "(1)'", "a", "[1] ", "1{,}"]
)
@pytest.mark.parametrize("frame", ["{}", "[{}]", "{}[1]", "1\t2{}x", r"\Sigma={}"])
def test_long_text_is_refused_quickly(unit, frame):
    start = time.process_time()
    with pytest.raises(UnreadableText):
        read_matrix(frame.format(unit * (290 if "\n" in unit else 9900 // len(unit))) + "?")
    assert time.process_time() - start < 1


PIECES = [
    *"0123,,;; \t\n\n[]()-./*'\"&=a$",
    *["c(", "diag(", "eye(", "matrix(", "rbind(", "nrow=", "[1,]", "[1] ", "1e3 *\n", "Column 1\n", "10^"],
    *[r"\begin{pmatrix}", r"\end{pmatrix}", r"\\", r"\frac", "\ndtype: float64", "[1 2]"],
]


@seed(0)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_finite_numbers_or_a_refusal(text):
    for read, axes in [(read_vector, 1), (read_matrix, 2)]:
        try:
            values = read(text)
        except UnreadableText as refusal:
            assert str(refusal).endswith(".")
        else:
            assert values.ndim == axes and values.size and np.isfinite(values).all()
