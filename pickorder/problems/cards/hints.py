"""The three hints lead from a question to think about to the idea of the solution."""

QUESTION = """
When one card is sold, which of the other cards can get a different uniqueness? Try it on paper with
one colour, and with several cards on some of the angles.
"""
NUDGE = """
A card's value in a colour stays $0$ for as long as it shares its angle. So a sale matters in that
colour only if it leaves one card on the angle, or none. In each of those two cases, how many cards
have to be looked at again?
"""
IDEA = """
For each colour, keep the cards that lie on each angle, and for each angle in use the next one in
use on either side. Keep the cards in a heap (a priority queue) that gives the lowest uniqueness
first, and of those the highest ID.

After a sale, a colour has at most two cards to work out again: the one that is now alone on the
angle, or, if the angle is empty, those that are alone on the two angles next to it. Put them in the
heap anew, and pass over an entry that is out of date when it comes to the top.
"""


def hints(contest: bool) -> list[str]:
    return [QUESTION, NUDGE, IDEA]
