"""Linking finds which of a student's sources are programs, and which others each one needs."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from pathlib import PurePosixPath

from pickorder.grading.matching.source_file import SourceFile
from pickorder.judging.building.languages.language import Language

SEARCH_PATH = "include-path"  # a folder that we add beside the main file

# Each source is keyed by the path where the build looks for it.
Parts = Mapping[PurePosixPath, SourceFile]


@dataclass(frozen=True, eq=False)
class StudentProgram:
    main: SourceFile
    language: Language
    included: Parts  # the files that a source includes or imports by name
    linked: Parts  # the files that have to be passed to the compiler
    is_auxiliary: bool = False  # whether it is probably a module or a tool's file, and no program

    @property
    def name(self) -> str:
        return str(self.main.path)

    @property
    def sources(self) -> frozenset[SourceFile]:
        return frozenset([self.main, *self.included.values(), *self.linked.values()])

    def headers(self) -> set[str]:
        return {source.first_place.stem for source in self.included.values()}

    def mentions(self) -> set[str]:
        return self.headers().union(*(source.words for source in self.sources))


def nearness(one: SourceFile, other: SourceFile) -> tuple[int, bool]:
    folders = one.path.parts[:-1], other.path.parts[:-1]
    shared = takewhile(lambda names: names[0] == names[1], zip(*folders))
    return len(list(shared)), folders[0] == folders[1]


class Project:
    """A project holds all the sources of one student."""

    def __init__(self, sources: Sequence[SourceFile]) -> None:
        self.sources = sources
        self.at = {source.first_place: source for source in sources}
        self.at |= {source.place: source for source in sources}
        self.below: dict[PurePosixPath, dict[PurePosixPath, SourceFile]] = defaultdict(dict)
        self.by_name: dict[str, list[SourceFile]] = defaultdict(list)
        for place, source in self.at.items():
            self.by_name[place.name.lower()].append(source)
            for folder in place.parents:
                self.below[folder][place] = source
        self.nearest_entry = cache(self.nearness_of_an_entry)

    def programs(
        self,
        rank: Callable[[SourceFile], tuple[int, ...]],
        builds: Callable[[StudentProgram], bool],
    ) -> Iterator[StudentProgram]:
        """Yield a program for each source that may be a main file. Not all are auxiliary."""
        mains = {one: one.language for one in self.sources if one.language and one.text.strip()}
        asked_for = {
            part
            for main, language in mains.items()
            for part in self.asked_for(main, main.place, main, language).values()
        }

        def may_be_a_part(source: SourceFile) -> bool:
            return not source.is_entry and (mains[source].links_sources or source in asked_for)

        def order(source: SourceFile) -> tuple[int, ...]:
            return source.is_test_or_generated, may_be_a_part(source), *rank(source)

        used: set[SourceFile] = set()
        has_own = not all(main.is_test_or_generated for main in mains)
        for main in sorted(mains, key=order):
            is_a_part = main in used and not main.is_entry
            if not (is_a_part and mains[main].links_sources):
                program = self.whole(self.with_parts(main, mains[main], []), builds)
                used |= program.sources
                yield replace(
                    program, is_auxiliary=is_a_part or (has_own and main.is_test_or_generated)
                )

    def whole(
        self, alone: StudentProgram, builds: Callable[[StudentProgram], bool]
    ) -> StudentProgram:
        """Return the program with the sources to link, trying the likely sets until one builds."""
        main, language = alone.main, alone.language
        if not (language.links_sources and main.is_entry):
            return alone
        kin = [source for source in self.sources if source.language is language]
        helpers = [source for source in kin if not source.is_entry]
        linkable = helpers if language.entries_clash else kin
        by_mention = self.grown(alone, linkable, StudentProgram.mentions)
        by_header = self.grown(alone, linkable, StudentProgram.headers)
        near = [one for one in helpers if nearness(one, main) == self.nearest_entry(one)]
        widest = self.with_parts(main, language, [*by_mention.linked.values(), *near])
        ways = {way.sources: way for way in (by_mention, by_header, widest)}
        # If none builds, the widest is best: a narrower one would only complain of missing parts.
        return widest if len(ways) == 1 else next(filter(builds, ways.values()), widest)

    def nearness_of_an_entry(self, helper: SourceFile) -> tuple[int, bool]:
        entries = [one for one in self.sources if one.language is helper.language and one.is_entry]
        return max(nearness(helper, entry) for entry in entries)

    def grown(
        self,
        program: StudentProgram,
        linkable: Sequence[SourceFile],
        stems: Callable[[StudentProgram], set[str]],
    ) -> StudentProgram:
        """Link the nearest source for each name that `stems` gives, until it gives no new ones."""
        main = program.main
        nearest_last = sorted(linkable, key=lambda source: nearness(source, main))
        by_stem = {source.first_place.stem: source for source in nearest_last}
        by_stem.pop(main.first_place.stem, None)
        linked: list[SourceFile] = []
        while more := [by_stem.pop(stem) for stem in sorted(stems(program) & by_stem.keys())]:
            linked += more
            program = self.with_parts(main, program.language, linked)
        return program

    def with_parts(
        self, main: SourceFile, language: Language, linked: Iterable[SourceFile]
    ) -> StudentProgram:
        included: dict[PurePosixPath, SourceFile] = {}
        to_link = {source.place: source for source in linked}
        waiting = [(main.place, main), *to_link.items()]
        while waiting:
            place, source = waiting.pop()
            parts = self.asked_for(source, place, main, language)
            new = {at: part for at, part in parts.items() if at not in included}
            included |= new
            waiting += [(at, part) for at, part in new.items() if not part.is_stand_in]
        separate = [source for source in to_link.values() if source not in included.values()]
        if not language.copy:
            return StudentProgram(main, language, included, {one.place: one for one in separate})
        # Go wants all sources in one folder, and Java wants each under its own name.
        beside: dict[PurePosixPath, SourceFile] = {}
        for number, source in enumerate(separate):
            place = main.place.with_name(source.first_place.stem + language.suffixes.split()[0])
            beside[place.parent / str(number) / place.name if place in beside else place] = source
        return StudentProgram(main, language, included, beside)

    def asked_for(
        self, source: SourceFile, place: PurePosixPath, main: SourceFile, language: Language
    ) -> Parts:
        """Return the files that `source` includes or imports, if it lies at `place`."""
        parts: dict[PurePosixPath, SourceFile] = {}
        for name in dict.fromkeys(language.patterns.named_by(source.text)):
            name = name.replace(os.sep, "/")  # On Windows, a backslash separates folders too.
            near = PurePosixPath(posixpath.normpath(place.parent / name))
            if near.anchor or ".." in near.parts or (language.copy and ".." in name):
                continue
            if not language.copy:
                parts |= self.header(name, near, main)
            else:
                parts |= self.found(name, near) | self.module(name, main, language)
        for name in dict.fromkeys(language.patterns.searched_by(source.text)):
            if self.has_own(name) and name.lower() not in language.standard_modules:
                parts |= self.header(name, main.place.parent / SEARCH_PATH / name, main)
        return {at: part for at, part in parts.items() if part is not source}

    def has_own(self, name: str) -> bool:
        """Return whether a header in angle brackets is the student's, as an IDE would find it."""
        path = PurePosixPath(name.lower())
        alike = [] if path.anchor or ".." in path.parts else self.by_name[path.name]
        return any(f"/{one.first_place}".lower().endswith(f"/{path}") for one in alike)

    def found(self, name: str, place: PurePosixPath) -> dict[PurePosixPath, SourceFile]:
        if name.endswith("/"):
            return self.below[place]
        return {place: self.at[place]} if place in self.at else {}

    def module(
        self, name: str, main: SourceFile, language: Language
    ) -> dict[PurePosixPath, SourceFile]:
        """Return the files of an imported module, placed beside the main file.

        A module that lies elsewhere is moved there, as an IDE's settings would find it.
        """
        wanted = main.place.parent / name
        if (parts := self.found(name, wanted)) or wanted.stem in language.standard_modules:
            return parts
        if not name.endswith("/"):
            alike = [one for one in self.by_name[name.lower()] if one.first_place.name == name]
            return {wanted: max(alike, key=lambda one: nearness(one, main))} if alike else {}
        folder = next((up / name for up in main.place.parents if self.below[up / name]), wanted)
        return {wanted / at.relative_to(folder): one for at, one in self.below[folder].items()}

    def header(self, name: str, place: PurePosixPath, main: SourceFile) -> Parts:
        """Return the header for an #include, with a stand-in that leads to it if it lies elsewhere.

        A makefile may name the folder of the headers, and Windows ignores letter case.
        """
        alike = self.by_name[place.name.lower().rpartition("\\")[2]]
        if place in self.at or not alike:
            return self.found(name, place)
        real = max(alike, key=lambda one: (str(one.place).endswith(name), nearness(one, main)))
        way = posixpath.relpath("/" / real.place, "/" / place.parent)
        stand_in = SourceFile(
            place, f'#include "{way}"\n'.encode(errors="replace"), is_stand_in=True
        )
        return {place: stand_in, real.place: real}
