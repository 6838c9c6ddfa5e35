"""The solver at work: its pass down the IDs, and then its heap at each sale."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pickorder.problems.cards.layout import COLOURS
from pickorder.problems.cards.reasons import WHY_NOTHING, Sale
from pickorder.problems.cards.solver import TURN, Deck, survivors
from pickorder.problems.story import Facts, Scene, Story, listed, method_frame
from pickorder.wording import counted

if TYPE_CHECKING:
    from pickorder.problems.cards.solver import Card


class WatchedDeck(Deck):
    def __init__(self, cards: list[Card], contest: bool) -> None:
        self.scored: set[int] = set()
        super().__init__(cards, contest)

    def uniqueness(self, card: int) -> int:
        self.scored.add(card)
        return super().uniqueness(card)


def scene(story: Story) -> Scene:
    reds, greens, blues, ids = story.table.columns
    cards = sorted(zip(ids, reds, greens, blues), reverse=True)
    left = survivors(cards, cards[0][0], story.contest)
    idea = "one pass goes down the IDs, and sells each card whose uniqueness is 0 at its turn"
    why = "nothing is below 0 and ties go to the larger ID, so these are the first sales"
    frames = [method_frame("start", idea, why, turn=0, reached=0)]
    frames += the_pass(cards, left, story.contest)
    if left:
        frames += the_heap(left, len(cards) - len(left), story.contest)
    else:
        reason = "the pass has sold every card, so the heap has nothing to do"
        frames.append(method_frame("end", reason, turn=len(cards), reached=len(cards)))
    return Scene(frames, {"cards": cards, "passedOver": [card[0] for card in left]})


def the_pass(cards: list[Card], left: list[Card], contest: bool) -> Iterator[Facts]:
    """The solver has decided already. A deck of all the cards gives the figures that say why."""
    ids, deck, turn = [card[0] for card in cards], Deck(cards, contest), 0
    for at, card in enumerate(cards):
        sale = Sale(ids, deck, turn, at, len(deck.scores), None)
        figures = sale.drawn(at)
        state: Facts = {"turn": turn, "reached": at + 1, "card": figures}
        if card in left:
            colours = zip(COLOURS, figures["angles"], figures["values"])
            alone = ", ".join(f"{colour} {angle}°" for colour, angle, value in colours if value)
            reason = f"card {card[0]} is passed over: it is alone on {alone}"
            why = f"its uniqueness is {sale.sum(at)}, and no sale at 0 can bring that down to 0"
            yield method_frame("pass", reason, why, **state)
        else:
            reason = f"card {card[0]} is sold: its uniqueness is 0"
            why = why_nothing(figures) if sale.left > 1 else "no other card is left"
            turn += 1
            yield method_frame(f"pass, sale {turn}", reason, why, pick=card[0], **state)
            deck.sell(at)


def why_nothing(figures: Facts) -> str:
    """For a card of uniqueness 0."""
    return "; ".join(
        f"{colour} {angle}° {WHY_NOTHING[before == angle]}"
        for colour, angle, (before, _) in zip(COLOURS, figures["angles"], figures["neighbours"])
    )


def the_heap(cards: list[Card], first_turn: int, contest: bool) -> Iterator[Facts]:
    ids, deck = [card[0] for card in cards], WatchedDeck(cards, contest)

    def heap() -> list[tuple[int, int]]:
        """The score and the card of each entry that still counts."""
        entries = sorted(set(deck.heap))
        return [(score, ids[card]) for score, card in entries if score == deck.scores.get(card)]

    reason = f"the pass has left {counted(len(cards), 'card')} for a heap, least uniqueness first"
    most = len(COLOURS) * (TURN - 1)  # in a large deck, each colour has a shared angle
    why = f"each is alone on an angle, so even the largest deck leaves at most {most}"
    yield method_frame("heap", reason, why, turn=first_turn, heap=heap())
    for turn in range(first_turn, first_turn + len(cards)):
        card, place = deck.least_unique(), f"heap, sale {turn + 1}"
        sale = Sale(ids, deck, turn, card, len(deck.scores), None)
        state: Facts = {"turn": turn, "card": sale.drawn(card)}
        reason = f"card {ids[card]} is on top of the heap with {sale.sum(card)}, and is sold"
        if sale.left == 1:
            reason = f"card {ids[card]} is the last one in the heap, and is sold"
        yield method_frame(place, reason, pick=ids[card], heap=heap(), **state)

        before = dict(deck.scores)
        deck.scored.clear()
        deck.sell(card)
        scored = sorted(deck.scored)
        if scored and len(deck.scores) > 1:  # the last card has no uniqueness
            changes = [(ids[other], before[other], deck.scores[other]) for other in scored]
            words = rescoring(ids[card], changes, len(deck.scores) - len(scored))
            yield method_frame(place, *words, heap=heap(), changes=changes, **state)


def rescoring(sold: int, changes: list[tuple[int, int, int]], others: int) -> list[str]:
    scored = listed("card", [card for card, _, _ in changes])
    words = [f"only neighbours of card {sold} are scored again: {scored}"]
    if others:
        words.append(f"the solver does not look at the other {others if others > 1 else 'one'}")
    if any(old != new for _, old, new in changes):
        words.append("a new score gets a new entry, and the heap skips the old one")
    return words
