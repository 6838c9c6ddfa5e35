"""What Java and Kotlin need to be told: the file's name, the class to start, and the JVM."""

import os
import re
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pickorder.errors import Refusal

NOT_CODE = re.compile(
    r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"{3}[\s\S]*?(?:"{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
)
TOKEN = re.compile(r"[\w$]+|[{}]")
KINDS = ("class", "interface", "enum", "record")
LONGEST_NAME = 240  # bytes; a file's name has room for 255
# As they stand in the constant pool of a class file.
MAIN, TAKES_STRINGS = b"\x01\x00\x04main", b"\x01\x00\x16([Ljava/lang/String;)V"


def public_class(source: str) -> str:
    """javac wants the file to be named after its public class, if it has one at the top level."""
    depth, is_public, before = 0, False, ""
    for token in TOKEN.findall(NOT_CODE.sub(" ", source)):
        if token in "{}":
            depth, is_public = depth + (1 if token == "{" else -1), False
        elif depth == 0 and token == "public":
            is_public = True
        elif is_public and before in KINDS and len(token.encode()) <= LONGEST_NAME:
            return str(token)
        before = token
    return "Main"


def main_class(folder: Path, stem: str) -> str | None:
    """Of the classes that name a `main`, the likeliest to be the program."""
    ranked = [
        (TAKES_STRINGS not in code, path.stem not in (stem, stem + "Kt"), "$" in path.stem, path)
        for path, code in classes(folder)
        if MAIN in code
    ]
    return ".".join(min(ranked)[-1].with_suffix("").parts) if ranked else None


def classes(folder: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    for file in folder.rglob("*.class"):
        yield PurePosixPath(file.relative_to(folder).as_posix()), file.read_bytes()
    for file in folder.glob("*.jar"):
        with zipfile.ZipFile(file) as jar:
            for name in jar.namelist():
                if name.endswith(".class") and not name.startswith("kotlin/"):
                    yield PurePosixPath(name), jar.read(name)


def java_for(compiler: str) -> str:
    """The compiler's own JVM, if it has one: another on the PATH may be too old for its classes."""
    folders = [os.path.dirname(os.path.realpath(compiler))]
    if home := os.environ.get("JAVA_HOME"):
        folders.append(os.path.join(home, "bin"))
    if java := shutil.which("java", path=os.pathsep.join([*folders, *os.get_exec_path()])):
        return os.path.abspath(java)
    raise Refusal("cannot run the program: java was not found; install a JDK")
