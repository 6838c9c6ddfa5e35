// The sticks' labels. A tap on a label chooses its own stick, so it keeps off the others.

const FEW_STICKS = 20; // then there is room to keep labels off short sticks and arrowheads
const MOST_SENT_FAR = 20; // labels; the later ones stay near their sticks, or are left out
const MOST_LABELLED = 60; // sticks; with more, only those that matter to the step get a label
const COMPASS = [[1, -1], [-1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0], [0, -1], [0, 1]];
const TAP_ROOM = 4; // pixels between a label and another stick

// `wanted` has [stick, kind] pairs, the most important first, and `sticks` are all on the table.
function tagsOn(board, wanted, sticks, marks, keptClear = []) {
  const room = roomForTags(board, wanted.map(([stick]) => stick), keptClear);
  // A crowded table has no spot without a stick, so there only the labelled ones are spared.
  const spared = sticks.length > MOST_LABELLED ? wanted.map(([stick]) => stick) : sticks;
  const [leaders, tags, done] = [[], [], new Set()];
  for (const [stick, kind] of wanted) {
    if (done.has(stick)) continue;
    done.add(stick);
    const text = `${marked(stick.label, marks).symbols}${stick.label}`;
    const [w, h] = [textWidth(text, FIGURE * board.rem) + 0.6 * board.rem, LINE * FIGURE * board.rem];
    const { on, near, far } = spotsFor(board.ends(stick), w, h, board.rem);
    const closeSpots = [...on, ...near].filter((box) => room.has(box));
    const farSpots = done.size <= MOST_SENT_FAR ? far.filter((box) => room.has(box)) : [];
    const others = spared.filter((other) => other !== stick).map((other) => board.ends(other));
    const isNeeded = marks.named.includes(stick.label) || stick.label === marks.chosen;
    const spot = bestSpot(closeSpots, farSpots, others, isNeeded);
    if (!spot) continue;
    room.taken.push(spot);
    const { x, y } = spot;
    if (!on.includes(spot)) leaders.push(svg("path", { class: "leader", d: `M${x},${y}L${middleOf(board.ends(stick))}` }));
    const box = svg("rect", { x: x - w / 2, y: y - h / 2, width: w, height: h, rx: h / 2 });
    tags.push(svg("g", { class: `tag ${kind}`, "data-label": stick.label }, box, svg("text", { x, y }, text)));
  }
  return [...leaders, ...tags];
}

// Labels keep off the axis, and off a short stick, which one of them could hide altogether.
function roomForTags(board, labelled, keptClear) {
  const { width, rem, left, edge } = board;
  const room = new Room(width, edge);
  room.taken.push({ x: left / 2, y: edge / 2, w: left, h: edge }, ...keptClear);
  if (labelled.length > FEW_STICKS) return room;
  for (const stick of labelled) {
    const [[x1, y1], [x2, y2]] = board.ends(stick);
    const box = { x: (x1 + x2) / 2, y: (y1 + y2) / 2, w: Math.abs(x2 - x1) + 8, h: Math.abs(y2 - y1) + 8 };
    if (Math.max(box.w, box.h) < 3 * rem) room.taken.push(box);
  }
  return room;
}

// `others` are the ends of the other sticks. A close spot that covers none of them is best, and then
// any that leaves their middles free. Only a label that the words need may take a stick's middle.
function bestSpot(closeSpots, farSpots, others, isNeeded) {
  const spots = [...closeSpots, ...farSpots];
  const coversNone = (box) => !others.some((ends) => isCrossed(box, ends));
  const coversNoMiddle = (box) => !others.map(middleOf).some((middle) => isCrossed(box, [middle, middle]));
  return closeSpots.find(coversNone) ?? spots.find(coversNoMiddle) ?? (isNeeded ? spots[0] : null);
}

// The boxes for a label of this size: on its stick, if that is long enough, and around it.
function spotsFor(ends, w, h, rem) {
  const [[x1, y1], [x2, y2]] = ends;
  const at = (share, dx = 0, dy = 0) => {
    const [x, y] = pointAlong(ends, share);
    return { x: x + dx, y: y + dy, w: w + 2, h: h + 2 };
  };
  const ring = (scale) => COMPASS.map(([dx, dy]) => at(0.5, dx * scale * (w / 2 + 0.6 * rem), dy * scale * (h / 2 + 0.6 * rem)));
  const isLong = Math.hypot(x2 - x1, y2 - y1) > 2.5 * w;
  const on = isLong ? [0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92].map((share) => at(share)) : [];
  return { on, near: [1, 1.5].flatMap(ring), far: [2, 3, 4, 5].flatMap(ring) };
}

function pointAlong([[x1, y1], [x2, y2]], share) {
  return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
}

function middleOf(ends) {
  return pointAlong(ends, 0.5);
}

// A line misses a box if it lies beyond one of the box's sides, or the box lies on one side of it.
function isCrossed(box, ends) {
  const [[x1, y1], [x2, y2]] = ends;
  const [[x, y], dx, dy] = [middleOf(ends), x2 - x1, y2 - y1];
  const [w, h] = [box.w + 2 * TAP_ROOM, box.h + 2 * TAP_ROOM];
  const isBeside = Math.abs(dx * (box.y - y) - dy * (box.x - x)) > (Math.abs(dx) * h + Math.abs(dy) * w) / 2;
  return !isBeside && overlap({ ...box, w, h }, { x, y, w: Math.abs(dx), h: Math.abs(dy) });
}
