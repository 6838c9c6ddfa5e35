"""The layout gives the input's limits and the names of its columns."""

from pickorder.problems.cards.solver import TURN
from pickorder.reading.layout import Field, Layout

COLOURS = ("red", "green", "blue")
IDS = range(2**31)
ID_HEADERS = [
    "id cardid",
    "cardnumber cardno card#",
    "card number no",
    "code cardcode serial serialnumber serialno",
]

LAYOUT = Layout(
    "card",
    Field("number of cards", range(1, 100_001), range(1, 5_000_001)),
    [
        *(Field(f"{c} angle", range(TURN), headers=[c, c[0]]) for c in COLOURS),
        Field("ID", IDS, headers=ID_HEADERS),
    ],
    key=3,
)
