// The solver's pass down the IDs and then its heap, under the dials.

const nameOf = (id) => deckNames({ id }).replace("#", "");

function drawMethod(stage, frame, marks) {
  const picture = svg("svg", { id: "dials" });
  const next = nextInPass(frame);
  const lists = frame.heap ? [neighbourTable(frame, marks), heapList(frame, marks)] : [passList(frame, next, marks)];
  const underDials = html("div", { id: "lists", style: `--rows: ${rowsOfLists()}` }, lists);
  stage.replaceChildren(methodLegend(frame, next), picture, underDials);
  const unsold = wholeDeck.filter(({ id }) => isUnsold(id, frame.turn));
  const kind = frame.pick === null ? "now" : "pick";
  const readings = colours.map((_, colour) => (frame.sold ? changeOf(frame, colour) : readingOf(frame.card, kind, unsold.length, colour)));
  if (next) readings.forEach((reading) => reading.marks.push({ card: next, kind: "next" }));
  drawDials(picture, frame.turn, unsold, deckNames, readings, marks);
  const pane = stage.querySelector(".pane");
  if (frame.heap) foldHeap(pane, marks);
  else {
    showScrolling(pane);
    reveal(pane, marks, [".pick, .now", ".ahead"]);
  }
  return wholeDeck.map(({ id }) => id);
}

// The card that the following step looks at, if that is a step of the pass.
function nextInPass({ step, reached }) {
  return method.frame(step + 1).reached > reached ? wholeDeck[reached] : null;
}

// The same at every step, so that the dials keep their size. A small deck leaves them more room.
function rowsOfLists() {
  const tables = [...method.frames.values()].map(({ neighbours = [] }) => neighbours.length + 1);
  // The pass shows its card and the next, which may be on the line below. Long IDs fill a line sooner.
  const forPass = wholeDeck.length - (isLong(String(wholeDeck[0].id), FEWEST_DIGITS) ? 1 : 5);
  return clamp(Math.max(...tables, forPass), 3, 7);
}

function methodLegend({ heap, sold, thrown }, next) {
  const [pick, now, old] = [["pick", `${MARKS.pick} sold now`], ["now", "looked at"], [swatch("gone"), "old entry"]];
  if (sold) return dialLegend([["sold", "was here"], now], old, [swatch("now"), "new entry"]);
  if (thrown) return dialLegend([], old, [swatch("gone thrown"), "thrown away now"]);
  return heap ? dialLegend([pick], old) : dialLegend([pick, now, ...(next ? [["next", "next"]] : [])]);
}

// The reading of a dial after a sale: where the card was, and its neighbours' new arcs.
function changeOf({ sold, neighbours }, colour) {
  const beside = neighbours.filter(({ isBeside }) => isBeside[colour]);
  const changes = beside.filter(({ before, after }) => before.values[colour] !== after.values[colour]).length;
  const cards = beside.map(({ after }) => after);
  const marks = [...cards.map((card) => ({ card, kind: "now" })), { card: sold, kind: "sold" }];
  return { caption: changes ? counted(changes, "new value") : "no change", value: null, arcs: cards, marks, deciding: sold.neighbours[colour] };
}

function titled(title, list) {
  return html("div", { class: "titled" }, html("h2", {}, title), html("div", { class: "pane" }, list));
}

function passList(frame, next, marks) {
  const chips = wholeDeck.map((card, at) => {
    const { kind, symbols } = marked(card.id, marks);
    const stays = method.shared.passedOver.includes(card.id);
    let [state, note] = stays ? ["passed", "stays"] : ["gone", "sold"];
    if (at >= frame.reached) [state, note] = ["ahead", card === next ? "next" : "to come"];
    if (at === frame.reached - 1) state = stays ? "passed now" : "";
    return html("li", { class: `${state} ${kind}`, "data-item": card.id }, html("b", {}, wholeId(card, deckNames)), html("span", {}, symbols, note));
  });
  const widest = Math.max(...[wholeDeck[0].id, "to come"].map((text) => textWidth(text, 1))); // in em of the figures
  return titled("The cards, largest ID first", html("ol", { id: "pass", class: "chips", style: `--widest: ${widest}` }, chips));
}

// The values of those that a sale will change and then, beside them, their new ones.
function neighbourTable({ neighbours = [], sold }, marks) {
  const cell = (old, next) => (sold && old !== next ? html("td", { class: "changed" }, html("span", {}, `${old}→`), next) : html("td", {}, old));
  const rows = neighbours.map(({ before, after }) => {
    const { kind, symbols } = marked(before.id, marks);
    const cells = [...before.values.map((value, colour) => cell(value, after.values[colour])), cell(before.uniqueness, after.uniqueness)];
    return html("tr", { class: kind, "data-item": before.id }, html("th", { scope: "row" }, symbols, deckNames(before)), cells);
  });
  const titles = colours.map((colour, at) => html("th", { class: colour }, at ? "+ " : "", capitalised(colour)));
  const head = html("thead", {}, html("tr", {}, html("th", {}, "Neighbour"), titles, html("th", {}, "= Uniqueness")));
  return html("div", { id: "neighbours" }, rows.length ? html("table", {}, head, html("tbody", {}, rows)) : null);
}
