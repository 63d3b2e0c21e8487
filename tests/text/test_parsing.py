import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gaussviz.text.parsing import UnreadableText, decimal_mark_of, normalise, parse_number, shortened

READ = {
    0.75: [
        "0.75",
        "0,75",
        "０．７５",
        "0。75",
        "０，７５",
        ".75",
        ",75",
        "+0.75",
        " 0.75\n",
        "0,750",
        "٠.٧٥",
    ],
    -0.75: ["-0.75", "−0.75", "–0,75", "－０．７５", "- 0.75", "-3/4", "3/-4", "-¾", "\u202d−0.75\u202c"],
    0.001: ["1e-3", "1E-03", "1e−3", "１ｅ－３", "10^-3", "10^(-3)", "10^{-3}", "10⁻³", "10**-3", "1/10^3"],
    1 / 3: ["1/3", "1 / 3", "１／３", "⅓", "0,5/1,5"],
    2000: ["2x10^3", "2×10^3", "2 × 10³", "2*10^3", "2·10^3", "2⋅10^3", "2.e3", "2 000", "2\u202f000"],
    102000: ["102×10^3"],
    10000: ["10×10^3", "10^4"],
    -100: ["-10^2"],
    500: ["10^3/2", "1/2e-3"],
    1.234: ["1.234", "1,2340", "1,234e0"],
    1234.5: ["1,234.5", "1.234,5", "1 234,5", "1 234.5", "1234,5"],
    1234567: ["1,234,567", "1.234.567", "1 234 567"],
    5: ["5", "5.", "5,", "005"],
    0: ["0", "0,000", "0/5", "0e999", "٠"],
}
NOT_NUMBERS = [
    *["nan", "NaN", "inf", "-inf", "Infinity", "∞", "abc", "-", ".", ",", "e3", "1e", "1e1.5", "--1", "5%"],
    *["1 2", "1,2,3", "1.2.3", "1,23.4", "1.5 000", "1/2/3", "1/", "/2", "1+2", "2*3", "2^3", "1_000"],
    *["2²", "1₂", "1½", "210^3", "2 10^3", "10^3.5", "10^(3", "10^3)", "1e3x10^3", "0x10", "1j", "(2)"],
    *["sqrt(2)", "__import__('os')", "1" * 101],
]


@pytest.mark.parametrize(("text", "value"), [(text, value) for value in READ for text in READ[value]])
def test_reads_a_number_as_meant(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", NOT_NUMBERS)
def test_refuses_what_is_not_a_number(text):
    with pytest.raises(UnreadableText, match="is not a number"):
        parse_number(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "A number is needed"),
        (" \t", "A number is needed"),
        ("1,234", "could mean 1.234 or 1234"),
        ("-12,500", "could mean -12.500 or -12500"),
        ("1/2×10^3", "could multiply or divide"),
        ("1/0", "divides by zero"),
        ("1e999", "too large"),
        ("1/1e999", "too large"),
        ("1e300/1e-300", "too large"),
        ("1e-999", "too small"),
        ("1e-300/1e300", "too small"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UnreadableText, match=cause):
        parse_number(text)


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("1,234", ",", 1.234),
        ("1,234", ".", 1234),
        ("1.234", ",", 1234),
        ("1.234", ".", 1.234),
        ("0.234", ",", 0.234),
        ("1.234e3", ",", 1234),
    ],
)
def test_a_known_decimal_mark_settles_three_decimals(text, mark, value):
    assert parse_number(text, mark) == value


@pytest.mark.parametrize(
    ("cells", "mark"),
    [
        (["1,234", "0,5"], ","),
        (["1,234", "０，５"], ","),
        (["1,234", "0.5"], "."),
        (["1,234", "1,234.5"], "."),
        (["1.234", "1.234.567"], ","),
        (["1,234", "2", "name", ""], None),
        (["0,5", "0.5"], None),
    ],
)
def test_the_decimal_mark_of_a_table(cells, mark):
    assert decimal_mark_of(cells) == mark


def test_minus_zero_is_zero():
    assert math.copysign(1, parse_number("-0")) == 1


def test_normalise_turns_full_width_punctuation_into_ascii():
    assert normalise("【１，２；３、４】") == "[1,2;3,4]"


def test_long_input_is_cut_in_messages():
    assert shortened("a\n b") == "a b"
    assert shortened("x" * 100) == "x" * 23 + "…"


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_reads_every_float_that_python_prints(value):
    assert parse_number(repr(value)) == value
    assert parse_number(repr(value).replace(".", ","), ",") == value


@given(st.text("0123456789.,-+eE/^*×() ²½₂", max_size=12) | st.text(max_size=6))
def test_any_text_gives_a_finite_number_or_a_refusal(text):
    try:
        assert math.isfinite(parse_number(text))
    except UnreadableText as refusal:
        assert str(refusal).endswith(".")
