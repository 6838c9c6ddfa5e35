"""The solver at work: its pass down the IDs, and then its heap at each sale."""

from __future__ import annotations

from collections.abc import Iterator
from math import comb
from typing import TYPE_CHECKING

from pickorder.problems.cards.layout import COLOURS, LAYOUT
from pickorder.problems.cards.reasons import Sale, facing_one_angle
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
        self.looked_at: list[int] = []  # the cards that were worked out since the last sale began
        self.spent: set[tuple[int, int]] = set()  # the entries that have sold a card
        super().__init__(cards, contest)

    def uniqueness(self, card: int) -> int:
        self.looked_at.append(card)
        return super().uniqueness(card)

    def sell(self, card: int) -> None:
        self.spent.add((self.scores[card], card))
        self.looked_at.clear()
        super().sell(card)

    def entries(self) -> list[Facts]:
        """In the order in which the heap would hand them out."""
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
    again = sum(len(frame["neighbours"]) for frame in frames if "sold" in frame)
    frames.append(saved(len(cards), len(left) + again))
    return Scene(frames, {"cards": cards, "passedOver": deck.ids})


def plain_looks(count: int) -> int:
    """At every card before each sale."""
    return comb(count + 1, 2)


def opening(cards: list[Card], contest: bool) -> Iterator[Facts]:
    count = len(cards)
    start: Facts = {"turn": 0, "reached": 0}
    yield method_frame(
        "the plain way",
        "before each sale, it looks at every card that is left and works out its uniqueness",
        f"that is {counted(plain_looks(count), 'look')} here",
        f"with {LARGEST:,} cards it is {plain_looks(LARGEST):,}, which is far too slow",
        **start,
    )
    yield method_frame(
        "the plan",
        "in a large deck nearly all cards have uniqueness 0, so part 1 sells those in one pass",
        "part 2 sells the few that stay, and after each sale looks only at the cards next to it",
        **start,
    )
    example = Sale([card[0] for card in cards], Deck(cards, contest), 0, count - 1, count, None)
    yield method_frame(
        "neighbours",
        "a card's neighbours in a colour are the nearest cards on its two sides, "
        "and the arc between them is its value",
        "a card on the same angle is both neighbours at once, so that gives 0",
        f"the values add up to the uniqueness: {example.sum(example.card)} for card {cards[-1][0]}",
        card=example.drawn(example.card),
        **start,
    )
    yield method_frame(
        "part 1",
        "nothing is below 0 and a tie goes to the larger ID, so the pass goes down the IDs",
        "it sells each card whose uniqueness is 0 at its turn, and lets the others stay",
        **start,
    )


def the_pass(cards: list[Card], left: list[Card], contest: bool) -> Iterator[Facts]:
    """The solver has decided already. A deck of all the cards gives the figures that say why."""
    ids, deck, turn = [card[0] for card in cards], Deck(cards, contest), 0
    for at, card in enumerate(cards):
        sale = Sale(ids, deck, turn, at, len(deck.scores), None)
        state: Facts = {"turn": turn, "reached": at + 1, "card": sale.drawn(at)}
        if card in left:
            yield method_frame("pass", *staying(sale), **state)
        else:
            turn += 1
            yield method_frame(f"pass, sale {turn}", *at_zero(sale), pick=card[0], **state)
            deck.sell(at)


def staying(sale: Sale) -> Iterator[str]:
    card = sale.drawn(sale.card)
    colours = zip(COLOURS, card["angles"], card["values"])
    alone = joined([f"{colour} {angle}°" for colour, angle, value in colours if value])
    yield f"card {card['id']} is alone on {alone}, so it has {sale.sum(sale.card)} and stays"
    yield from facing_one_angle(card)
    yield "the pass need not come back to it: selling a card of uniqueness 0 makes no arc smaller"


def at_zero(sale: Sale) -> Iterator[str]:
    card = sale.drawn(sale.card)
    if sale.left == 1:
        yield f"card {card['id']} is the last one, so it is sold"
        return
    shared, partners = [], []
    for colour, dial, angle in zip(COLOURS, sale.deck.dials, card["angles"]):
        others = [sale.ids[other] for other in dial.cards_at[angle] if other != sale.card]
        if others:
            shared.append(f"{colour} {angle}°")
        if len(others) == 1:
            partners.append(f"card {others[0]} alone on {colour} {angle}°")
    cause = f"shares {joined(shared)}, and " if shared else ""
    yield f"card {card['id']} {cause}has uniqueness 0, so it is sold"
    yield from facing_one_angle(card)
    if partners:
        yield f"that will leave {joined(partners)}"


