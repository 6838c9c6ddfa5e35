// One move: the table with y upward, stretched to fit. Stretching changes nobody's blockers.

const POINTER_REACH = 24; // pixels

function draw(stage, frame, { sticks: rows, mostLabelled }, wrong) {
  const turn = frame.step - 1;
  const board = svg("svg", { id: "board", role: "img", "aria-label": "The sticks on the table" });
  const pointed = html("p", { id: "pointed" });
  stage.replaceChildren(legend(wrong), board, pointed);
  const view = fitted(rows, board.getBoundingClientRect());

  const sticks = rows
    .map(([x1, y1, x2, y2, goesAt, freeFrom], index) => ({
      label: index + 1,
      left: Math.min(x1, x2),
      right: Math.max(x1, x2),
      ends: [view.place(x1, y1), view.place(x2, y2)],
      goesAt,
      kind: freeFrom <= turn ? "free" : "blocked",
    }))
    .filter((stick) => stick.goesAt >= turn);
  const pick = sticks.find((stick) => stick.label === frame.pick);
  const mistake = sticks.find((stick) => stick.label === wrong);
  // Of two sticks that share an x, the one that the solver takes first is the blocker.
  const blockersOf = (upper) =>
    sticks.filter((s) => s.goesAt < upper.goesAt && s.left <= upper.right && upper.left <= s.right);

  const crowded = sticks.length > mostLabelled;
  const [highlights, tags] = [svg("g"), svg("g")];
  const ghost = line(pick, "ghost");
  ghost.style.setProperty("--drop", `${view.edge - Math.min(...pick.ends.map(([, y]) => y)) + 12}px`);
  stage.classList.toggle("crowded", crowded);
  board.append(
    axes(view),
    path(pick, view, "pick"),
    ...["blocked", "free"].map((kind) => svg("g", {}, sticks.filter((s) => s.kind === kind).map((s) => line(s, kind)))),
    highlights,
    ghost,
    line(pick, "pick"),
    tags,
  );

  // Until the pointer asks about another stick, show what is in the way of the wrong pick.
  function pointAt(stick) {
    const asked = stick ?? mistake;
    const blockers = asked ? blockersOf(asked) : [];
    const kind = asked === mistake ? "wrong" : "asked";
    const marked = asked ? [path(asked, view, kind), ...blockers.map((s) => line(s, "blocker")), line(asked, kind)] : [];
    highlights.replaceChildren(svg("g", {}, marked));
    const named = [[pick, "pick", "★ "], [mistake, "wrong", "✗ "], [asked, "asked", ""]].filter(([s]) => s);
    const others = crowded ? (blockers.length <= 3 ? blockers : []) : sticks;
    tags.replaceChildren(...labels([...named, ...others.map((s) => [s, s.kind, ""])], view));
    pointed.textContent = asked ? verdict(asked, blockers) : "Point at a stick to see what blocks it.";
  }
  let under;
  board.onpointermove = board.onpointerdown = (event) => {
    const box = board.getBoundingClientRect();
    const now = nearest(sticks, event.clientX - box.left, event.clientY - box.top);
    if (now !== under) pointAt((under = now));
  };
  board.onpointerleave = (event) => {
    if (event.pointerType === "mouse") pointAt((under = undefined)); // a finger's choice stays
  };
  pointAt();
}

function verdict(stick, blockers) {
  if (!blockers.length) return `Stick ${stick.label} is free.`;
  const names = blockers.slice(0, 8).map((s) => s.label).join(", ");
  const more = blockers.length > 8 ? ` and ${blockers.length - 8} more` : "";
  return `Stick ${stick.label} is blocked by ${names}${more}.`;
}

function legend(wrong) {
  const kinds = [["pick", "★ goes now"], ["free", "free"], ["blocked", "blocked"], ["blocker", "in the way"]];
  if (wrong !== null) kinds.push(["wrong", "✗ wrong pick"]);
  const key = ([kind, name]) => html("span", {}, svg("svg", {}, svg("path", { class: `stick ${kind}`, d: "M6,8H34" })), name);
  return html("p", { id: "legend" }, kinds.map(key));
}

