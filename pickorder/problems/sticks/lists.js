// What the solver holds, beside the table: the line's list and the stops to come, or the heap.

const STOPS_SHOWN = 3;
const ROW = 1.5; // rem, as --row in view.css
const [ARROWS_ROOM, CHIP_WIDTH] = [2, 3.6]; // rem, on each side of the list and for the list

function chip(label, kind, marks, ...notes) {
  const own = marked(label, marks);
  return html("li", { class: `${kind} ${own.kind}`, "data-item": label }, html("b", {}, own.symbols, label), notes);
}

function sweepLists(frame, arrows, marks) {
  const count = (figure, noun, end) => html("p", {}, counted(figure, noun), end);
  const counts = html("div", { class: "counts" }, html("h2", {}, "So far"), count(frame.arrows, "arrow", ", for"), count(frame.pairs, "blocking pair", ""));
  return [lineList(frame, arrows, marks), html("div", { id: "side" }, nextStops(frame), counts)];
}

// The arrows between these sticks stand beside them, where the sticks' places cannot crowd them.
function lineList({ line, stick, stops }, arrows, marks) {
  const own = method.shared.stops[stops - 1]?.enters ? "now" : "now gone";
  const chips = line.map((label) => chip(label, label === stick ? own : "", marks));
  const rem = remSize();
  const heightOf = (label) => (line.length - line.indexOf(label) - 0.5) * ROW * rem;
  const shapes = arrows.filter(({ lower, upper }) => line.includes(lower) && line.includes(upper)).map((one) => {
    const [from, to] = [heightOf(one.lower) - 0.15 * rem, heightOf(one.upper) + 0.15 * rem];
    const x = (one.kind === "needless" ? ARROWS_ROOM + CHIP_WIDTH : ARROWS_ROOM) * rem;
    return arrow(one, x, from, to, Math.min(0.8 * rem + 0.6 * (from - to), 1.9 * ARROWS_ROOM * rem)).shape;
  });
  const list = html("ol", { id: "line", class: "chips", style: `margin-inline: ${ARROWS_ROOM}rem; width: ${CHIP_WIDTH}rem` }, chips);
  const drawn = line.length ? html("div", {}, svg("svg", { "aria-hidden": true }, shapes), list) : html("p", {}, "Empty");
  return html("div", { id: "crossed" }, html("h2", {}, "The list"), html("div", { class: "pane" }, drawn), line.length ? html("p", {}, "bottom") : null);
}

function revealStop(pane, marks) {
  showScrolling(pane);
  reveal(pane, marks, [".now", ...selectorsOfNamed(marks)]);
}

function nextStops({ stops }) {
  const next = method.shared.stops.slice(stops, stops + STOPS_SHOWN);
  const items = next.map(({ x, label, enters }) => html("li", {}, `x = ${x}: `, html("b", {}, label), enters ? " enters" : " leaves"));
  return html("div", {}, html("h2", {}, "Next stops"), items.length ? html("ol", { id: "stops" }, items) : html("p", {}, "None"));
}

function heapLists({ heap, freed = [] }, arrows, marks) {
  const free = heap.map((label) => chip(label, freed.includes(label) ? "now" : "free", marks));
  const waiting = allSticks.filter(({ label }) => !heap.includes(label)).flatMap(({ label }) => {
    const own = arrows.filter(({ upper }) => upper === label);
    const blockers = own.flatMap(({ lower, kind }, at) => [at ? ", " : null, html(kind === "gone" ? "s" : "span", {}, lower)]);
    return own.length ? chip(label, own.some(({ kind }) => kind === "gone") ? "now" : "blocked", marks, " waits for ", ...blockers) : [];
  });
  const list = (tag, id, chips) => (chips.length ? html(tag, { id, class: "chips" }, chips) : html("p", {}, "None"));
  const titles = ["The heap: free, smallest first", "Blocked by arrows"].map((title) => html("h2", {}, title));
  const pane = html("div", { class: "pane" }, titles[0], list("ol", "heap", free), titles[1], list("ul", "waiting", waiting));
  return html("div", { id: "side", class: "heaps" }, pane);
}

// The heap's first stick stays in view, and so do those in the words.
function foldHeap(pane, marks) {
  const chips = [...pane.querySelectorAll("li")];
  foldToFit(pane, chips, chips.filter((one, at) => at === 0 || isSpokenOf(one, marks)));
}
