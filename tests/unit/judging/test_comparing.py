"""These tests compare an output with its answer, exactly and where nobody has named a checker."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pickorder.judging.tasks.checkers import checker, exact, tokens, unstated


@pytest.mark.parametrize(
    ("output", "answer", "ruling"),
    [
        (" * \r\n**\n\n", " *\n**", "AC"),
        ("* **\n", " *\n**\n", "tokens"),
        ("*\n**\n", " *\n**\n", "tokens"),
        ("\n1\n", "1\n", "tokens"),
        ("abc", "ABC", "tokens"),
        ("да", "ДА", ""),
        ("0.3333333333333333", "0.333333333", "1e-6"),
        ("0.33333", "0.333333333", "1e-5"),
        ("0.66", "0.666667", "0.01"),
        ("0.666666", "0.67", "0.01"),
        ("2.5", "2.50", "1e-6"),
        ("-0.00", "0.00", "1e-6"),
        ("4.0", "4", "1e-6"),
        ("1.23457e+06", "1234567.25", "1e-5"),
        ("yes  0.333", "YES 0.33333", "1e-3"),
        ("0.4", "0.333333333", "WA"),
        ("0.3", "0.4", "WA"),
        ("3", "3.14", "WA"),
        ("1000000007", "1000000008", "WA"),
        ("1e+18", "1000000000000000001", "WA"),
        ("7", "007", "WA"),
        ("1 23", "12 3", "WA"),
        ("yes 1", "YES 2", "WA"),
        ("1 2", "1", "WA"),
        ("", "0", "WA"),
        ("nan", "0.5", "WA"),
        ("0e99999999999999999999999", "0.5", "WA"),
    ],
)
def test_where_nobody_has_said(output, answer, ruling):
    mistake = unstated.first_mistake(output.encode(), answer.encode())
    assert (
        (mistake.accepted_by.checker if mistake.accepted_by else "WA") == ruling
        if mistake
        else ruling == "AC"
    )
    assert (exact.first_mistake(output.encode(), answer.encode()) is None) == (ruling == "AC")


@given(st.decimals(-(10**7), 10**7, places=9), st.integers(1, 8), st.integers(1, 9))
def test_the_option_that_a_pe_names_accepts_the_output(value, places, other_places):
    output, answer = (f"{Decimal(value):.{n}f}".encode() for n in (places, other_places))
    if mistake := unstated.first_mistake(output, answer):
        launch_fields = tokens.compare_options(
            checker.checker_named(mistake.accepted_by.checker).flags
        )
        assert tokens.first_mistake(output, answer, launch_fields) is None


@given(st.text(" \t\nab", max_size=8), st.text(" \t\nab", max_size=8))
def test_exact_against_its_definition(output, answer):
    def lines(text):
        return [line.rstrip() for line in text.rstrip().split("\n")]

    is_right = exact.first_mistake(output.encode(), answer.encode()) is None
    assert is_right == (lines(output) == lines(answer))
