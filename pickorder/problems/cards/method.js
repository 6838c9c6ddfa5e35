// The solver's pass down the IDs and then its heap, under the dials of the card in hand.

const MOST_IN_SIGHT = 12; // entries of the heap

function drawMethod(stage, frame, marks) {
  const cards = method.shared.cards.map(([id, ...angles]) => ({ id, angles }));
  const chip = (id, state, figure, note) => {
    const { kind, symbols } = marked(id, marks);
    return html("li", { class: `${state} ${kind}`, "data-item": id }, html("b", {}, figure), html("span", {}, symbols, note));
  };
  const widest = Math.max(...[cards[0].id, "360 → 360"].map((text) => textWidth(text, 1))); // in em of the figures
  const chips = html("ol", { class: "chips", style: `--widest: ${widest}` }, frame.heap ? heapChips(frame, chip) : passChips(frame, cards, chip));
  let title = frame.heap ? "The heap, least uniqueness first" : "The pass, largest ID first";
  if (frame.changes && frame.heap.length > MOST_IN_SIGHT) {
    chips.querySelectorAll(".entry").forEach((entry) => entry.remove());
    title = `Scored again, of the heap's ${frame.heap.length} cards`;
  }
  const picture = svg("svg", { id: "dials" });
  stage.replaceChildren(picture, html("h2", {}, title), chips);
  const unsold = cards.filter(({ id }) => rules.stepOf(id) > frame.turn).map((card) => (card.id === frame.card?.id ? frame.card : card));
  drawDials(picture, frame.turn, unsold, frame.card, marks);
  reveal(chips, marks, ".now, .again, .pick");
  return cards.map(({ id }) => id);
}

function passChips(frame, cards, chip) {
  return cards.map(({ id }, at) => {
    if (at >= frame.reached) return chip(id, "ahead", id, "to come");
    const now = id === frame.card?.id ? " now" : "";
    return method.shared.passedOver.includes(id) ? chip(id, `passed${now}`, id, "stays") : chip(id, `sold${now}`, id, "sold");
  });
}

function heapChips({ heap, changes = [] }, chip) {
  return heap.map(([score, id]) => {
    const before = changes.find(([changed]) => changed === id)?.[1];
    const name = id < 1e5 ? `card ${id}` : id;
    if (before === undefined) return chip(id, "entry", score, name);
    return chip(id, "again", before === score ? `still ${score}` : `${before} → ${score}`, name);
  });
}
