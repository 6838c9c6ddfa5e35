"""Sell the cards of uniqueness 0 in one pass, then the few others from a heap.

Idea. Go down the IDs and sell each card whose uniqueness is 0 at its turn. A card that is passed
over is alone on an angle, so at most 3 * 360 cards are left. Keep those in a heap, and after each
sale score again only the cards next to the sold one.

Why it is right. Nothing is below 0, and ties go to the larger ID. Selling a card of uniqueness 0
takes no angle from a colour that gives points, so a card that was passed over stays above 0 for
the rest of the pass. A card can only be alone at its turn if no smaller ID shares its angle, so
the smallest ID on each angle is all that the pass has to look at.

Cost. O(n log n) for one sort of the IDs, and O(n) for the rest.
"""

from __future__ import annotations

from bisect import bisect_left
from heapq import heapify, heappop, heappush
from operator import eq

TYPE_CHECKING = False  # Only a type checker needs what follows, and imports take time.
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Card = tuple[int, int, int, int]  # ID, red, green, blue
    Column = Sequence[int]

TURN = 360


def sale_order(
    reds: Column, greens: Column, blues: Column, ids: Column, contest: bool
) -> list[int]:
    quick_to_compare = float  # Python sorts floats faster than 31-bit ints, and as exactly.
    by_id = sorted(ids, key=quick_to_compare, reverse=True)
    equals_next = map(eq, by_id, by_id[1:])
    if any(equals_next):
        raise ValueError("two cards have the same ID")
    left = survivors(zip(ids, reds, greens, blues), by_id[0], contest)
    passed_over = {card[0] for card in left}
    order = [card_id for card_id in by_id if card_id not in passed_over]
    deck = Deck(left, contest)
    while deck.scores:
        card = deck.least_unique()
        order.append(left[card][0])
        deck.sell(card)
    return order


def survivors(cards: Iterable[Card], largest_id: int, contest: bool) -> list[Card]:
    """Return the cards that the pass leaves unsold, largest ID first."""
    nobody = (largest_id + 1, 0, 0, 0)
    red, green, blue = [nobody] * TURN, [nobody] * TURN, [nobody] * TURN  # smallest ID by angle
    for card_id, r, g, b in cards:
        if card_id < red[r][0]:
            red[r] = card_id, r, g, b
        if card_id < green[g][0]:
            green[g] = card_id, r, g, b
        if card_id < blue[b][0]:
            blue[b] = card_id, r, g, b

    candidates = []
    for colour, circle in enumerate([red, green, blue], 1):
        smallest = [card for card in circle if card is not nobody]
        if len(smallest) >= (2 if contest else 3):  # With fewer angles, every card scores 0.
            candidates += [(card, colour) for card in smallest]

    left = []
    held: set[tuple[int, int]] = set()  # (colour, angle) of the cards that were passed over
    for card, colour in sorted(candidates, reverse=True):
        if (colour, card[colour]) not in held:
            left.append(card)
            held.update(enumerate(card[1:], 1))
    return left


class Dial:
    """A dial holds one colour: the cards on each angle, and the value that they get there."""

    def __init__(self, angles: list[int], contest: bool) -> None:
        self.angles, self.contest = angles, contest
        self.cards_at: list[set[int]] = [set() for _ in range(TURN)]
        for card, angle in enumerate(angles):
            self.cards_at[angle].add(card)
        self.used = [angle for angle in range(TURN) if self.cards_at[angle]]
        self.values = {angle: self.value(angle) for angle in self.used}

    def neighbours(self, angle: int) -> tuple[int, int]:
        """Return the nearest angles of other cards, backward and forward."""
        if len(self.cards_at[angle]) > 1:
            return angle, angle
        at = bisect_left(self.used, angle)
        return self.used[at - 1], self.used[(at + 1) % len(self.used)]

    def value(self, angle: int) -> int:
        before, after = self.neighbours(angle)
        arc = (angle - before) % TURN + (after - angle) % TURN
        # With one other angle, the arc is a full turn: 360 to the jury, and 0 by the statement.
        return arc if self.contest else arc % TURN

    def remove(self, card: int) -> list[int]:
        """Take a card off, and return the cards whose value this may change."""
        angle = self.angles[card]
        cards = self.cards_at[angle]
        cards.remove(card)
        if len(cards) > 1:
            return []
        affected = [angle]
        if not cards:
            affected = list(self.neighbours(angle))
            del self.used[bisect_left(self.used, angle)]
        lone: list[int] = []
        for near in affected:
            if len(self.cards_at[near]) == 1:
                self.values[near] = self.value(near)
                lone += self.cards_at[near]
        return lone


class Deck:
    """A deck holds the unsold cards. A card is its index by descending ID, which settles ties."""

    def __init__(self, cards: list[Card], contest: bool) -> None:
        self.dials = [Dial([card[colour] for card in cards], contest) for colour in (1, 2, 3)]
        self.scores = {card: self.uniqueness(card) for card in range(len(cards))}
        self.heap = [(score, card) for card, score in self.scores.items()]
        heapify(self.heap)

    def uniqueness(self, card: int) -> int:
        total = 0
        for dial in self.dials:
            total += dial.values[dial.angles[card]]
        return total

    def least_unique(self) -> int:
        # A score can rise or fall, so an entry counts only while it is the card's score.
        while self.heap[0][0] != self.scores.get(self.heap[0][1]):
            heappop(self.heap)
        return self.heap[0][1]

    def sell(self, card: int) -> None:
        del self.scores[card]
        for other in [lone for dial in self.dials for lone in dial.remove(card)]:
            score = self.uniqueness(other)
            if score != self.scores[other]:
                self.scores[other] = score
                heappush(self.heap, (score, other))
