"""A package's YAML files are read here, and each fault is reported with its file and key."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isfinite, isinf
from pathlib import Path

import yaml

from pickorder.errors import InputError
from pickorder.judging.tasks.cleaning import text_in
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.wording import quoted

NOTHING = ("", "~", "null", None)
LEAST, MOST = 0.001, 10**6  # the range of any limit or factor
RANGE = f"a number from {LEAST} to {MOST}"


@dataclass(frozen=True)
class Document:
    """A document is a YAML file or a part of one.

    Every plain value stays text, since YAML would respell 1.0e-6 and `yes`.
    """

    folder: ProblemFolder
    file: Path
    values: Mapping[str, object]
    path: str = ""  # the keys above it

    def has(self, key: str) -> bool:
        return key in self.values

    def get(self, key: str) -> object:
        value = self.values.get(key)
        return None if value in NOTHING else value

    def keys_but(self, known: Collection[str]) -> list[str]:
        return [self.path + key for key in self.values if key not in known]

    def fault(self, key: str, cause: str) -> InputError:
        return self.folder.fault(self.file, f"{self.path}{key} {cause}")

    def unsupported(self, what: str) -> InputError:
        return self.folder.unsupported(self.file, what)

    def part(self, key: str) -> "Document":
        if not isinstance(values := self.get(key) or {}, dict):
            raise self.fault(key, "must have keys below it, each as `key: value`")
        return replace(self, values=values, path=f"{self.path}{key}.")

    def words(self, key: str) -> list[str]:
        """Return the words of a value that is a list, or a text with spaces between them."""
        value = self.get(key) or []
        if isinstance(value, str):
            return value.split()
        if not (isinstance(value, list) and all(isinstance(word, str) for word in value)):
            raise self.fault(key, "must be a text or a list of texts")
        return value

    def text(self, key: str) -> str:
        if not isinstance(value := self.get(key) or "", str):
            raise self.fault(key, "must be a text")
        return value.strip()

    def says_no(self, key: str) -> bool:
        return " ".join(self.words(key)).lower() in ("false", "no")

    def number(self, key: str) -> float | None:
        text = " ".join(self.words(key))
        if text and not amount(text):
            raise self.fault(key, f"is {quoted(text)}, but must be {RANGE}")
        return amount(text)

    def points(self, key: str, count: int = 1) -> list[float]:
        """Return a value's numbers. Only a range, which has two, may have infinite ones."""
        words = self.words(key)
        with suppress(ValueError):
            numbers = [float(word) for word in words]
            are_usable = (isfinite(one) or (count > 1 and isinf(one)) for one in numbers)
            if len(numbers) == count and all(are_usable):
                return numbers
        wanted = "a number" if count == 1 else f"{count} numbers"
        raise self.fault(key, f"is {quoted(' '.join(words))}, but must be {wanted}")


def amount(text: str) -> float | None:
    with suppress(ValueError):
        return float(text) if LEAST <= float(text) <= MOST else None
    return None


def document(folder: ProblemFolder, file: Path) -> Document:
    """Read a YAML file, or return an empty document if there is no such file."""
    try:
        values = yaml.load(text_in(file), yaml.BaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = f"this is not YAML: {error.problem}"
        raise InputError(cause, file=folder.name_of(file), line=line) from None
    except (yaml.YAMLError, RecursionError):
        raise folder.fault(file, "this is not YAML") from None
    if not isinstance(values, dict):
        raise folder.fault(file, "its lines must have the form `key: value`")
    return Document(folder, file, values)
