"""The three hints lead from a question to think about to the idea of the solution."""

QUESTION = """
To hand out one prize, do you need to know who comes second, third and last in that exam?
"""
NUDGE = """
The best of a list can be found with one look at each item, if you remember the best so far. When
should a student take the place of the best so far, and who must not be looked at?
"""
IDEA = """
Go through all students once for each exam, in the order of the prizes. Pass over those who have
won already. Of the others, keep the one with the highest score, and between equal scores the one
with the lower number, wherever that student stands in the input.

That is so little work that most of the time goes to reading, so read the input in a fast way.
"""


def hints(contest: bool) -> list[str]:
    return [QUESTION, NUDGE, IDEA]
