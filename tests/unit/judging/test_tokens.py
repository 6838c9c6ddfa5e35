"""The default validator, by the format's own words. verify_packages.py holds it to problemtools."""

import pytest

from pickorder.judging.tasks.checkers import tokens

ABSOLUTE, RELATIVE = "float_absolute_tolerance 0.5", "float_relative_tolerance 0.125"
SPACES = "space_change_sensitive"


def mistake(output, answer, flags=""):
    return tokens.first_mistake(
        output.encode(), answer.encode(), tokens.compare_options(flags.split())
    )


@pytest.mark.parametrize(
    ("output", "answer", "flags", "is_right"),
    [
        ("\f a\t\vB \r\n", "A b", "", True),
        ("a\xa0b", "a b", "", False),
        ("É", "é", "", False),
        ("A", "a", "case_sensitive", False),
        ("", " \n", "", True),
        ("1.0", "1", "", False),
        ("A b\n", "a b\n", SPACES, True),
        ("a b", "a b\n", SPACES, False),
        (" a", "a", SPACES, False),
        ("a\tb", "a b", SPACES, False),
        ("1.5 3.14e-2", "1 0.0314", ABSOLUTE, True),
        ("1.51", "1", ABSOLUTE, False),
        ("-9", "-8", RELATIVE, True),
        ("7 8", "8 7", RELATIVE, False),
        ("7", "8", RELATIVE, True),  # The tolerance is a share of the answer, not of the output.
        ("8", "7", RELATIVE, False),
        ("0.1", "0", RELATIVE, False),
        ("0.1 90", "0 80", f"{ABSOLUTE} {RELATIVE}", True),
        ("0.1 88", "0 80", "float_tolerance 0.1", True),
        ("NAN", "nan", ABSOLUTE, True),
        ("nan", "1", ABSOLUTE, False),
        ("1_0", "10", ABSOLUTE, False),
        ("1e999", "2e999", ABSOLUTE, False),
        ("", "0", ABSOLUTE, False),
    ],
)
def test_what_is_accepted(output, answer, flags, is_right):
    assert (mistake(output, answer, flags) is None) == is_right


@pytest.mark.parametrize(
    ("output", "answer", "flags", "reason"),
    [
        ("a b c\nd X f\ng h i", "a b c d e f g h i", "", 'line 2, after "b c d" and before "f g h": expected "e", but got "X"'),
        ("a", "a\n\nb", "", 'the output ends after "a", but line 3 of the answer has "b"'),
        ("\n", "a", "", 'no output, but line 1 of the answer has "a"'),
        ("a\nb", "a", "", 'line 2, after "a": the answer ends here, but the output goes on with "b"'),
        ("A", "a", "case_sensitive", 'line 1: expected "a", but got "A"; letter case counts here'),
        ("0.50", "0.5", "", 'line 1: expected "0.5", but got "0.50"; no tolerance is set, so numbers are compared as text'),
        ("3", "1", f"{ABSOLUTE} {RELATIVE}", 'line 1: expected "1", but got "3"; that is off by 2, and the tolerance is 0.5 or 0.125 times the answer'),
        ("\x1b[1m", "1", ABSOLUTE, 'line 1: expected "1", but got "\\x1b[1m", which is no number'),
        ("a\nb \n", "a\nb\n", SPACES, 'line 2, after "a b": white space counts here; expected "\\n", but got " \\n"'),
        ("0" * 99 + "1", "0" * 100, "", 'line 1: expected "...00000000000", but got "...00000000001" (they differ at character 100)'),
    ],
    ids=range(10),
)  # fmt: skip
def test_the_reason(output, answer, flags, reason):
    assert mistake(output, answer, flags).reason == reason


@pytest.mark.parametrize("piece", range(1, 9))
def test_no_token_is_cut_where_a_piece_ends(monkeypatch, piece):
    monkeypatch.setattr(tokens, "PIECE", piece)
    assert list(tokens.tokens(b" ab  cdefg\nh i ")) == [b"ab", b"cdefg", b"h", b"i"]
