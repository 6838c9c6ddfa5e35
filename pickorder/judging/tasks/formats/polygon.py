"""This module reads a Polygon package, whose problem.xml lists tests, checker and solutions."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pickorder.errors import InputError
from pickorder.judging.building.languages.language import bare
from pickorder.judging.building.sites import ANY_JUDGE
from pickorder.judging.system.machine import MEGABYTE
from pickorder.judging.system.runs import NamedFiles
from pickorder.judging.tasks import clutter, finding
from pickorder.judging.tasks.checkers.checker import TESTLIB, TOKENS, UNSTATED, CheckerChoice
from pickorder.judging.tasks.checkers.interactor import InteractorChoice
from pickorder.judging.tasks.cleaning import text_if_small, text_in
from pickorder.judging.tasks.formats.description import (
    SAMPLE,
    SECRET,
    Description,
    Generator,
    PackageOptions,
    Settings,
    TestFiles,
    TimeLimit,
    is_file_name,
)
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.formats.scores import polygon as scores
from pickorder.judging.tasks.jury_programs import JuryProgram
from pickorder.judging.tasks.listing import files_below
from pickorder.judging.tasks.pairing import Pair
from pickorder.judging.tasks.scoring import Scoring
from pickorder.judging.tasks.task import content_of
from pickorder.wording import quoted

FILE = "problem.xml"
STREAMS = ("", "stdin", "stdout")
PATTERN = re.compile(r"[^%]*%(?:0[1-9])?d[^%]*")  # such as tests/%02d
PYTHON_2 = re.compile(r"python\.(?:2|pypy2)")  # This matches a source's `type` attribute.
GIVES_POINTS = re.compile(r"\bquitp\s*\(")
UNSUPPORTED = {
    "files/resources/file/assets/asset[@name='solution']": "files that are added to a submission",
}


def is_polygon(folder: ProblemFolder) -> bool:
    return "<judging" in text_in(folder.top / FILE)


def read(folder: ProblemFolder, options: PackageOptions) -> Description:
    xml = ProblemXml(folder)
    xml.refuse_other_kinds()
    site = options.site or ANY_JUDGE
    interactor, checker = options.interactor or xml.interactor(), options.checker or xml.checker()
    has_points = xml.has_points()
    if not (checker or interactor):  # A PE would leave the points undecided.
        checker = CheckerChoice(site.checker or (TOKENS if has_points else UNSTATED))
    problem = Description(
        folder,
        site,
        xml.settings(),
        checker or CheckerChoice(),
        xml.given(options.tests) if options.tests else xml.tests(),
        xml.solutions,
        interactor=interactor,
    )
    if not has_points:
        return problem
    scoring = xml.scoring()
    if not options.tests:  # Any other testset, such as the pretests, earns nothing.
        names = {test.name for test in scoring.whole.tests()}
        tests = [test for test in problem.tests if folder.short_name_of(test.input) in names]
        problem = replace(problem, tests=tests)
    return problem.with_scoring(scoring, has_own_tests=not options.tests)


class ProblemXml:
    def __init__(self, folder: ProblemFolder) -> None:
        self.folder, self.file = folder, folder.top / FILE
        try:
            self.root = ElementTree.fromstring(content_of(self.file))
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise self.fault(f"this is not XML: {error}") from None
        self.testsets = self.root.findall("judging/testset")
        if not self.testsets:
            raise self.fault("it has no testset under judging")
        self.judging = self.root.findall("judging")[0]

    def fault(self, cause: str) -> InputError:
        return self.folder.fault(self.file, cause)

    def refuse_other_kinds(self) -> None:
        kinds = [what for path, what in UNSUPPORTED.items() if self.root.findall(path)]
        runs = self.root.findall("assets/interactor/runs/run")
        if self.judging.get("run-count", "1") != "1" or len(runs) > 1:
            kinds.append("multi-pass problems")
        if kinds:
            raise self.folder.unsupported(self.file, kinds[0])

    def number(self, testset: Element, tag: str, least: int = 1) -> int:
        text = testset.findtext(tag, "").strip()
        if not (re.fullmatch("[0-9]{1,12}", text) and int(text) >= least):
            raise self.fault(f"{tag} is {quoted(text)}, but must be a whole number from {least}")
        return int(text)

    def path(self, name: str) -> Path:
        path = PureWindowsPath(name)
        if path.anchor or ".." in path.parts or not path.parts:
            raise self.fault(f"{quoted(name, 200)} is no path inside the package")
        return self.folder.top.joinpath(*path.parts)

    def settings(self) -> Settings:
        limits = {
            (self.number(testset, "time-limit"), self.number(testset, "memory-limit", MEGABYTE))
            for testset in self.testsets
        }
        if len(limits) > 1:
            raise self.folder.unsupported(self.file, "testsets with limits of their own")
        milliseconds, memory = limits.pop()
        reads, writes = self.file_name("input-file"), self.file_name("output-file")
        return Settings(
            TimeLimit(milliseconds / 1000, f"from {FILE}"),
            megabytes=memory / MEGABYTE,
            files=NamedFiles(reads, writes) if reads or writes else None,
        )

    def file_name(self, key: str) -> str:
        if (name := self.judging.get(key, "")) in STREAMS:
            return ""
        if not is_file_name(name):
            raise self.fault(f"{key} is {quoted(name)}, but must be a name with no folder")
        return name

    def program(self, source: Element) -> JuryProgram:
        """Return a program to be built with the package's own testlib.h, which may be patched."""
        if not os.path.isfile(file := self.path(source.get("path", ""))):
            raise self.folder.fault(file, f"{FILE} names this program, but there is no such file")
        program = self.folder.program(file, [self.folder.top / "files"])
        return replace(program, is_python_2=bool(PYTHON_2.match(source.get("type", ""))))

    def checker(self) -> CheckerChoice | None:
        if (checker := self.root.find("assets/checker")) is None:
            return None
        source = checker.find("source")
        if source is None or checker.get("type", TESTLIB) != TESTLIB:
            raise self.folder.unsupported(self.file, "a checker that is not a source for testlib")
        return CheckerChoice(TESTLIB, (self.program(source),))

    def interactor(self) -> InteractorChoice | None:
        if (interactor := self.root.find("assets/interactor")) is None:
            return None
        if (source := interactor.find("source")) is None:
            raise self.fault("its interactor has no source")
        return InteractorChoice(TESTLIB, self.program(source))

    def has_points(self) -> bool:
        """Return whether the tests have points, or leave it to the checker to give them."""
        if scores.has_points(self.judging):
            return True
        judges = self.root.findall("assets/checker/source")
        judges += self.root.findall("assets/interactor/source")
        texts = (text_if_small(self.path(source.get("path", ""))) for source in judges)
        are_enabled = self.judging.find("testset/tests/test[@points]") is not None
        return are_enabled and any(GIVES_POINTS.search(bare(text)) for text in texts)

    def scoring(self) -> Scoring:
        named = [one for one in self.testsets if one.get("name") == "tests"]
        if not named and len(self.testsets) > 1:
            raise self.folder.unsupported(self.file, "points in several testsets")
        testset = [*named, *self.testsets][0]
        tests = {
            self.folder.short_name_of(self.place(testset, "input", number)): test
            for number, test in self.listed(testset)
        }
        if not tests:
            raise self.fault("it lists no tests")
        return scores.Reader(self.judging, testset, self.fault).scoring(tests)

    def solutions(self) -> Sequence[JuryProgram]:
        sources = self.root.findall("assets/solutions/solution[@tag='main']/source")
        return list(map(self.program, sources))

    def tests(self) -> list[TestFiles]:
        tests, known = [], set()
        for testset in self.testsets:
            for number, test in self.listed(testset):
                given, answer = (self.place(testset, kind, number) for kind in ("input", "answer"))
                tests.append(self.test(test, given, answer))
                known |= {given, answer}
        if not tests:
            raise self.fault("it lists no tests")
        for home in sorted({file.parent for file in known} - {self.folder.top}):
            for file in files_below(home) if os.path.isdir(home) else []:
                if not (file in known or clutter.is_clutter(file) or clutter.is_note(file)):
                    cause = f"this lies among the tests, but {FILE} does not list it"
                    raise self.folder.fault(file, cause)
        return tests

    def given(self, pairs: Sequence[Pair]) -> list[TestFiles]:
        """Return the user's tests.

        A generated test is named by its path, where no file lies yet.
        """
        are_all_there = all(os.path.lexists(pair.input) for pair in pairs)
        own = {} if are_all_there else {os.path.abspath(test.input): test for test in self.tests()}
        return [
            own.get(os.path.abspath(pair.input))
            or TestFiles(pair.input, finding.answer_of(pair, self.folder.name_of))
            for pair in pairs
        ]

    def listed(self, testset: Element) -> Iterator[tuple[int, Element]]:
        count, tests = self.number(testset, "test-count", 0), testset.findall("tests/test")
        if tests and len(tests) != count:
            raise self.fault(f"test-count is {count}, but {len(tests)} tests are listed")
        for at in range(count):
            yield at + 1, tests[at] if tests else Element("test")

    def place(self, testset: Element, kind: str, number: int) -> Path:
        pattern = testset.findtext(tag := f"{kind}-path-pattern", "").strip()
        if not PATTERN.fullmatch(pattern):
            raise self.fault(f"{tag} is {quoted(pattern)}, but must be like tests/%02d")
        return self.path(pattern % number)

    def test(self, test: Element, given: Path, answer: Path) -> TestFiles:
        group = f"{SECRET}/{test.get('group')}" if test.get("group") else SECRET
        group = SAMPLE if test.get("sample") == "true" else group
        if os.path.lexists(given):
            return TestFiles(given, answer if os.path.lexists(answer) else None, group)
        if not (command := test.get("cmd", "").split()):
            raise self.folder.fault(given, f"{FILE} lists this test, but there is no such file")
        # A generator may give another input here than where that answer was made.
        generator = Generator(self.generator(command[0]), tuple(command[1:]))
        return TestFiles(given, None, group, (), generator, test.get("from-file", ""))

    def generator(self, name: str) -> JuryProgram:
        for source in self.root.findall("files/executables/executable/source"):
            if PureWindowsPath(source.get("path", "")).stem == name.removesuffix(".exe"):
                return self.program(source)
        raise self.fault(f"a test is made by {quoted(name)}, which is not among the executables")
