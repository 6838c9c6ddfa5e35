// The solver's sweep line and arrows on the table, and then its heap.

function drawMethod(stage, frame, marks) {
  const element = svg("svg", { id: "board", role: "img", "aria-label": "The sticks on the table, and the arrows between them" });
  const side = html("div", { id: "side" }, counts(frame), frame.heap ? heapLists(frame, marks) : lineList(frame, marks));
  stage.replaceChildren(html("div", { class: "picture" }, element, side));
  const board = new Board(element);

  const sticks = onTable(method, frame);
  const inHand = frame.stick ?? frame.pick;
  const active = frame.line ?? frame.heap;
  const kindOf = ({ label }) => (label === inHand ? "pick" : label === marks.chosen ? "chosen" : active.includes(label) ? "free" : "idle");
  const isNew = (at, lower) => (frame.heap ? lower === frame.pick : at >= (method.frames.get(frame.step - 1)?.arrows ?? 0));
  const arrows = method.shared.arrows
    .slice(0, frame.arrows)
    .map(([lower, upper, x], at) => ({ lower: allSticks[lower - 1], upper: allSticks[upper - 1], x, isNew: isNew(at, lower) }))
    .filter(({ lower }) => sticks.includes(lower));
  const sweep = frame.x === undefined ? null : svg("path", { class: "sweep", d: `M${board.place(frame.x, 0)[0]},0V${board.edge}` });
  const first = (stick) => ["pick", "chosen", "free", "idle"].indexOf(kindOf(stick));
  const byImportance = [...sticks].sort((a, b) => first(a) - first(b));
  const drawn = arrows.map((one) => arrow(board, one));
  const isRoomy = sticks.length <= FEW_STICKS;
  const targets = arrows.filter(({ isNew }) => isNew).map(({ upper }) => upper);
  const labelled = byImportance.filter((stick) => isRoomy || kindOf(stick) !== "idle" || targets.includes(stick));
  const heads = drawn.filter((_, at) => isRoomy || arrows[at].isNew).map(({ head }) => head);
  filled(element, {}, [
    board.axes(),
    sweep,
    byImportance.map((stick) => board.line(stick, kindOf(stick))).reverse(),
    drawn.map(({ shape }) => shape),
    board.labels(labelled.map((stick) => [stick, kindOf(stick)]), marks, heads),
  ]);
  listen(board, sticks, marks);
  reveal(side, marks);
  return sticks.map((stick) => stick.label);
}

// Where a stick crosses x. `end` says which end of a vertical one.
function heightAt({ x1, y1, x2, y2 }, x, end) {
  return x1 === x2 ? end(y1, y2) : y1 + ((y2 - y1) * (x - x1)) / (x2 - x1);
}

// It bows, the more the longer it is, so that arrows at one x keep apart.
function arrow(board, { lower, upper, x, isNew }) {
  const [[px, from], [, to]] = [board.place(x, heightAt(lower, x, Math.max)), board.place(x, heightAt(upper, x, Math.min))];
  const [bowX, bowY] = [px - Math.min(0.35 * (from - to), 2.5 * board.rem), (from + to) / 2];
  const heading = (Math.atan2(to - bowY, px - bowX) * 180) / Math.PI;
  const size = (isNew ? 0.75 : 0.55) * board.rem;
  const shape = svg(
    "g",
    { class: isNew ? "arrow new" : "arrow", "data-from": lower.label, "data-to": upper.label },
    svg("path", { d: `M${px},${from}Q${bowX},${bowY} ${px},${to}` }),
    svg("polygon", { points: `0,0 ${-size},${size / 2.5} ${-size},${-size / 2.5}`, transform: `translate(${px},${to}) rotate(${heading})` }),
  );
  return { shape, head: { x: px, y: to + size / 2, w: 1.5 * size, h: size } };
}

function counts({ arrows, pairs }) {
  const count = (id, figure, name) => html("p", {}, html("b", { id }, figure), name.replace("(s)", figure === 1 ? "" : "s"));
  return html("div", { class: "counts" }, count("arrows", arrows, "arrow(s) drawn"), count("pairs", pairs, "blocking pair(s)"));
}

function chip(label, marks, ...notes) {
  const { kind, symbols } = marked(label, marks);
  return html("li", { class: kind, "data-item": label }, html("b", {}, symbols, label), notes);
}

function lineList({ line, stick }, marks) {
  const end = (at) => (line.length < 2 ? null : at === 0 ? " bottom" : at === line.length - 1 ? " top" : null);
  const chips = line.map((label, at) => chip(label, marks, end(at)));
  chips[line.indexOf(stick)]?.classList.add("pick");
  return [html("h2", { class: "low" }, "On the sweep line"), line.length ? html("ol", { id: "line", class: "chips" }, chips) : html("p", {}, "No stick.")];
}

function heapLists({ heap, waiting }, marks) {
  const waits = waiting.map(([label, count]) => chip(label, marks, ` ← ${count} arrow${count > 1 ? "s" : ""}`));
  return [
    html("h2", {}, "The heap of free sticks"),
    html("ol", { id: "heap", class: "chips" }, heap.map((label) => chip(label, marks))),
    ...(waits.length ? [html("h2", {}, "Waiting"), html("ul", { id: "waiting", class: "chips" }, waits)] : []),
  ];
}
