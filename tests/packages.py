"""Small problem packages. In most of them, the task is to add up the numbers in the input."""

import stat
import zipfile

ADDS = "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n"
ECHOES = "import sys\nsys.stdout.write(sys.stdin.read())\n"
NEWER = "problem_format_version: 2025-09\n"
SUMS = {
    "problem.yaml": "name: Sums\n",
    ".timelimit": "5\n",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/big.in": "1000 2000\n",
    "data/secret/big.ans": "3000\n",
}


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
