"""These frames show the solver at work: its pass down the IDs, then its heap at each sale."""

from __future__ import annotations

from collections.abc import Iterator
from math import comb
from typing import TYPE_CHECKING

from pickorder.problems.cards.layout import COLOURS, LAYOUT
from pickorder.problems.cards.reasons import Sale, full_turns
from pickorder.problems.cards.solver import TURN, Deck, survivors
from pickorder.problems.lesson import Work, closing, method_frame
from pickorder.problems.story import Facts, Scene, Story, joined, listed
from pickorder.wording import counted

if TYPE_CHECKING:
    from pickorder.problems.cards.solver import Card

LARGEST = LAYOUT.count.allowed[-1]
ANGLES = len(COLOURS) * TURN
MOST_NEIGHBOURS = 2 * len(COLOURS)


class WatchedDeck(Deck):
    def __init__(self, cards: list[Card], contest: bool) -> None:
        self.ids = [card[0] for card in cards]
        self.looked_at: list[int] = []  # These cards have been scored since the last sale began.
        self.looks_again = 0
        self.spent: set[tuple[int, int]] = set()  # These heap entries have sold a card.
        super().__init__(cards, contest)

    def uniqueness(self, card: int) -> int:
        self.looked_at.append(card)
        return super().uniqueness(card)

    def sell(self, card: int) -> None:
        self.spent.add((self.scores[card], card))
        self.looked_at.clear()
        super().sell(card)
        if len(self.scores) == 1:  # The last card has no uniqueness to show.
            self.looked_at.clear()
        self.looks_again += len(set(self.looked_at))

    def entries(self) -> list[Facts]:
        """Return the heap's entries in the order in which it would hand them out."""
        return [
            {"id": self.ids[card], "uniqueness": score, "isOld": score != self.scores.get(card)}
            for score, card in sorted(set(self.heap) - self.spent)
        ]


def scene(story: Story) -> Scene:
    reds, greens, blues, ids = story.table.columns
    cards = sorted(zip(ids, reds, greens, blues), reverse=True)
    left = survivors(cards, cards[0][0], story.contest)
    deck = WatchedDeck(left, story.contest)
    frames = [*opening(cards, story.contest), *the_pass(cards, left, story.contest)]
    if left:
        frames += the_heap(deck, len(cards) - len(left))
    frames.append(saved(len(cards), len(left), deck.looks_again))
    return Scene(frames, {"cards": cards, "passedOver": deck.ids})


def plain_looks(count: int) -> int:
    """Return how many looks it takes to score every card before each sale."""
    return comb(count + 1, 2)


def opening(cards: list[Card], contest: bool) -> Iterator[Facts]:
    count = len(cards)
    start: Facts = {"turn": 0, "reached": 0}
    terms = f"{count} + {count - 1} + … + 1 = " if count > 3 else ""
    yield method_frame(
        "the plain way",
        "before each sale, look at every card that is left, and work out its uniqueness",
        f"that is {terms}{counted(plain_looks(count), 'look')} here",
        f"with {LARGEST:,} cards it is {plain_looks(LARGEST):,}, which is far too slow",
        **start,
    )
    yield method_frame(
        "the plan",
        f"there are only {TURN} angles, so in a large deck nearly every card shares each of its "
        "three with another card, and has uniqueness 0",
        "part 1 sells those in one pass through the cards",
        "part 2 sells the few that stay, and after each sale looks only at the cards next to it",
        **start,
    )
    example = Sale([card[0] for card in cards], Deck(cards, contest), 0, count - 1, count, None)
    yield method_frame(
        "neighbours",
        "a card's neighbours in a colour are the nearest cards on its two sides, "
        "and its value is the arc between them, through the card",
        "a shared angle gives 0" + ("" if contest else ", and so do two neighbours on one angle"),
        f"the values add up to the uniqueness: {example.sum(example.card)} for card {cards[-1][0]}",
        card=example.drawn(example.card),
        **start,
    )
    yield method_frame(
        "part 1",
        "nothing is below 0 and a tie goes to the larger ID, so the pass goes down the IDs",
        "it sells each card whose uniqueness is 0 at its turn, and lets the others stay",
        "if a sold card was the end of an arc, another is on that angle too, so no card drops to 0",
        **start,
    )


