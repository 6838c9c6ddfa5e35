"""In the legacy format, each folder is a group, and its testdata.yaml sets its grader.

Where the specification and problemtools differ, this follows problemtools: a group that is not
accepted still passes its points up.
"""

from collections.abc import Mapping, Sequence
from math import inf
from pathlib import Path

from pickorder.judging.tasks.formats.description import SAMPLE, SECRET
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.formats.problem_yaml.documents import Document
from pickorder.judging.tasks.scoring import (
    AGGREGATES,
    FOR_A_SAMPLE,
    Acceptance,
    ScoredGroup,
    ScoredTest,
    ScorePolicy,
    Scoring,
    Worth,
    is_below,
    most_of,
)
from pickorder.wording import quoted

KEYS = "on_reject", "accept_score", "reject_score", "range", "grader_flags"
VERDICT_MODES = "worst_error", "no_errors", "first_error", "always_accept"
GRADER_FLAGS = {*AGGREGATES, *VERDICT_MODES, "accept_if_any_accepted", "ignore_sample"}
# The format's first version had the other two words, in problem.yaml.
STOPS = {"break": True, "continue": False, "first_error": True, "grade": False}


class Reader:
    def __init__(
        self,
        folder: ProblemFolder,
        configs: Mapping[Path, Document],  # for each folder that has tests at any depth
        grading: Document,  # the part of problem.yaml that overrides them all
        scores: ScorePolicy,
        inputs: Sequence[Path],
    ) -> None:
        self.folder, self.configs, self.grading, self.scores = folder, configs, grading, scores
        self.data = folder.top / "data"
        self.inside: dict[Path, list[Path]] = {home: [] for home in configs}
        for path in sorted([*inputs, *configs], key=self.name_for_order):
            if path != self.data:
                self.inside[path.parent].append(path)

    def name_for_order(self, path: Path) -> str:
        """Return the name by which problemtools sorts a group's parts."""
        return path.name if path in self.configs else f"{path.stem}.ans"

    def scoring(self) -> Scoring:
        if (objective := self.grading.text("objective")) not in ("", "max"):
            raise self.grading.unsupported(f"the objective {quoted(objective)}, only max")
        whole = self.group(self.data, inf, counts=True)
        subtasks = []
        for group in (part for part in whole.parts if isinstance(part, ScoredGroup)):
            inner = [part for part in group.parts if isinstance(part, ScoredGroup)]
            is_divided = group.name == SECRET and len(inner) == len(group.parts)
            subtasks += inner if is_divided else [group]
        return Scoring(whole, subtasks)

    def config_for(self, home: Path, key: str) -> Document:
        """Return the nearest document that has the key, or else the group's own."""
        above = [self.configs[one] for one in (home, *home.parents) if one in self.configs]
        return next((config for config in (self.grading, *above) if config.has(key)), above[0])

    def flags(self, home: Path) -> list[str]:
        config = self.config_for(home, "grader_flags")
        if unknown := set(flags := config.words("grader_flags")) - GRADER_FLAGS:
            raise config.unsupported(f"the grader's flag {quoted(min(unknown))}")
        return flags

    def stops(self, home: Path) -> bool:
        config = self.config_for(home, "on_reject")
        if (word := config.text("on_reject") or "break") not in STOPS:
            raise config.fault("on_reject", f"is {quoted(word)}, but must be break or continue")
        return STOPS[word]

    def stated_most(self, home: Path) -> float:
        """Return the top of a group's own range. An inherited one says little about a part."""
        config = self.grading if home == self.data and self.grading.has("range") else None
        config = config or self.configs[home]
        return config.points("range", count=2)[1] if config.get("range") else inf

    def group(self, home: Path, most_from_above: float, counts: bool) -> ScoredGroup:
        flags = self.flags(home)
        aggregate = [flag for flag in ["sum", *flags] if flag in AGGREGATES][-1]
        mode = [flag for flag in ["worst_error", *flags] if flag in VERDICT_MODES][-1]
        stated = min(self.stated_most(home), most_from_above)
        parts: list[ScoredGroup | ScoredTest] = []
        for path in self.inside[home]:
            # In a sum, the package does not say how the points are shared out.
            can_earn_all = aggregate in ("min", "max") or len(self.inside[home]) == 1
            most = stated if can_earn_all or path == self.data / SECRET else inf
            if path in self.configs:
                is_ignored = path == self.data / SAMPLE and "ignore_sample" in flags
                parts.append(self.group(path, most, counts and not is_ignored))
            else:
                worth = self.worth(home, most, stated) if counts else FOR_A_SAMPLE
                parts.append(ScoredTest(self.folder.short_name_of(path), worth))
        counted = [part for part in parts if isinstance(part, ScoredTest) or part.counts] or parts
        most = most_of(counted, aggregate)
        if self.scores is ScorePolicy.FORBIDDEN and is_below(own := self.stated_most(home), most):
            cause = f"ends at {own:g}, but the group's tests can earn {most:g}"
            raise self.config_for(home, "range").fault("range", cause)
        acceptance = Acceptance.ANY if "accept_if_any_accepted" in flags else Acceptance.ALL
        return ScoredGroup(
            "/".join(home.relative_to(self.data).parts),
            parts,
            most if self.scores is ScorePolicy.FORBIDDEN else min(most, stated),
            aggregate,
            acceptance=Acceptance.NONE if mode == "always_accept" else acceptance,
            stops_at_failure=self.stops(home),
            takes_worst_verdict=mode != "first_error",
            counts=counts,
        )

    def worth(self, home: Path, most: float, most_of_group: float) -> Worth:
        accepted, rejected = (
            self.points(home, "accept_score", 1),
            self.points(home, "reject_score", 0),
        )
        has_no_range = self.scores is ScorePolicy.OPTIONAL and most_of_group == inf
        if self.scores is ScorePolicy.FORBIDDEN or has_no_range:
            most = max(accepted, rejected)
        return Worth(accepted, most, self.scores, rejected)

    def points(self, home: Path, key: str, default: float) -> float:
        config = self.config_for(home, key)
        return config.points(key)[0] if config.get(key) else default
