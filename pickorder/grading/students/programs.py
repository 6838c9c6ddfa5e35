"""Which of a student's sources are programs, and which others each of those needs."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import PurePosixPath

from pickorder.grading.students.sources import Source
from pickorder.judging.building.languages.language import Language

Parts = Mapping[PurePosixPath, Source]  # by the place where the build looks for each


@dataclass(frozen=True, eq=False)
class Program:
    main: Source
    language: Language
    included: Parts  # that a source asks for by name
    linked: Parts  # that the compiler has to be told of

    @property
    def name(self) -> str:
        return str(self.main.path)

    @property
    def sources(self) -> frozenset[Source]:
        return frozenset([self.main, *self.included.values(), *self.linked.values()])

    def headers(self) -> set[str]:
        return {source.first_place.stem for source in self.included.values()}

    def mentions(self) -> set[str]:
        return self.headers().union(*(source.words for source in self.sources))


def nearness(one: Source, other: Source) -> tuple[int, bool]:
    folders = one.path.parts[:-1], other.path.parts[:-1]
    shared = takewhile(lambda names: names[0] == names[1], zip(*folders))
    return len(list(shared)), folders[0] == folders[1]


class Project:
    """All sources of one student."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.at = {source.first_place: source for source in sources}
        self.at |= {source.place: source for source in sources}
        self.below: dict[PurePosixPath, dict[PurePosixPath, Source]] = defaultdict(dict)
        self.by_name: dict[str, list[Source]] = defaultdict(list)
        for place, source in self.at.items():
            self.by_name[place.name.lower()].append(source)
            for folder in place.parents:
                self.below[folder][place] = source
        self.nearest_entry = cache(self.nearness_of_an_entry)

    def programs(
        self, rank: Callable[[Source], tuple[int, ...]], builds: Callable[[Program], bool]
    ) -> Iterator[Program]:
        """Each source that has an entry, or that is part of no other program."""
        mains = {one: one.language for one in self.sources if one.language and one.text.strip()}
        asked_for = {
            part
            for main, language in mains.items()
            for part in self.asked_for(main, main.place, main, language).values()
        }

        def may_be_a_part(source: Source) -> bool:
            return not source.is_entry and (mains[source].links_sources or source in asked_for)

        used: set[Source] = set()
        for main in sorted(mains, key=lambda source: (may_be_a_part(source), rank(source))):
            if main.is_entry or main not in used:
                program = self.whole(self.with_parts(main, mains[main], []), builds)
                used |= program.sources
                yield program

    def whole(self, alone: Program, builds: Callable[[Program], bool]) -> Program:
        """With the sources to link. Of the likely choices, the compiler knows the right one."""
        main, language = alone.main, alone.language
        if not (language.links_sources and main.is_entry):
            return alone
        kin = [source for source in self.sources if source.language is language]
        helpers = [source for source in kin if not source.is_entry]
        linkable = helpers if language.entries_clash else kin
        by_mention = self.grown(alone, linkable, Program.mentions)
        by_header = self.grown(alone, linkable, Program.headers)
        near = [one for one in helpers if nearness(one, main) == self.nearest_entry(one)]
        widest = self.with_parts(main, language, [*by_mention.linked.values(), *near])
        ways = {way.sources: way for way in (by_mention, by_header, widest)}
        # If none builds, a narrower one would only complain of what was left out.
        return widest if len(ways) == 1 else next(filter(builds, ways.values()), widest)

    def nearness_of_an_entry(self, helper: Source) -> tuple[int, bool]:
        entries = [one for one in self.sources if one.language is helper.language and one.is_entry]
        return max(nearness(helper, entry) for entry in entries)

    def grown(
        self, program: Program, linkable: Sequence[Source], stems: Callable[[Program], set[str]]
    ) -> Program:
        """With the nearest source of each such stem, until there are no more."""
        main = program.main
        nearest_last = sorted(linkable, key=lambda source: nearness(source, main))
        by_stem = {source.first_place.stem: source for source in nearest_last}
        by_stem.pop(main.first_place.stem, None)
        linked: list[Source] = []
        while more := [by_stem.pop(stem) for stem in sorted(stems(program) & by_stem.keys())]:
            linked += more
            program = self.with_parts(main, program.language, linked)
        return program

    def with_parts(self, main: Source, language: Language, linked: Iterable[Source]) -> Program:
        included: dict[PurePosixPath, Source] = {}
        to_link = {source.place: source for source in linked}
        waiting = [(main.place, main), *to_link.items()]
        while waiting:
            place, source = waiting.pop()
            parts = self.asked_for(source, place, main, language)
            new = {at: part for at, part in parts.items() if at not in included}
            included |= new
            waiting += new.items()
        separate = [source for source in to_link.values() if source not in included.values()]
        if language.copy:  # then they have to lie in one folder, under their own names
            beside = {main.place.with_name(one.first_place.name): one for one in separate}
            return Program(main, language, included, beside)
        return Program(main, language, included, {one.place: one for one in separate})

    def asked_for(
        self, source: Source, place: PurePosixPath, main: Source, language: Language
    ) -> Parts:
        """By a source that lies in that place, as a part of that program."""
        parts: dict[PurePosixPath, Source] = {}
        top = main.place.parent
        for name in dict.fromkeys(language.dialect.named_by(source.text)):
            near, from_top = (
                PurePosixPath(posixpath.normpath(at / name)) for at in (place.parent, top)
            )
            if near.anchor or ".." in near.parts:
                continue
            if not language.copy:
                parts |= self.header(near, main)
                continue
            for wanted in near, from_top:
                if top in wanted.parents:  # a copy is made of nothing else
                    parts |= self.below[wanted] if name.endswith("/") else self.file(wanted)
        return {at: part for at, part in parts.items() if part is not main}

    def file(self, place: PurePosixPath) -> Parts:
        return {place: self.at[place]} if place in self.at else {}

    def header(self, place: PurePosixPath, main: Source) -> Parts:
        """A makefile may name the folder of the headers, and Windows ignores letter case."""
        alike = self.by_name[place.name.lower()]
        if place in self.at or not alike:
            return self.file(place)
        return {place: max(alike, key=lambda source: nearness(source, main))}
