"""From a path to a task that is ready: unpacked, checked, its validators built, its limit known.

Whatever cannot be judged is refused here, before any program of the user's runs.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from pickorder import host
from pickorder.judging.building.sites import Site
from pickorder.judging.system import cache, machine, scratch
from pickorder.judging.system.scheduler import scheduled
from pickorder.judging.tasks.packages import cleaning, finding, validators
from pickorder.judging.tasks.packages.flags import Flags
from pickorder.judging.tasks.packages.folder import entries, located
from pickorder.judging.tasks.packages.jury import Jury, Tests, cases_of
from pickorder.judging.tasks.packages.package import Package
from pickorder.judging.tasks.packages.scripts import has_scripts
from pickorder.judging.tasks.packages.settings import TimeLimit, read_settings
from pickorder.judging.tasks.packages.timing import Timer
from pickorder.judging.tasks.task import Progress, Ruling
from pickorder.wording import counted, shortened

IGNORED_VALIDATOR = "output_validators was not used, since problem.yaml lacks `validation: custom`"
MARKED = "the file has a byte order mark or is UTF-16; a program must print neither"


class Opening:
    """What it unpacks, copies and builds lasts as long as `held` does."""

    def __init__(self, given: str, jobs: int | None, held: ExitStack) -> None:
        self.held, self.strays = held, list[Path]()
        self.cache = held.enter_context(cache.opened())
        self.batch = held.enter_context(scheduled(jobs or machine.cores()))
        self.folder = located(given, self.spare())
        self.settings = read_settings(self.folder)
        self.validators = validators.validators_in(self.folder, self.settings)

    def spare(self) -> Path:
        return self.held.enter_context(scratch.new_folder())

    def tests(self, inputs: Sequence[Path] = ()) -> Tests:
        """The package's own, unless the user has given some."""
        folder = self.folder
        found = [finding.paired(folder, folder.path_of(file)) for file in inputs]
        if not inputs:
            found, self.strays = finding.find(folder, self.settings)
        return cases_of(found, Flags(folder, self.settings, bool(self.validators)), self.spare())

    def jury(self, tests: Tests) -> Jury:
        folder, limits = self.folder, self.settings.validator_limits
        built = [
            validators.built(folder, path, limits, self.spare(), self.cache, self.batch)
            for path in self.validators
        ]
        return Jury(folder, self.settings, tests, built)

    def notes(self, tests: Tests) -> Iterator[str]:
        if not self.validators and entries(self.folder.top / "output_validators"):
            yield IGNORED_VALIDATOR
        if host.IS_WINDOWS and any(map(has_scripts, self.validators)):
            yield "Windows cannot run the validator's scripts, so it was built from its source"
        if keys := self.settings.unknown_keys:
            yield f"problem.yaml has keys that mean nothing: {shortened(', '.join(keys), 300)}"
        if self.strays:
            names = shortened(", ".join(map(self.folder.short_name_of, self.strays)), 300)
            yield f"these files in data are not used, by their names or places: {names}"
        copied = [(c.given, c.answer) != (test.input, test.answer) for c, test in tests.items()]
        if count := sum(copied):
            added = "Windows line ends or a byte order mark"
            yield f"{counted(count, 'test')} had {added}, which were taken out"
        groups = {test.group for test in tests.values()}
        if groups == {finding.SAMPLE} and not self.settings.is_plain_folder:
            yield "the package has only samples"


@contextmanager
def opened(
    given: str,
    site: Site,
    seconds: float | None,  # the user's time limit
    inputs: Sequence[Path],  # the user's tests
    jobs: int | None,
    progress: Progress,
) -> Iterator[Package]:
    with ExitStack() as held:
        progress("getting the package ready", 0, 1)
        opening = Opening(given, jobs, held)
        jury = opening.jury(opening.tests(inputs))
        limit = TimeLimit(seconds, "from --time-limit") if seconds else jury.settings.time_limit
        if not limit:
            whole = replace(jury, tests=opening.tests()) if inputs else jury
            limit = Timer(whole, site, opening.cache).time_limit(opening.batch, progress)
        notes = [*opening.notes(jury.tests), *filter(None, [limit.note])]
        yield Package(jury, site, limit, notes)


def check_saved(given: str, input_file: str, output: bytes) -> Ruling:
    """On an output as someone has saved it."""
    with ExitStack() as held:
        opening = Opening(given, None, held)
        jury = opening.jury(opening.tests([Path(input_file)]))
        (case,) = jury.tests
        ruling = jury.rule(case, cleaning.cleaned(output), opening.batch)
    return replace(ruling, note=MARKED) if output.startswith(cleaning.BYTE_ORDER_MARKS) else ruling
