"""The three hints lead from a question to think about to the idea of the solution."""

QUESTION = """
Take only two sticks. When does one of them have to go before the other? Can that change when a
third stick is taken away?
"""
NUDGE = """
Two sticks are in each other's way only if some $x$ belongs to both. They do not touch, so the one
that is lower at such an $x$ is lower at all of them, and has to go first. Compare the two heights
in whole numbers, without dividing. If you know this for every pair, which sticks are free to go?
"""
IDEA = """
Draw an arrow from each stick to those that it blocks, and count the arrows that point at each. A
stick with a count of $0$ is free. Take {which}, and lower the counts of those that it blocked.

To compare every pair once is fast enough in a compiled language. With fewer comparisons: move an
upright line from left to right, and keep the sticks that it crosses sorted from bottom to top. A
stick that the line reaches needs arrows only with the two sticks next to it there.
"""
SMALLEST = "the free stick with the lowest label, which a heap (a priority queue) finds quickly"


def hints(contest: bool) -> list[str]:
    return [QUESTION, NUDGE, IDEA.format(which="any free stick" if contest else SMALLEST)]
