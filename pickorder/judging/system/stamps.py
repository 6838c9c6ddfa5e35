"""A stamp tells that a file has changed, and costs less than a digest of it."""

import os
from collections.abc import Iterable
from pathlib import Path


def stamps(files: Iterable[str | Path]) -> object:
    """Return plain values that change with any of these files."""
    facts = [(os.path.abspath(file), os.stat(file)) for file in files]
    return [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in facts]