function fitted(rows, { width, height }) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const extent = (column) => {
    let [low, high] = [Infinity, -Infinity];
    for (const row of rows) {
      low = Math.min(low, row[column], row[column + 2]);
      high = Math.max(high, row[column], row[column + 2]);
    }
    return low < high ? [low, high] : [low - 1, high + 1];
  };
  const [xs, ys] = [extent(0), extent(1)];
  const [left, edge] = [(String(ys[1]).length * 0.55 + 0.6) * rem, height - 1.5 * rem];
  const along = (value, [low, high], from, to) => from + ((value - low) / (high - low)) * (to - from);
  const place = (x, y) => [along(x, xs, left + 1.5 * rem, width - 1.8 * rem), along(y, ys, edge - 1.5 * rem, 1.5 * rem)];
  return { width, left, edge, rem, xs, ys, place };
}

// At most `most` round whole numbers.
function ticks([low, high], most) {
  let step = 1;
  for (let at = 0; (high - low) / step > Math.max(most, 1); at++) step *= [2, 2.5, 2][at % 3];
  const values = [];
  for (let value = Math.ceil(Math.max(low, 0) / step) * step; value <= high; value += step) values.push(value);
  return values;
}

function axes({ width, left, edge, rem, xs, ys, place }) {
  const upright = ticks(xs, width / (rem * (2.5 + 0.5 * String(xs[1]).length))).flatMap((value) => {
    const [x] = place(value, 0);
    return [svg("path", { d: `M${x},0V${edge}` }), svg("text", { x, y: edge + 0.85 * rem }, value)];
  });
  const level = ticks(ys, edge / (2 * rem)).flatMap((value) => {
    const [, y] = place(0, value);
    return [svg("path", { d: `M${left},${y}H${width}` }), svg("text", { x: left / 2, y }, value)];
  });
  const name = svg("text", { class: "edge-name", x: width, y: edge - 0.55 * rem }, "off the table ↓");
  return svg("g", { class: "axes" }, upright, level, svg("path", { class: "edge", d: `M${left},${edge}H${width}` }), name);
}

function line({ label, ends: [a, b] }, kind) {
  const dot = Math.hypot(a[0] - b[0], a[1] - b[1]) < 1 ? " dot" : "";
  return svg("path", { class: `stick ${kind}${dot}`, "data-item": label, d: `M${a}L${b}` });
}

function path({ ends: [a, b] }, { edge }, kind) {
  return svg("path", { class: `path ${kind}`, d: `M${a}L${b}V${edge}H${a[0]}Z` });
}

// Each label takes the first spot on or beside its stick that no earlier label covers.
function labels(wanted, { rem, width }) {
  const [placed, done, tags] = [[], new Set(), []];
  for (const [stick, kind, mark] of wanted) {
    if (done.has(stick)) continue;
    done.add(stick);
    const [[x1, y1], [x2, y2]] = stick.ends;
    const text = `${mark}${stick.label}`;
    const [w, h] = [(0.6 * text.length + 0.75) * rem, 1.3 * rem];
    const along = (share, dx = 0, dy = 0) => [
      Math.max(w / 2, Math.min(x1 + (x2 - x1) * share + dx, width - w / 2)),
      Math.max(h / 2, y1 + (y2 - y1) * share + dy),
    ];
    const long = Math.hypot(x2 - x1, y2 - y1) > 2.5 * w;
    const on = long ? [0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92].map((share) => along(share)) : [];
    const beside = [[0.85 * w, -0.7 * h], [-0.85 * w, -0.7 * h], [0.85 * w, 0.7 * h], [-0.85 * w, 0.7 * h]];
    const spot = [...on, ...beside.map((offset) => along(0.5, ...offset))].find(([x, y]) =>
      placed.every((other) => Math.abs(other.x - x) >= (other.w + w) / 2 || Math.abs(other.y - y) >= h),
    );
    if (!spot) continue;
    const [x, y] = spot;
    placed.push({ x, y, w });
    const box = svg("rect", { x: x - w / 2, y: y - h / 2, width: w, height: h, rx: h / 2 });
    tags.push(svg("g", { class: `tag ${kind}` }, box, svg("text", { x, y }, text)));
  }
  return tags;
}

function nearest(sticks, x, y) {
  let [best, least] = [undefined, POINTER_REACH];
  for (const stick of sticks) {
    const [[x1, y1], [x2, y2]] = stick.ends;
    const [dx, dy] = [x2 - x1, y2 - y1];
    const share = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
    const distance = Math.hypot(x1 + share * dx - x, y1 + share * dy - y);
    if (distance < least) [best, least] = [stick, distance];
  }
  return best;
}
