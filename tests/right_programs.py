"""Each language has a right program for `prizes`, which tests edit into wrong ones."""

import pytest
from support import ROOT, needs

PROGRAMS = ROOT / "tests/programs"
C = (PROGRAMS / "prizes_table_on_the_stack.c").read_text()
JAVA, KOTLIN, JS, RUST, GO = (
    (PROGRAMS / f"prizes.{suffix}").read_text() for suffix in ("java", "kt", "js", "rs", "go")
)


def row(tool, suffix, *values):
    return pytest.param(suffix, *values, marks=needs(tool), id=suffix)
