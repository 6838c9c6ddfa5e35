// What the page calls a card whose ID is too long for a dial.

// A long ID goes by its last digits and, if those do not tell it from the other cards, its first.
function shortNames(cards) {
  const ids = cards.map(({ id }) => String(id));
  const shortened = (id) => {
    for (let kept = 3; kept + 2 < id.length; kept++) {
      for (let first = 0; first + 3 <= kept; first++) {
        const [head, tail] = [id.slice(0, first), id.slice(first - kept)];
        if (ids.every((other) => other === id || !(other.startsWith(head) && other.endsWith(tail)))) return `${head}…${tail}`;
      }
    }
    return `#${id}`;
  };
  const names = new Map(ids.map((id) => [Number(id), shortened(id)]));
  return ({ id }) => names.get(id);
}

// With a line under the digits that the dials call it by.
function wholeId(card, names) {
  const [id, [head, tail]] = [String(card.id), names(card).split("…")];
  return tail ? [head ? html("u", {}, head) : null, id.slice(head.length, -tail.length), html("u", {}, tail)] : id;
}