def the_pass(cards: list[Card], left: list[Card], contest: bool) -> Iterator[Facts]:
    """Yield a frame for each card in the pass down the IDs.

    The solver has decided already, so a deck of all the cards only supplies the figures that say
    why.
    """
    ids, deck, turn = [card[0] for card in cards], Deck(cards, contest), 0
    for at, card in enumerate(cards):
        sale = Sale(ids, deck, turn, at, len(deck.scores), None)
        state: Facts = {"turn": turn, "reached": at + 1, "card": sale.drawn(at)}
        if card in left:
            yield method_frame("the pass", *staying(sale), **state)
        else:
            turn += 1
            yield method_frame(f"the pass, sale {turn}", *at_zero(sale), pick=card[0], **state)
            deck.sell(at)


def staying(sale: Sale) -> Iterator[str]:
    card = sale.drawn(sale.card)
    colours = zip(COLOURS, card["angles"], card["values"])
    alone = joined([f"{colour} {angle}°" for colour, angle, value in colours if value])
    yield f"card {card['id']} is alone on {alone}, so it is above 0, and stays"
    yield f"its uniqueness is {sale.sum(sale.card)}"
    yield from full_turns([card])


def at_zero(sale: Sale) -> Iterator[str]:
    card = sale.drawn(sale.card)
    if sale.left == 1:
        yield f"card {card['id']} is the last one, so it is sold"
        return
    shared = []
    partners: dict[int, list[str]] = {}
    for colour, dial, angle in zip(COLOURS, sale.deck.dials, card["angles"]):
        others = [sale.ids[other] for other in dial.cards_at[angle] if other != sale.card]
        if others:
            shared.append(f"{colour} {angle}°")
        if len(others) == 1:
            partners.setdefault(others[0], []).append(shared[-1])
    cause = f"shares {joined(shared)}, and " if shared else ""
    yield f"card {card['id']} {cause}has uniqueness 0, so it is sold"
    yield from full_turns([card])
    if alone := [f"card {other} alone on {joined(where)}" for other, where in partners.items()]:
        yield f"that will leave {'; '.join(alone)}"


def the_heap(deck: WatchedDeck, first_turn: int) -> Iterator[Facts]:
    start: Facts = {"turn": first_turn, "heap": deck.entries()}
    yield method_frame(
        "part 2",
        "a heap is a store that hands out its smallest entry first; each card that stayed is "
        "looked at again, and gets an entry with its uniqueness",
        f"each of these cards is alone on an angle, and there are {TURN} angles in each colour, "
        f"so at most {ANGLES:,} cards of any deck stay",
        **start,
    )
    yield method_frame(
        "part 2",
        "a sale changes only the arcs that ended at the sold card, so only its neighbours are "
        "looked at again, and only those that are then alone on their angle",
        "a new uniqueness gets a new entry",
        "the old one is crossed out, but stays in the heap until it comes first",
        **start,
    )
    for turn in range(first_turn, first_turn + len(deck.ids) - 1):
        entries = deck.entries()
        if entries[0]["isOld"]:
            yield throwing_away(entries, turn)
        sale = Sale(deck.ids, deck, turn, deck.least_unique(), len(deck.scores), None)
        sold, entries = sale.drawn(sale.card), deck.entries()
        words = [selling(sale, entries), *full_turns([sold])]
        neighbours = make_sale(sale, deck)  # From here on, the deck is as it is after the sale.
        if neighbours:
            words.append("the table has the neighbours to look at again, as they are now")
        state: Facts = {"turn": turn, "card": sold, "heap": entries, "neighbours": neighbours}
        state["isTie"] = len(level_with_first(entries)) > 1
        yield method_frame(f"sale {turn + 1}", *words, pick=sold["id"], **state)
        if len(deck.scores) > 1:
            words = list(looking_again(sold, neighbours, len(deck.scores)))
            state = {"turn": turn + 1, "sold": sold, "heap": deck.entries()}
            yield method_frame(f"after sale {turn + 1}", *words, neighbours=neighbours, **state)
    turn = first_turn + len(deck.ids) - 1
    last = Sale(deck.ids, deck, turn, deck.least_unique(), 1, None)
    card = last.drawn(last.card)
    # The last card has no uniqueness.
    state = {"turn": turn, "card": card, "heap": [{"id": card["id"]}]}
    yield method_frame(f"sale {turn + 1}", *at_zero(last), pick=card["id"], **state)


