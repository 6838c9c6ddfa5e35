"""The reasons say why one card is sold and not another, from the solver's Deck and Dials."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush, heappushpop, nsmallest
from operator import countOf, neg
from typing import TYPE_CHECKING

from pickorder.problems.cards.layout import COLOURS, LAYOUT
from pickorder.problems.cards.solver import TURN, Deck, Dial, survivors
from pickorder.problems.story import MOST_NAMED, Facts, Scene, Step, Story, joined

if TYPE_CHECKING:
    from pickorder.problems.cards.solver import Card

# These reasons for a value of 0 are indexed by whether the angle is shared.
WHY_NOTHING = "has the same angle on both sides, which counts as 0", "is shared"
RANKED = 10  # cards in a frame's ranking
LEADERS = 4  # enough to name three cards that tie, and to know if there are more
MOST_FINDABLE = LAYOUT.count.allowed[-1]  # sales of the opening run that a page can search
LONGEST_RUN_SHOWN = 30  # sales at uniqueness 0; more become one frame
# A replay goes in stretches. A long one costs memory, and each costs a pass over all cards.
LEAST_STRETCH, MOST_STRETCHES = 50_000, 16


class Reasons(Story):
    step_word = "sale"

    def cards(self) -> Iterator[Card]:
        reds, greens, blues, ids = self.table.columns
        return zip(ids, reds, greens, blues)

    def stand_in(self, turns: range, item: int | None) -> list[Card]:
        """Return a small deck that gives the same figures as the unsold cards at these turns.

        It has the item, and every card that these turns could sell or rank. The others only show
        that an angle is shared, and two on an angle do that as well as thousands.
        """
        # All sales but the last 3 * 360 go down the IDs, which spares a set of all of them.
        in_order, end = len(self.answer) - 3 * TURN, turns.stop + RANKED
        largest = self.answer[turns.start] if turns.start < in_order else -1
        smallest = self.answer[end] if end < in_order else -1
        late = set(self.answer[max(turns.start, in_order) :])
        cards, (reds, greens, blues) = [], [[0] * TURN for _ in COLOURS]
        for card in self.cards():
            card_id, r, g, b = card
            if card_id in late or smallest < card_id <= largest:
                cards.append(card)
            elif card_id <= largest and (
                reds[r] < 2 or greens[g] < 2 or blues[b] < 2 or card_id == item
            ):
                cards.append(card)
                reds[r], greens[g], blues[b] = reds[r] + 1, greens[g] + 1, blues[b] + 1
        return cards

    def why_not(self, turn: int, item: int) -> str:
        cards, right = self.stand_in(range(turn, turn + 1), item), self.answer[turn]
        dials = [Dial([card[colour] for card in cards], self.contest) for colour in (1, 2, 3)]
        score = {
            card[0]: sum(dial.values[angle] for dial, angle in zip(dials, card[1:]))
            for card in cards
        }
        if score[item] == score[right]:
            if countOf(score.values(), score[right]) == 2:
                return tie([right, item], score[right])
            several = f"are among several with uniqueness {score[right]}"
            return f"cards {right} and {item} {several}, and the larger ID goes first"
        return f"card {item} has uniqueness {score[item]}, but card {right} has {score[right]}"

    def replay(self, turns: range, item: int | None = None) -> Iterator[Sale]:
        """Replay the solver's heap over these turns, yielding the state before each sale."""
        size = max(LEAST_STRETCH, len(self.answer) // MOST_STRETCHES)
        for start in range(0, len(turns), size):
            stretch = turns[start : start + size]
            cards = sorted(self.stand_in(stretch, item), key=lambda card: card[0], reverse=True)
            ids, deck = [card[0] for card in cards], Deck(cards, self.contest)
            followed = ids.index(item) if item is not None and item in ids else None
            for turn in stretch:
                card = deck.least_unique()
                yield Sale(ids, deck, turn, card, len(self.answer) - turn, followed)
                deck.sell(card)

    def steps(self, turns: range, detailed: bool = False) -> Iterator[Step]:
        return (sale.step(detailed) for sale in self.replay(turns))

    def life(self, item: int) -> Iterator[Step]:
        score = None
        for sale in self.replay(range(self.answer.index(item) + 1), item):
            card = sale.followed
            assert card is not None
            if score != sale.deck.scores[card]:
                score = sale.deck.scores[card]
                sold = self.answer[sale.turn - 1] if sale.turn else None
                change = f"card {sold} goes, and card {item} now has"
                start = change if sale.turn else f"card {item} has uniqueness"
                lines = working(sale.figures(card)) if sale.left > 1 else []
                reason = f"{start} {sale.sum(card)}"
                yield Step(sale.turn - 1, sold, reason, {"uniqueness": score}, lines)
            if sale.card == card:
                yield sale.step(detailed=True)

    def scene(self, turn: int | None, wrong: int | None, sought: int | None = None) -> Scene:
        total = len(self.answer)
        left = survivors(self.cards(), max(self.answer), self.contest)
        run = total - max(len(left), RANKED)
        if run <= LONGEST_RUN_SHOWN:
            run = 0
        frames = [self.summary(run)] if run else []
        asked = {turn, None if sought is None else self.answer.index(sought)}
        singles = [range(t, t + 1) for t in sorted(t for t in asked if t is not None and t < run)]
        for turns in [*singles, range(run, total)]:
            frames += [sale.frame(sale.turn == turn) for sale in self.replay(turns, wrong)]

        findable = self.answer[: min(run, MOST_FINDABLE)]
        wanted = set(findable)
        cards = sorted((card for card in self.cards() if card[0] in wanted), reverse=True)
        shared = {
            "colours": COLOURS,
            "whyNothing": WHY_NOTHING,
            "fullTurnValue": TURN if self.contest else 0,
            "lastSales": self.last_sales(),
            "runAngles": [[card[colour] for card in cards] for colour in (1, 2, 3)],
        }
        left_out = f"The table has the first {RANKED} cards at most." if total > RANKED else ""
        if len(findable) < run:
            left_out += f" Sales {len(findable) + 1} to {run} are left out."
        return Scene(frames, shared, left_out, findable, is_whole=len(findable) == run)

    def summary(self, run: int) -> Facts:
        """Return one frame for the opening run of sales at uniqueness 0, showing what is left."""
        first, last = self.answer[0], self.answer[run - 1]
        reason = f"{run} cards go at uniqueness 0, larger IDs first, from card {first} to {last}"
        details = ["the picture shows what is left after them; search for a card to see its sale"]
        if staying := sum(last < card < first for card in self.answer[run:]):
            stay = "1 other card stays" if staying == 1 else f"{staying} other cards stay"
            reason += f"; {stay} in that range, for being alone on an angle"
        frame = next(self.replay(range(run, run + 1))).frame(is_wrong=False)
        words = {"place": f"sales 1 to {run}", "reason": reason, "details": details}
        return {**frame, **words, "step": 0, "through": run, "pick": None}

    def last_sales(self) -> list[list[list[int]]]:
        """Return, by colour and angle, the turns of its last two cards.

        That is enough to draw the dials at every turn.
        """
        # Up to this turn, the sales go down the IDs.
        in_order = max(0, len(self.answer) - 3 * TURN)
        late = {card: turn for turn, card in enumerate(self.answer[in_order:], in_order)}
        *colours, ids = self.table.columns

        def turn_of(lateness: int) -> int:
            if lateness >= 0:
                return lateness
            return bisect_left(self.answer, lateness + 1, hi=in_order, key=neg)

        dials = []
        for angles in colours:
            latest: list[list[int]] = [[] for _ in range(TURN)]
            for card, angle in zip(ids, angles):
                two = latest[angle]
                (heappush if len(two) < 2 else heappushpop)(two, late.get(card, -1 - card))
            dials.append([[turn_of(lateness) for lateness in two] for two in latest])
        return dials


def tie(cards: list[int], score: int) -> str:
    """Return a sentence on a tie, given its first cards. Counting all would take the whole deck."""
    first, second, *others = cards
    if not others:
        named = f"cards {first} and {second}"
        return f"{named} both have uniqueness {score}, and the larger ID goes first"
    rest = f", {others[0]} and more" if others[1:] else f" and {others[0]}"
    return (
        f"cards {first}, {second}{rest} all have uniqueness {score}, and the largest ID goes first"
    )


def working(figures: Facts) -> list[str]:
    """Return a line for each colour that says where its value comes from."""
    return list(map(origin, COLOURS, figures["angles"], figures["neighbours"], figures["values"]))


def full_turns(cards: list[Facts]) -> list[str]:
    """Return a sentence on the surprising rule for a full turn, if it applies to any card."""
    values = {
        colour: card["values"][at]
        for at, colour in enumerate(COLOURS)
        for card in cards
        if card["neighbours"][at][0] == card["neighbours"][at][1] != card["angles"][at]
    }
    if not values:
        return []
    same = f"in {joined(list(values))}, the nearest angle is the same one on both sides"
    return [f"{same}, and the rules count that full turn as {max(values.values())}"]


@lru_cache(maxsize=len(COLOURS) * TURN)  # A large deck repeats each shared angle's line.
def origin(colour: str, angle: int, neighbours: tuple[int, int], value: int) -> str:
    before, after = neighbours
    where = f"between {before} and {after}"
    if before == angle:
        where = f"is shared, so {where}"
    elif before == after:
        where += ", a full turn" + ("" if value else f" (mod {TURN})")
    return f"{colour:6} {angle} {where}: {value}"


@dataclass
class Sale:
    """A sale shows the deck just before `card` is sold, and is valid until the replay goes on."""

    ids: list[int]
    deck: Deck
    turn: int
    card: int
    left: int  # the number of unsold cards, of which `deck` may hold only some
    followed: int | None  # the item that the replay was asked to keep

    def leaders(self) -> list[tuple[int, int]]:
        """Return the heap's first valid entries: this card, the runner-up, and more if they tie."""
        heap, scores = self.deck.heap, self.deck.scores
        leaders = [heappop(heap)]  # This entry need not go back, as its card is about to be sold.
        while heap:
            entry = score, card = heap[0]
            if scores.get(card) == score and entry != leaders[-1]:
                leaders.append(entry)
                if score != leaders[0][0] or len(leaders) == LEADERS:
                    break
            heappop(heap)
        for entry in leaders[1 : -1 if heap else None]:
            heappush(heap, entry)
        return leaders

    def ranking(self, count: int) -> list[int]:
        scored = ((score, card) for card, score in self.deck.scores.items())
        return [card for _, card in nsmallest(count, scored)]

    def figures(self, card: int) -> Facts:
        angles, neighbours, values = [], [], []
        for dial in self.deck.dials:
            angle = dial.angles[card]
            angles.append(angle)
            neighbours.append(dial.neighbours(angle))
            values.append(dial.values[angle])
        score = self.deck.scores[card]
        return {"angles": angles, "neighbours": neighbours, "values": values, "uniqueness": score}

    def drawn(self, card: int) -> Facts:
        """Return a card in the form that the page's scripts expect."""
        return {"id": self.ids[card], **self.figures(card)}

    def sum(self, card: int) -> str:
        red, green, blue = [dial.values[dial.angles[card]] for dial in self.deck.dials]
        return f"{red} + {green} + {blue} = {self.deck.scores[card]}"

    def step(self, detailed: bool) -> Step:
        pick, leaders, figures = self.ids[self.card], self.leaders(), self.figures(self.card)
        if len(leaders) == 1:
            for key in "neighbours", "values", "uniqueness", "runner_up", "runner_up_uniqueness":
                figures[key] = None
            return Step(self.turn, pick, f"card {pick} is the last one left", figures)
        (score, _), (other_score, rival) = leaders[:2]
        other = self.ids[rival]
        figures["runner_up"], figures["runner_up_uniqueness"] = other, other_score
        if score == other_score:
            reason = tie([self.ids[card] for same, card in leaders if same == score], score)
        else:
            reason = (
                f"card {pick} has the least uniqueness, {score}; "
                f"the runner-up is card {other} with {other_score}"
            )
        return Step(self.turn, pick, reason, figures, self.details(figures) if detailed else ())

    def details(self, figures: Facts) -> list[str]:
        few = self.left <= MOST_NAMED
        summed = self.ranking(MOST_NAMED) if few else [self.card]
        return working(figures) + [f"card {self.ids[c]}: {self.sum(c)}" for c in summed]

    def frame(self, is_wrong: bool) -> Facts:
        ranked = self.ranking(RANKED)
        picked = self.followed if is_wrong else None
        beyond = []  # This holds the wrong pick, if that ranks further down.
        if picked is not None and picked in self.deck.scores and picked not in ranked:
            beyond.append({**self.drawn(picked), "isBeyond": True})
        step = self.step(detailed=False)
        if len(ranked) > 1:
            total = f"red + green + blue for card {step.pick}: {self.sum(self.card)}"
            step.details = [total, *full_turns([step.figures])]
        return {
            **step.frame(),
            "turn": self.turn,
            "left": self.left,
            "ranking": [self.drawn(card) for card in ranked] + beyond,
        }
