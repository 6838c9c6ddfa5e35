// What the page calls a card whose ID is too long for a dial.

const FEWEST_DIGITS = 3; // of a short name

// A long ID goes by its last digits and, if those do not tell it from the other cards, its first.
function shortNames(cards) {
  const ids = cards.map(({ id }) => String(id));
  const shortened = (id) => {
    for (let kept = FEWEST_DIGITS; isLong(id, kept); kept++) {
      for (let first = 0; first + FEWEST_DIGITS <= kept; first++) {
        const [head, tail] = [id.slice(0, first), id.slice(first - kept)];
        if (ids.every((other) => other === id || !hasEnds(other, head, tail))) return `${head}…${tail}`;
      }
    }
    return `#${id}`;
  };
  const names = new Map(ids.map((id) => [Number(id), shortened(id)]));
  return ({ id }) => names.get(id);
}

// Whether a name that keeps so many digits is worth having.
function isLong(id, kept) {
  return kept + 2 < id.length;
}

function hasEnds(id, head, tail) {
  return id.startsWith(head) && id.endsWith(tail);
}

// With a line under the digits that the dials call it by.
function wholeId(card, names) {
  const [id, [head, tail]] = [String(card.id), names(card).split("…")];
  return tail ? [head ? html("u", {}, head) : null, id.slice(head.length, -tail.length), html("u", {}, tail)] : id;
}

// The names in a large deck only tell apart the cards that a step draws, so they differ from step to step.
function namesOnDials(frame, chosen) {
  return deckNames ?? shortNames(withChosen(frame, chosen));
}

// The card that the dials call so now comes first, since the same digits may end many other IDs.
function itemsCalled(typed, frame, chosen) {
  const [, head = "", tail] = typed.match(/^(?:(\d*)\.{2,3})?(\d{3,})$/) ?? [];
  if (!tail) return [];
  const names = namesOnDials(frame, chosen);
  const onDials = rules.picks.filter((id) => names({ id }) === `${head}…${tail}`);
  if (onDials.length) return onDials;
  return rules.picks.filter((id) => isLong(String(id), FEWEST_DIGITS) && hasEnds(String(id), head, tail));
}
