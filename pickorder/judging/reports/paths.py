"""What is passed on to others does without this machine's folders."""

import os
import re
import sys
import tempfile
from collections.abc import Callable

STEP = r"""[^\s/\\'"]+[/\\]+"""  # a folder's name, and the slash after it


def without_folders(text: str, stays: Callable[[str], bool] = lambda _: False) -> str:
    """Of each full path, only the file's name is left."""
    # A space ends any other path, but these are known whole.
    known = [os.path.expanduser("~"), tempfile.gettempdir(), sys.prefix, sys.base_prefix]
    starts = [re.escape(folder + os.sep) for folder in sorted(known, key=len, reverse=True)]
    start = "|".join([*starts, rf"(?:/|[A-Z]:\\+){STEP}"])
    folders = rf"(?<![\w./\\)\]>*])(?:file://)?(?:{start})(?:{STEP})*"
    return re.sub(folders, lambda found: found[0] if stays(found[0]) else "", text)
