"""This module finds the executable that a command's first word names."""

import os
import shutil

BATCH_FILES = ".bat", ".cmd"  # Only cmd.exe can run these. Kotlin's compiler is one.
RUNNABLE = ".exe", ".com", *BATCH_FILES


def which(name: str) -> str | None:
    """Return the path of the executable with this name, or None.

    On Windows, shutil.which would take a student's node.js in the current folder for Node.
    """
    if os.name != "nt":
        return shutil.which(name)
    names = [name] if name.lower().endswith(RUNNABLE) else [name + end for end in RUNNABLE]
    folders = [""] if os.path.dirname(name) else filter(None, os.get_exec_path())
    files = (os.path.join(folder.strip('"'), one) for folder in folders for one in names)
    return next(filter(os.path.isfile, files), None)