def throwing_away(entries: list[Facts], turn: int) -> Facts:
    count = next(at for at, entry in enumerate(entries) if not entry["isOld"])
    reason = "the heap's first entry is old, so it is thrown away"
    if count > 1:
        reason = f"the heap's first {count} entries are old, so they are thrown away"
    card, was = entries[0]["id"], entries[0]["uniqueness"]
    why = f"the card that had {was} is sold already"
    for entry in entries:
        if entry["id"] == card and not entry["isOld"]:
            why = f"card {card} had {was}, but has {entry['uniqueness']} now"
    if count > 1:
        why = f"for example, {why}"
    return method_frame(
        f"before sale {turn + 1}", reason, why, turn=turn, heap=entries, thrown=count
    )


def level_with_first(entries: list[Facts]) -> list[int]:
    least = entries[0]["uniqueness"]
    return [e["id"] for e in entries if e["uniqueness"] == least and not e["isOld"]]


def selling(sale: Sale, entries: list[Facts]) -> str:
    card, least = entries[0]["id"], entries[0]["uniqueness"]
    level = level_with_first(entries)
    if len(level) > 1:
        tie = f"{listed('card', level)} tie at {least}, and the larger ID goes first"
        return f"{tie}, so card {card} is sold"
    return f"card {card} has the least uniqueness in the heap, {sale.sum(sale.card)}, so it is sold"


def make_sale(sale: Sale, deck: WatchedDeck) -> list[Facts]:
    """Sell the card. Return each card that is scored again: before, after, and in which colours."""
    befores = {card: sale.drawn(card) for card in deck.scores}
    deck.sell(sale.card)
    neighbours = []
    for card in dict.fromkeys(deck.looked_at):
        colours = zip(befores[card]["angles"], befores[sale.card]["neighbours"], deck.dials)
        beside = [angle in ends and len(dial.cards_at[angle]) == 1 for angle, ends, dial in colours]
        neighbours.append({"before": befores[card], "after": sale.drawn(card), "isBeside": beside})
    return neighbours


def looking_again(sold: Facts, neighbours: list[Facts], left: int) -> Iterator[str]:
    colours_of: dict[str, list[str]] = {}  # The colours are grouped by the cards that they concern.
    shared = []
    for at, colour in enumerate(COLOURS):
        cards = [neighbour["after"] for neighbour in neighbours if neighbour["isBeside"][at]]
        if cards:
            ids = sorted((card["id"] for card in cards), reverse=True)
            colours_of.setdefault(listed("card", ids), []).append(colour)
        angles = set(sold["neighbours"][at]) - {card["angles"][at] for card in cards}
        shared += [f"{colour} {angle}°" for angle in sorted(angles)]
    gone = f"card {sold['id']} is gone"
    if who := [f"{cards} in {joined(colours)}" for cards, colours in colours_of.items()]:
        yield f"{gone}, so its neighbours are looked at again: {'; '.join(who)}"
    else:
        yield f"{gone}, but none of its neighbours is alone on an angle, so nothing changes"
    if shared:
        yield f"those on {joined(shared)} still share an angle, and stay at 0 there"
    yield from full_turns([neighbour["after"] for neighbour in neighbours])
    if neighbours and left > len(neighbours):
        yield f"that saves a look at {counted(left - len(neighbours), 'card')} that cannot change"


def saved(count: int, stayed: int, again: int) -> Facts:
    here = Work(count, plain_looks(count), count + stayed + again)
    looks = f"{counted(count, 'look')} in the pass, {stayed} to fill the heap and {again} at "
    looks += f"neighbours make {here.fast}"
    if not stayed:
        looks = f"the pass sold every card, with {counted(count, 'look')}"
    return closing(
        f"{looks}, where the plain way takes {here.plain}",
        f"{LARGEST:,} cards are sorted by ID and take a look each; at most {ANGLES:,} stay, and "
        f"each of those takes one more, and {MOST_NEIGHBOURS} at its neighbours",
        here,
        Work(LARGEST, plain_looks(LARGEST), LARGEST + ANGLES * (1 + MOST_NEIGHBOURS)),
        units=("look", "look"),
    )
