"""A standalone script runs one of pickorder's functions on a machine that lacks pickorder."""

import ast
from collections.abc import Callable, Iterator
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
HEAD = '''#!/usr/bin/env python3
"""{about}

It needs Python 3.9 or later. SOURCES holds modules of pickorder, unchanged.
"""

import __future__
import importlib.util
import sys

SOURCES = {{}}
'''
TAIL = """

class Importer:
    def find_spec(self, name, path, target=None):
        if name in SOURCES:
            return importlib.util.spec_from_loader(name, self, is_package=True)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        name, late_annotations = module.__name__, __future__.annotations.compiler_flag
        exec(compile(SOURCES[name], name, "exec", late_annotations), vars(module))


sys.meta_path.insert(0, Importer())
from {module} import {function}

sys.exit({function}({argument!r}))
"""


def script(about: str, function: Callable[[str], int], argument: str, late: list[str]) -> str:
    """Return a script that calls `function(argument)` and embeds the modules that it needs.

    `late` names the modules that the call imports only once it runs.
    """
    sources: dict[str, str] = {}
    waiting = [function.__module__, *late]
    while waiting:
        name = waiting.pop()
        if name not in sources and (file := file_of(name)):
            sources[name] = file.read_text(encoding="utf-8")
            waiting += [name.rpartition(".")[0], *imports(sources[name])]
    modules = "".join(f"\nSOURCES[{name!r}] = r'''{sources[name]}'''\n" for name in sorted(sources))
    tail = TAIL.format(module=function.__module__, function=function.__name__, argument=argument)
    return HEAD.format(about=about) + modules + tail


def file_of(name: str) -> Path | None:
    top, *parts = name.split(".")
    path = PACKAGE.joinpath(*parts)
    files = [path / "__init__.py", path.with_suffix(".py")] if top == PACKAGE.name else []
    return next(filter(Path.is_file, files), None)


def imports(source: str) -> Iterator[str]:
    """Yield the modules that a source's top-level `from` imports may name.

    A name that is imported from a package is yielded too, since it may be a module itself.
    """
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            yield from [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
