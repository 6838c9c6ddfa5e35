"""An ICPC package states its points by the legacy format's keys, or by those of 2025-09."""

from collections.abc import Sequence
from pathlib import Path

from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.formats.problem_yaml.documents import document
from pickorder.judging.tasks.formats.problem_yaml.flags import GROUP_FILES
from pickorder.judging.tasks.formats.problem_yaml.programs import has_validator
from pickorder.judging.tasks.formats.problem_yaml.settings import ProblemYaml
from pickorder.judging.tasks.formats.scores import legacy, newer
from pickorder.judging.tasks.scoring import ScorePolicy, Scoring


def scoring_of(folder: ProblemFolder, stated: ProblemYaml, inputs: Sequence[Path]) -> Scoring:
    """Read the points of these tests.

    The keys decide which rules apply, since drafts of the newer format kept the legacy ones.
    """
    data = folder.top / "data"
    homes = sorted({up for file in inputs for up in file.parents if up.is_relative_to(data)})
    configs = {home: [document(folder, home / name) for name in GROUP_FILES] for home in homes}
    every = [config for both in configs.values() for config in both]
    for config in every:
        if config.has("scoring"):
            raise config.unsupported("the key `scoring`, which only drafts of the format had")
    by_legacy = [config for config in every if any(map(config.has, legacy.KEYS))]
    by_newer = [config for config in every if any(map(config.has, newer.KEYS))]
    if by_legacy and by_newer:
        cause = f"this has keys of 2025-09, and {folder.name_of(by_legacy[0].file)} legacy ones"
        raise folder.fault(by_newer[0].file, f"{cause}; state the points in one way")
    used = by_legacy + by_newer
    of_home = {
        home: next((config for config in both if config in used), both[0])
        for home, both in configs.items()
    }
    if by_newer or not (by_legacy or stated.is_legacy):
        return newer.scoring_of(folder, of_home, inputs)
    scores = ScorePolicy.REQUIRED if stated.needs_scores else ScorePolicy.FORBIDDEN
    if not stated.is_legacy and has_validator(folder, stated):
        scores = ScorePolicy.OPTIONAL
    return legacy.Reader(folder, of_home, stated.grading, scores, inputs).scoring()
