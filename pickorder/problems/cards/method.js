// The solver's pass down the IDs and then its heap, under the dials.

const deckNames = wholeDeck && shortNames(wholeDeck);
const nameOf = (id) => deckNames({ id }).replace("#", "");

function drawMethod(stage, frame, marks) {
  const picture = svg("svg", { id: "dials" });
  const lists = frame.heap ? [neighbourTable(frame, marks), heapList(frame, marks)] : [passList(frame, marks)];
  stage.replaceChildren(methodLegend(frame), picture, html("div", { id: "lists" }, lists));
  const unsold = wholeDeck.filter(({ id }) => rules.stepOf(id) > frame.turn);
  const kind = frame.pick === null ? "now" : "pick";
  const readings = colours.map((_, colour) => (frame.sold ? changeOf(frame, colour) : readingOf(frame.card, kind, unsold.length, colour)));
  drawDials(picture, frame.turn, unsold, deckNames, readings, marks);
  reveal(stage.querySelector(".pane"), marks, ".pick, .now");
  return wholeDeck.map(({ id }) => id);
}

function methodLegend({ heap, sold }) {
  const pick = ["pick", `${MARKS.pick} sold now`];
  if (!heap) return dialLegend([pick, ["now", "looked at"]]);
  const old = [swatch("gone"), "old entry"];
  return sold ? dialLegend([["sold", "was here"], ["now", "looked at"]], old, [swatch("now"), "new entry"]) : dialLegend([pick], old);
}

// The reading of a dial after a sale: where the card was, and its neighbours' new arcs.
function changeOf({ sold, neighbours }, colour) {
  const cards = neighbours.filter(({ isBeside }) => isBeside[colour]).map((neighbour) => neighbour.new);
  const marks = [...cards.map((card) => ({ card, kind: "now" })), { card: sold, kind: "sold" }];
  const caption = cards.length ? counted(cards.length, "new arc") : "no change";
  return { caption, value: null, arcs: cards, marks, deciding: [] };
}

function titled(title, list) {
  return html("div", { class: "titled" }, html("h2", {}, title), html("div", { class: "pane" }, list));
}

function passList(frame, marks) {
  const chips = wholeDeck.map((card, at) => {
    const { kind, symbols } = marked(card.id, marks);
    const stays = method.shared.passedOver.includes(card.id);
    let [state, note] = stays ? ["passed", "stays"] : ["gone", "sold"];
    if (at >= frame.reached) [state, note] = ["ahead", "to come"];
    if (at === frame.reached - 1) state = stays ? "passed now" : "";
    return html("li", { class: `${state} ${kind}`, "data-item": card.id }, html("b", {}, wholeId(card, deckNames)), html("span", {}, symbols, note));
  });
  const widest = Math.max(...[wholeDeck[0].id, "to come"].map((text) => textWidth(text, 1))); // in em of the figures
  return titled("The cards, largest ID first", html("ol", { id: "pass", class: "chips", style: `--widest: ${widest}` }, chips));
}

function heapList({ heap, sold, neighbours }, marks) {
  const chips = heap.map(({ id, uniqueness, isOld }) => {
    const isNew = sold && neighbours.some(({ old }) => old.id === id && old.uniqueness !== uniqueness);
    const { kind, symbols } = isOld ? { kind: "gone", symbols: "" } : marked(id, marks);
    return html("li", { class: isNew && !isOld ? `now ${kind}` : kind, "data-item": id }, symbols, html("b", {}, uniqueness), ` ${deckNames({ id })}`);
  });
  return titled("The heap: uniqueness and card", html("ol", { id: "heap", class: "chips" }, chips));
}

// The values of those that a sale will change and then, beside them, their new ones.
function neighbourTable({ neighbours = [], sold }, marks) {
  const cell = (old, next) => (sold && old !== next ? html("td", { class: "changed" }, html("span", {}, `${old}→`), next) : html("td", {}, old));
  const rows = neighbours.map(({ old, new: next }) => {
    const { kind, symbols } = marked(old.id, marks);
    const cells = [...old.values.map((value, colour) => cell(value, next.values[colour])), cell(old.uniqueness, next.uniqueness)];
    return html("tr", { class: kind, "data-item": old.id }, html("th", { scope: "row" }, symbols, deckNames(old)), cells);
  });
  const titles = colours.map((colour, at) => html("th", { class: colour }, at ? "+ " : "", capitalised(colour)));
  const head = html("thead", {}, html("tr", {}, html("th", {}, "Neighbour"), titles, html("th", {}, "= Uniqueness")));
  return html("div", { id: "neighbours" }, rows.length ? html("table", {}, head, html("tbody", {}, rows)) : null);
}
