"""A card's figures, by the statement."""


def values_of(card, rows, contest):
    """By the statement's formula, with their sum."""
    own = next(row for row in rows if row[3] == card)
    values = []
    for colour, angle in enumerate(own[:3]):
        others = [row[colour] for row in rows if row is not own]
        arc = min((angle - x) % 360 for x in others) + min((x - angle) % 360 for x in others)
        values.append(arc if contest else arc % 360)
    return [*values, sum(values)]


def ends(card, rows, colour):
    """The nearest angles of other cards, backward and forward, by the statement."""
    others = [row[colour] for row in rows if row is not card]
    before = min(others, key=lambda angle: (card[colour] - angle) % 360)
    return before, min(others, key=lambda angle: (angle - card[colour]) % 360)
