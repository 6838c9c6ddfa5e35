"""Models of the platforms' tables: what each exports, and what an upload then changes.

They follow Moodle's gradingtable.php, csvlib.class.php and offline feedback plug-in, and Canvas's
gradebook_exporter.rb and gradebook_importer.rb.
"""

import csv
import io
import re
from dataclasses import dataclass, field

ENGLISH = {
    "id": "Identifier",
    "name": "Full name",
    "number": "ID number",
    "email": "Email address",
    "department": "Department",
    "status": "Status",
    "due": "Due date",
    "team": "Group",
    "marker": "Marker",
    "grade": "Grade",
    "most": "Maximum Grade",
    "workflow": "Marking workflow state",
    "open": "Grade can be changed",
    "sent": "Last modified (submission)",
    "text": "Online text",
    "graded": "Last modified (grade)",
    "comment": "Feedback comments",
}
USUAL = "id name email status grade most open sent graded comment"
# Each language has the word before a participant's number, its decimal sign, and a date.
LANGUAGES = {
    "en": ("Participant ", ".", "Sunday, 1 March 2026, 10:00 AM"),
    "de": ("Teilnehmer/in", ",", "Sonntag, 1. März 2026, 10:00"),
    "ko": ("참가자 ", ".", "2026년 3월 1일, 일요일, 오전 10:00"),
}


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


@dataclass
class Moodle:
    people: dict  # by number: a name, or the cells by column
    columns: str = USUAL
    language: str = "en"
    most: float = 10
    decimals: int = 2
    grades: dict = field(default_factory=dict)
    comments: dict = field(default_factory=dict)

    def title(self, column):
        """Other languages get titles that tell a reader nothing."""
        return ENGLISH[column] if self.language == "en" else f"ü{list(ENGLISH).index(column)}"

    def worksheet(self):
        word, sign, date = LANGUAGES[self.language]

        def written(number):
            return "" if number is None else f"{number:.{self.decimals}f}".replace(".", sign)

        rows = [map(self.title, self.columns.split())]
        for number, own in self.people.items():
            cells = {
                "id": f"{word}{number}",
                "email": f"u{number}@example.org",
                "status": "Submitted for grading",
                "due": date,
                "grade": written(self.grades.get(number)),
                "most": written(self.most),
                "workflow": "Not marked",
                "open": "Yes",
                "sent": date,
                "graded": date if number in self.grades else "-",
                "comment": self.comments.get(number, ""),
            } | ({"name": own} if isinstance(own, str) else own)
            rows.append([cells.get(column, "") for column in self.columns.split()])
        return "\ufeff" + as_csv(rows)

    def upload(self, file):
        """Take a file, as with "Allow updating records that have been modified more recently"."""
        word, sign, _ = LANGUAGES[self.language]
        titles, *rows = csv.reader(io.StringIO(file.read_text(encoding="utf-8-sig")))
        assert {self.title(column) for column in ("id", "grade", "graded")} <= set(titles)
        for cells in (dict(zip(titles, row, strict=True)) for row in rows):
            number = int(cells[self.title("id")][len(word) :])
            assert number in self.people
            grade = cells[self.title("grade")].replace(sign, ".")
            if grade and 0 <= float(grade) <= self.most:
                self.grades[number] = float(grade)
            if self.title("comment") in cells:
                self.comments[number] = cells[self.title("comment")]
        return self.grades


@dataclass
class Canvas:
    people: dict  # by number: the name as "Last, First"
    assignments: dict  # the points possible, by "Title (number)"
    delimiter: str = ","
    scores: dict = field(default_factory=dict)  # by the student's number and the assignment

    def written(self, score):
        if isinstance(score, str):
            return score
        signs = str.maketrans(",.", ".,") if self.delimiter == ";" else {}
        return f"{score:,.2f}".translate(signs)

    def gradebook(self):
        own, totals = self.assignments, ["Current Score (2026)", "Final Score"]
        rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Notes", *own, *totals]]
        rows.append([""] * 6 + ["Manual Posting"] * len(own) + ["", ""])
        points = map(self.written, own.values())
        rows.append(["    Points Possible", *[""] * 5, *points, "(read only)", "(read only)"])
        for number, name in self.people.items():
            scores = [self.written(self.scores.get((number, title), "")) for title in own]
            rows.append([name, number, 20260000 + number, f"u{number}", "A", "", *scores, 1, 1])
        return as_csv(rows, self.delimiter)

    def upload(self, file):
        lines = file.read_text(encoding="utf-8").splitlines()
        delimiter = max(",;", key=lambda one: len(next(csv.reader(lines, delimiter=one))))
        titles, *rows = csv.reader(lines, delimiter=delimiter)
        assert titles[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        by_number = {title.split("(")[-1]: title for title in self.assignments}
        assert not re.search("(Current|Final|Override) (Score|Points|Grade)", lines[0])
        for row in rows:
            for written, cell in zip(titles[5:], row[5:], strict=True):
                title = by_number[written.split("(")[-1]]  # Any other would make an assignment.
                *whole, last = re.split("[,.]", cell)
                value = float(f"{''.join(whole)}.{last}" if whole else last) if cell else None
                if "Points Possible" in row[0]:
                    assert value == self.assignments[title]
                else:
                    self.scores[int(row[1]), title] = value
        return self.scores
