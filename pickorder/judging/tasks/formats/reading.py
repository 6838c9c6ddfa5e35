"""From a folder to the one problem that is meant, read by its format."""

from dataclasses import replace

from pickorder.judging.tasks import clutter
from pickorder.judging.tasks.files import files_below
from pickorder.judging.tasks.formats import contests, icpc, other_judges, plain, polygon
from pickorder.judging.tasks.formats.description import Description, Options
from pickorder.judging.tasks.formats.folder import Folder, has_data, is_package


def read(folder: Folder, options: Options) -> tuple[Description, list[str]]:
    """Return the problem, and a note if it was chosen from several."""
    notes: list[str] = []
    if not is_package(folder.top):
        other_judges.refuse_part_of_package(folder)
    while not (has_data(folder.top) or polygon.is_polygon(folder)):
        files = files_below(folder.top, clutter.FOLDERS)
        choice = contests.chosen(folder, files, options)
        notes += filter(None, [choice.note])
        if choice.top == folder.top:
            return plain.read(folder, choice.files, options), notes
        folder = replace(folder, top=choice.top)
    reader = icpc.read if has_data(folder.top) else polygon.read
    return reader(folder, options), notes
