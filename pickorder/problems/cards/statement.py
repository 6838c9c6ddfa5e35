"""This is the statement that contestants get."""

from pickorder.problems.cards.layout import LAYOUT
from pickorder.problems.statement import Statement, bounds

TASK = r"""
A collector is selling a deck of cards, one card at a time. Every card has an ID, and an angle
in whole degrees for each of three colours: red, green and blue.

A card has a value in each colour, which depends on the other cards still in the deck. Mark that
colour's angles on a circle. If another card has the same angle as this one, the value is $0$.
Otherwise, walk from the card's angle towards smaller angles until you meet another card, at angle
$p$, and likewise towards larger angles until you meet one at angle $q$. Either walk may pass
between $359$ and $0$. {value}

A card's uniqueness is its three values added up. The card to sell next is the one whose uniqueness
is lowest; of several such cards, the one with the highest ID. All values are worked out afresh
after every sale. The final card, which has nothing to be compared with, is simply sold.

Find the order of the sales.
"""
VALUE = r"The value is $(q - p) \bmod 360$. In particular, it is $0$ if $p = q$."
CONTEST_VALUE = r"""The value is the length of the two walks together. That is $360$ if $p = q$,
and otherwise $(q - p) \bmod 360$."""
FIRST = """
Cards $1$ and $2$ share all their angles, so both have uniqueness $0$. For card $3$, both walks end
at angle $10$ in every colour, so its uniqueness is {lone}. {order}
"""
ORDER = "It has the highest ID and goes first. The last two cards tie, so $2$ goes before $1$."
CONTEST_ORDER = "Card $2$ goes first. The last two cards tie, so $3$ goes before $1$."


def statement(contest: bool) -> Statement:
    angle, *_, card_id = LAYOUT.fields
    return Statement(
        source="NCPC 2017",
        task=TASK.format(value=CONTEST_VALUE if contest else VALUE),
        input=f"""
            Line one holds $n$, the size of the deck ({bounds("n", LAYOUT.count)}). Then come $n$
            lines, one for each card, with four integers: its red, green and blue angles $r$, $g$
            and $b$ ({bounds("r, g, b", angle)}), and its ID $d$ ({bounds("d", card_id)}).
            All IDs differ.
        """,
        output="Write the $n$ IDs, each on a line of its own, from the first sale to the last.",
        samples=[
            [(0, 0, 0, 3), (10, 10, 10, 2), (10, 10, 10, 1)],
            [(20, 0, 90, 8), (50, 0, 180, 5), (100, 120, 270, 9), (300, 240, 270, 4)],
        ],
        first_sample=FIRST.format(
            lone="$1080$" if contest else "$0$ too", order=CONTEST_ORDER if contest else ORDER
        ),
    )
