"""Java and Kotlin need a name for the source file and a class to start, which are found here."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pickorder.judging.building.languages.language import bare
from pickorder.walking import walk

TOKEN = re.compile(r"[\w$]+|[{}]")
KINDS = ("class", "interface", "enum", "record")
LONGEST_NAME = 240  # bytes; a file's name has room for 255
STRINGS, NOTHING = b"([Ljava/lang/String;)V", b"()V"
# The usual signature comes first. Java 25 starts the others too.
MAINS = [(static, b"main", takes) for static in (True, False) for takes in (STRINGS, NOTHING)]
PRIVATE, STATIC = 2, 8  # flags of a method
JAVA_25 = 69  # the version of its class files
# These are the sizes of constants by tag. Any other tag has 4 bytes.
CONSTANT_SIZES = {1: None, 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}


def public_class(source: str) -> str:
    """Return the top-level public class, which javac wants the file named after, or "Main"."""
    depth, is_public, before = 0, False, ""
    for token in TOKEN.findall(bare(source)):
        if token in "{}":
            depth, is_public = depth + (1 if token == "{" else -1), False
        elif depth == 0 and token == "public":
            is_public = True
        elif is_public and before in KINDS and len(token.encode()) <= LONGEST_NAME:
            return str(token)
        before = token
    return "Main"


def main_class(folder: Path, copy: str, own: str, source: str) -> str | None:
    """Return the class to start, or None if no class has a `main`.

    A class with a likely name is preferred, or else the first in the source. `copy` and `own` are
    the names of the built file and of the user's, without their suffixes.
    """
    likely = [copy, "MainKt", "Main", own]
    names = [*likely, *re.findall(r"(?:class|object)\s+([\w$]+)", bare(source))]
    ranked = []
    for path, code in classes(folder):
        place = names.index(path.stem) if path.stem in names else len(names)
        # A judge starts the class by its name, and from Java 25 on any kind of `main` will do.
        takes_any_main = int.from_bytes(code[6:8], "big") >= JAVA_25
        by_name = min(place, len(likely)) if takes_any_main else len(likely)
        mains = [MAINS.index(method) for method in methods(code) if method in MAINS]
        if mains:
            ranked.append((by_name, min(mains), place, path))
    return ".".join(min(ranked)[-1].with_suffix("").parts) if ranked else None


def methods(code: bytes) -> list[tuple[bool, bytes, bytes]]:
    """Return whether it is static, its name and its type for each non-private method of a class.

    The class file format is described in chapter 4 of the JVM's specification.
    """
    stream = io.BytesIO(code[8:])

    def number(size: int = 2) -> int:
        return int.from_bytes(stream.read(size), "big")

    def members() -> Iterator[tuple[bool, bytes, bytes]]:
        for _ in range(number()):
            flags, name, kind = number(), constants[number()], constants[number()]
            if not flags & PRIVATE:
                yield bool(flags & STATIC), name, kind
            for _ in range(number()):  # The attributes are skipped.
                number()
                stream.read(number(4))

    constants, count = [b""], number()
    while len(constants) < count:
        size = CONSTANT_SIZES.get(number(1), 4)
        constants.append(stream.read(number() if size is None else size))
        if size == 8:  # A long or a double takes two slots.
            constants.append(b"")
    stream.read(6)
    stream.read(2 * number())  # The interfaces are skipped.
    _fields = list(members())
    return list(members())


def classes(folder: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    for file in walk(folder):
        if file.suffix == ".class":
            yield PurePosixPath(file.relative_to(folder).as_posix()), file.read_bytes()
        elif file.suffix == ".jar" and file.parent == folder:
            with zipfile.ZipFile(file) as jar:
                for name in jar.namelist():
                    if name.endswith(".class") and not name.startswith("kotlin/"):
                        yield PurePosixPath(name), jar.read(name)
