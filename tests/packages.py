"""Small problem packages. In most of them, the task is to add up the numbers in the input."""

import stat
import zipfile
from pathlib import Path

ADDS = "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n"
ECHOES = "import sys\nsys.stdout.write(sys.stdin.read())\n"
NEWER = "problem_format_version: 2025-09\n"
SAMPLES = Path(__file__).with_name("sample_packages")


def files_of_sample(name):
    """Return the texts of a sample package without its submissions, for a test to change."""
    top = SAMPLES / name
    files = {file.relative_to(top).as_posix(): file for file in top.rglob("*") if file.is_file()}
    return {
        name: file.read_bytes().decode()
        for name, file in sorted(files.items())
        if not name.startswith("submissions/") and "__pycache__" not in name
    }


SUMS = files_of_sample("sums")


def pair(stem, given, answer):
    return {f"{stem}.in": given, f"{stem}.ans": answer}


def write_files(folder, files):
    """A file whose content is None is left out."""
    for name, content in files.items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files, links=()):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for name, target in dict(links).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(entry, target)
    return path
