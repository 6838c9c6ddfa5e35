// The method's heap: its entries in the order in which it would hand them out.

const MOST_OLD_IN_A_ROW = 3; // a longer run of old entries is folded

function heapList({ heap, sold, neighbours, thrown = 0 }, marks) {
  const chips = heap.map(({ id, uniqueness, isOld }, at) => {
    const isNew = sold && !isOld && neighbours.some(({ before }) => before.id === id && before.uniqueness !== uniqueness);
    const { kind, symbols } = isOld ? { kind: at < thrown ? "gone thrown" : "gone", symbols: "" } : marked(id, marks);
    const attributes = { class: isNew ? `now ${kind}` : kind, "data-item": id, "data-key": `${id} ${uniqueness}` };
    const name = html("span", { "data-label": id }, deckNames({ id }));
    return html("li", attributes, symbols, html("b", {}, uniqueness ?? "–"), " ", name);
  });
  return titled("The heap, smallest first", html("ol", { id: "heap", class: "chips" }, chips));
}

// The first entry stays in view, and so do the first live one and those of the cards in the words.
function foldHeap(pane, marks) {
  const chips = [...byId("heap").children];
  const live = chips.filter((chip) => !chip.matches(".gone"));
  const kept = [chips[0], live[0], ...live.filter((chip) => isSpokenOf(chip, marks))];
  for (const run of runsOf(chips.slice(1), (chip) => !live.includes(chip))) {
    if (run.length > MOST_OLD_IN_A_ROW) fold(run, `+${run.length} old`, run[0].className);
  }
  foldToFit(pane, chips, kept);
}
