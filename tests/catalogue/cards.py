"""A right but slow program, which mistakes.py plants mistakes in."""

import sys


def value(a, others):
    p = min(others, key=lambda x: (a - x) % 360)
    q = min(others, key=lambda x: (x - a) % 360)
    return (q - p) % 360


def uniqueness(card):
    others = [other for other in deck if other != card] or [card]
    return sum(value(card[c], [other[c] for other in others]) for c in range(3))


deck = [tuple(map(int, line.split())) for line in sys.stdin.readlines()[1:]]
score = {card: uniqueness(card) for card in deck}
while deck:
    sold = min(deck, key=lambda card: (score[card], -card[3]))
    deck.remove(sold)
    print(sold[3])
    for card in deck:
        score[card] = uniqueness(card)
