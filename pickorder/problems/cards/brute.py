"""This brute force follows the statement literally, in O(n^3), and shares no solver code."""

from collections.abc import Sequence

Card = Sequence[int]  # red, green, blue, ID


def uniqueness(card: Card, deck: Sequence[Card], contest: bool = False) -> int:
    """Return the uniqueness of a card in a deck of at least two."""
    total = 0
    for colour in range(3):
        a = card[colour]
        others = [other[colour] for other in deck if other[3] != card[3]]
        _, p = min(((a - x) % 360, x) for x in others)
        _, q = min(((x - a) % 360, x) for x in others)
        total += 360 if contest and p == q != a else (q - p) % 360
    return total


def answer(rows: Sequence[Card], contest: bool = False) -> list[int]:
    deck, sold = list(rows), []
    while len(deck) > 1:
        sold.append(min(deck, key=lambda card: (uniqueness(card, deck, contest), -card[3])))
        deck.remove(sold[-1])
    return [card[3] for card in sold + deck]
