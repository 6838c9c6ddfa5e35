// The solver's pass down the IDs and then its heap, under the dials of the card in hand.

function drawMethod(stage, frame, marks) {
  const cards = method.shared.cards.map(([id, ...angles]) => ({ id, angles }));
  const chip = (id, kind, figure, note) => {
    const { symbols, kind: marking } = marked(id, marks);
    return html("li", { class: `${kind} ${kind === "stale" ? "" : marking}`, "data-item": id }, html("b", {}, kind === "stale" ? "" : symbols, figure), html("span", {}, note));
  };
  const chips = html("ol", { class: "chips" }, frame.heap ? heapChips(frame, chip) : passChips(frame, cards, chip));
  const title = frame.heap ? "The heap, least uniqueness first" : "The pass, largest ID first";
  const picture = svg("svg", { id: "dials" });
  stage.replaceChildren(picture, html("h2", {}, title), chips);
  const unsold = cards.filter(({ id }) => rules.stepOf(id) > frame.turn).map((card) => (card.id === frame.card?.id ? frame.card : card));
  drawDials(picture, frame.turn, unsold, frame.card, marks);
  reveal(chips, chips.querySelector(".chosen") ?? chips.querySelector(".now, .again, .pick"));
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
  return heap.map(([score, id, counts]) => {
    const before = changes.find(([changed]) => changed === id)?.[1];
    if (!counts || before === undefined) return chip(id, counts ? "entry" : "stale", score, `#${id}`);
    return chip(id, "again", before === score ? `still ${score}` : `${before} → ${score}`, `#${id}`);
  });
}
