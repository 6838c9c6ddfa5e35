// The sticks' labels. A tap on a label chooses its own stick, so it keeps off the others.

const FEW_STICKS = 20; // then there is room to keep labels off short sticks and arrowheads
const MOST_LABELLED = 60; // sticks; with more, only those that matter to the step get a label
const COMPASS = [[1, -1], [-1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0], [0, -1], [0, 1]];
const TAP_ROOM = 4; // pixels between a label and another stick

// `wanted` has [stick, kind] pairs, the most important first, and `sticks` are all on the table.
function tagsOn(board, wanted, sticks, marks, keptClear = []) {
  const { width, rem, left, edge } = board;
  const room = new Room(width, edge);
  room.taken.push({ x: left / 2, y: edge / 2, w: left, h: edge }, ...keptClear);
  for (const [stick] of wanted) {
    const [[x1, y1], [x2, y2]] = board.ends(stick); // a label could hide a short stick altogether
    const box = { x: (x1 + x2) / 2, y: (y1 + y2) / 2, w: Math.abs(x2 - x1) + 8, h: Math.abs(y2 - y1) + 8 };
    if (wanted.length <= FEW_STICKS && Math.max(box.w, box.h) < 3 * rem) room.taken.push(box);
  }
  // A crowded table has no spot without a stick, so there only the labelled ones are spared.
  const spared = sticks.length > MOST_LABELLED ? wanted.map(([stick]) => stick) : sticks;
  const [leaders, tags, done] = [[], [], new Set()];
  for (const [stick, kind] of wanted) {
    if (done.has(stick)) continue;
    done.add(stick);
    const text = `${marked(stick.label, marks).symbols}${stick.label}`;
    const [w, h] = [textWidth(text, FIGURE * rem) + 0.6 * rem, LINE * FIGURE * rem];
    const { on, near, far } = spotsFor(board.ends(stick), w, h, rem);
    // On a full table, the later labels stay near their sticks, or are left out.
    const every = [...on, ...near, ...(done.size <= FEW_STICKS ? far : [])].filter((box) => room.has(box));
    const others = spared.filter((other) => other !== stick).map((other) => board.ends(other));
    const coversNone = (box) => !far.includes(box) && !others.some((ends) => isCrossed(box, ends));
    const coversNoMiddle = (box) => !others.some((ends) => isCrossed(box, [pointAlong(ends, 0.5), pointAlong(ends, 0.5)]));
    // Only a label that the words need may take a stick's middle.
    const isNeeded = marks.named.includes(stick.label) || stick.label === marks.chosen;
    const spot = every.find(coversNone) ?? every.find(coversNoMiddle) ?? (isNeeded ? every[0] : null);
    if (!spot) continue;
    room.taken.push(spot);
    const { x, y } = spot;
    if (!on.includes(spot)) leaders.push(svg("path", { class: "leader", d: `M${x},${y}L${pointAlong(board.ends(stick), 0.5)}` }));
    const box = svg("rect", { x: x - w / 2, y: y - h / 2, width: w, height: h, rx: h / 2 });
    tags.push(svg("g", { class: `tag ${kind}`, "data-label": stick.label }, box, svg("text", { x, y }, text)));
  }
  return [...leaders, ...tags];
}

// The boxes for a label of this size: on its stick, if that is long enough, and around it.
function spotsFor(ends, w, h, rem) {
  const [[x1, y1], [x2, y2]] = ends;
  const at = (share, dx = 0, dy = 0) => {
    const [x, y] = pointAlong(ends, share);
    return { x: x + dx, y: y + dy, w: w + 2, h: h + 2 };
  };
  const ring = (far) => COMPASS.map(([dx, dy]) => at(0.5, dx * far * (w / 2 + 0.6 * rem), dy * far * (h / 2 + 0.6 * rem)));
  const isLong = Math.hypot(x2 - x1, y2 - y1) > 2.5 * w;
  const on = isLong ? [0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92].map((share) => at(share)) : [];
  return { on, near: [1, 1.5].flatMap(ring), far: [2, 3, 4, 5].flatMap(ring) };
}

function pointAlong([[x1, y1], [x2, y2]], share) {
  return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
}

// A line misses a box if it lies beyond one of the box's sides, or the box lies on one side of it.
function isCrossed(box, ends) {
  const [[x1, y1], [x2, y2]] = ends;
  const [[x, y], dx, dy] = [pointAlong(ends, 0.5), x2 - x1, y2 - y1];
  const [w, h] = [box.w + 2 * TAP_ROOM, box.h + 2 * TAP_ROOM];
  const isBeside = Math.abs(dx * (box.y - y) - dy * (box.x - x)) > (Math.abs(dx) * h + Math.abs(dy) * w) / 2;
  return !isBeside && overlap({ ...box, w, h }, { x, y, w: Math.abs(dx), h: Math.abs(dy) });
}