def the_heap(deck: WatchedDeck, first_turn: int) -> Iterator[Facts]:
    count = len(deck.ids)
    start: Facts = {"turn": first_turn, "heap": deck.entries()}
    yield method_frame(
        "part 2",
        f"a heap is a store that hands out its smallest entry first; it gets an entry for "
        f"{'the card' if count == 1 else f'each of the {count} cards'} that stayed",
        f"each is alone on an angle, and the three dials have {TURN} each, "
        f"so at most {ANGLES:,} cards of any deck stay",
        **start,
    )
    yield method_frame(
        "part 2",
        "a sale changes only the arcs that ended at the sold card, so only its neighbours need "
        "a new look",
        "a new uniqueness gets a new entry",
        "the old entry is crossed out, and thrown away when it comes first",
        **start,
    )
    for turn in range(first_turn, first_turn + count):
        entries = deck.entries()  # while it has the old ones that come first
        sale = Sale(deck.ids, deck, turn, deck.least_unique(), len(deck.scores), None)
        sold = sale.drawn(sale.card)
        words = list(selling(sale, entries))
        neighbours = sell(sale, deck)
        state: Facts = {"turn": turn, "card": sold, "heap": entries, "neighbours": neighbours}
        yield method_frame(f"sale {turn + 1}", *words, pick=sold["id"], **state)
        if len(deck.scores) > 1:  # the last card has no uniqueness
            words = list(looking_again(sold, neighbours, len(deck.scores)))
            state = {"turn": turn + 1, "sold": sold, "heap": deck.entries()}
            yield method_frame(f"after sale {turn + 1}", *words, neighbours=neighbours, **state)


def selling(sale: Sale, entries: list[Facts]) -> Iterator[str]:
    card = sale.drawn(sale.card)
    old = next(at for at, entry in enumerate(entries) if not entry["isOld"])
    level = [e["id"] for e in entries if not e["isOld"] and e["uniqueness"] == card["uniqueness"]]
    if sale.left == 1:
        yield f"card {card['id']} is the last one, so it is sold"
        return
    cause = f"card {card['id']} has the least uniqueness in the heap, {sale.sum(sale.card)}, so it"
    if len(level) > 1:
        cause = f"{listed('card', level)} tie at {card['uniqueness']}, and the larger ID goes first"
        cause += f", so card {card['id']}"
    if old:
        first = "entry is" if old == 1 else f"{old} entries are"
        cause = f"the first {first} crossed out, and thrown away; then {cause}"
    yield f"{cause} is sold"
    yield from facing_one_angle(card)


def sell(sale: Sale, deck: WatchedDeck) -> list[Facts]:
    """Returns each card that the solver looks at again, before and after, and in which colours."""
    before = {card: sale.drawn(card) for card in deck.scores}
    deck.sell(sale.card)
    if len(deck.scores) < 2:
        return []
    sides = before[sale.card]["neighbours"]
    neighbours = []
    for card in dict.fromkeys(deck.looked_at):
        old = before[card]
        is_beside = [
            angle in side and len(dial.cards_at[angle]) == 1
            for angle, side, dial in zip(old["angles"], sides, deck.dials)
        ]
        neighbours.append({"old": old, "new": sale.drawn(card), "isBeside": is_beside})
    return neighbours


def looking_again(sold: Facts, neighbours: list[Facts], left: int) -> Iterator[str]:
    changed, same, alike = [], [], {}
    for at, colour in enumerate(COLOURS):
        cards = [neighbour["new"] for neighbour in neighbours if neighbour["isBeside"][at]]
        if cards:
            changed.append(f"{listed('card', [card['id'] for card in cards])} in {colour}")
        if len(cards) < len(set(sold["neighbours"][at])):
            same.append(colour)
        for card in cards:
            if len(set(card["neighbours"][at])) == 1:
                alike[colour] = card["values"][at]
    gone = f"card {sold['id']} is gone"
    if changed:
        yield f"{gone}, so its neighbours get new arcs: {'; '.join(changed)}"
        if same:
            yield f"in {joined(same)}, neighbours that share an angle stay at 0"
    else:
        yield f"{gone}, but all its neighbours share their angles, so they stay at 0"
    if alike:
        both = f"in {joined(list(alike))}, a card now has both neighbours on one angle"
        yield f"{both}, which the rules count as {max(alike.values())}"
    if others := left - len(neighbours):
        yield f"that saves a look at {counted(others, 'other card')}"


def saved(count: int, in_heap: int) -> Facts:
    here = Work(count, plain_looks(count), count + in_heap)
    part_two = f"part 2 took {in_heap}" if in_heap else "left nothing for part 2"
    return closing(
        f"the pass took {counted(count, 'look')} and {part_two}, "
        f"where the plain way takes {here.plain}",
        f"{LARGEST:,} cards take one sort and one look each; at most {ANGLES:,} stay, and each "
        f"costs one more look for itself and {MOST_NEIGHBOURS} for its neighbours",
        here,
        Work(LARGEST, plain_looks(LARGEST), LARGEST + ANGLES * (1 + MOST_NEIGHBOURS)),
        units=("look", "look"),
    )
