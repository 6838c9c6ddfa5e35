"""Moodle's worksheet may have each member's group, in a column whose title is translated."""

from collections import defaultdict
from collections.abc import Collection

from pickorder.grading.downloads.platforms import OF_A_GROUP
from pickorder.grading.rosters.names import run_together
from pickorder.grading.rosters.roster import Member, Roster


class Teams:
    """The column is the one that has a download's names, or else one with a title like "Group"."""

    def __init__(self, roster: Roster) -> None:
        self.columns: dict[int, dict[str, list[Member]]] = {}
        for at in roster.team_columns:
            teams = self.columns[at] = defaultdict(list)
            for member in (one for one in roster.members if run_together(one.cells[at])):
                teams[run_together(member.cells[at])].append(member)
        titled = (at for at in self.columns if OF_A_GROUP.search(roster.heading[0][at]))
        self.column = next(titled, None)

    def adopt_column_with(self, names: Collection[str], more_than: int) -> bool:
        """Take the column that has the most of these names. Return False if it has too few."""
        wanted = set(map(run_together, names))
        counts = {at: len(wanted & teams.keys()) for at, teams in self.columns.items()}
        if max(counts.values(), default=0) <= more_than:
            return False
        self.column = max(counts, key=counts.__getitem__)
        return True

    def members_of(self, name: str) -> list[Member]:
        """Return the members of the group with this name. A file's name may lack its signs."""
        if (column := self.column) is None:
            return []
        alike = self.columns[column].get(run_together(name), [])
        if len({member.cells[column] for member in alike}) > 1:  # as 1.11 and 11.1 are
            return [member for member in alike if member.cells[column].replace("_", " ") == name]
        return alike

    def name_for(self, member: Member) -> str:
        return "" if self.column is None else member.cells[self.column]
