"""This is the one place where the bytes of a user's file become text."""

import io
from json import detect_encoding


def decoded(content: bytes, newline: str | None = "") -> "io.TextIOWrapper[io.BytesIO]":
    """Return the text of a file in UTF-8, UTF-16 or UTF-32, without its byte order mark.

    It is a stream, because one emoji makes a whole string four times as large. `newline` is as
    for `open`. The standard library does not document `detect_encoding`, so the tests of the
    install try it on the oldest and the newest Python.
    """
    return io.TextIOWrapper(io.BytesIO(content), detect_encoding(content), "replace", newline)
