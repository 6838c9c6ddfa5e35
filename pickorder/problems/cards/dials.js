// The three dials, for both views. 0 degrees is up, and angles run clockwise.

const FULL_TURN = 360;
const MOST_DOTS = 40; // cards; more become ticks
const FURTHEST_DRIFT = 50; // degrees between a label and its angle

// How many cards are on an angle at a turn: 0, 1, or 2 for several.
function crowd(colour, angle, turn) {
  return rules.shared.lastSales[colour][angle].filter((sale) => sale >= turn).length;
}

function usedAngles(colour, turn) {
  return Array.from({ length: FULL_TURN }, (_, angle) => angle).filter((angle) => crowd(colour, angle, turn));
}

// `cards` are those that may be named, and `focus` is the one whose figures the dials show, if any.
function drawDials(picture, turn, cards, focus, marks) {
  const rem = remSize();
  const { width, height } = picture.getBoundingClientRect();
  const room = new Room(width, height);
  const left = rules.length - turn;
  const dials = dialPlaces(width, height, rem).map((place, colour) => ({ ...place, colour, turn, left, rem }));
  const groups = dials.map((dial) => face(dial, cards, focus, marks, room));
  dials.forEach((dial, at) => groups[at].append(...labels(dial, dials, cards, focus, marks, room)));
  const spoken = groups.map((group) => group.querySelector(".title").textContent);
  filled(picture, { role: "img", "aria-label": `The dials. ${spoken.join(". ")}` }, groups);
}

// In a row or in a triangle, whichever makes them larger. Each has its title above it.
function dialPlaces(width, height, rem) {
  const arranged = (cells, columns, rows, margin) => {
    const [w, h] = [width / columns, height / rows];
    const radius = Math.max(rem, Math.min(w / 2 - 3.6 * rem, (h - 1.4 * rem) / 2 - margin * rem));
    const spare = Math.max(0, (h - 1.4 * rem) / 2 - radius - 3.2 * rem);
    return cells.map(([column, row]) => ({ x: (column + 0.5) * w, y: (row + 0.5) * h + 0.7 * rem, top: row * h + spare + 0.75 * rem, radius }));
  };
  const inRow = arranged([[0, 0], [1, 0], [2, 0]], 3, 1, 3.1);
  const inTriangle = arranged([[0, 0], [1, 0], [0.5, 1]], 2, 2, 1.8);
  return inRow[0].radius >= inTriangle[0].radius && width > 42 * rem ? inRow : inTriangle;
}

function onDial({ x, y }, angle, radius) {
  const radians = (angle * Math.PI) / 180;
  return [x + radius * Math.sin(radians), y - radius * Math.cos(radians)];
}

function spoke(dial, angle, from, to, kind) {
  return svg("path", { class: kind, d: `M${onDial(dial, angle, from)}L${onDial(dial, angle, to)}` });
}

function caption({ colour, left }, card) {
  const [before, after] = card.neighbours[colour];
  if (left === 1) return "no other card";
  if (before !== after) return `${before}° to ${after}°`;
  return before === card.angles[colour] ? "shared angle" : card.values[colour] ? "full turn" : "360 mod 360";
}

// The ring with its cards, and the figure in its middle.
function face(dial, cards, focus, marks, room) {
  const { x, y, top, radius, colour, turn, left, rem } = dial;
  const dots = usedAngles(colour, turn).map((angle) => {
    const isShared = crowd(colour, angle, turn) > 1;
    if (left > MOST_DOTS) return spoke(dial, angle, radius - (isShared ? 0.35 * rem : 0), radius + 0.35 * rem, "tick");
    const [cx, cy] = onDial(dial, angle, radius);
    return [isShared ? svg("circle", { class: "several", cx, cy, r: 0.45 * rem }) : null, svg("circle", { class: "card", cx, cy, r: 0.25 * rem })];
  });
  const [wrong, chosen] = [marks.wrong, marks.chosen].map((id) => cards.find((card) => card.id === id));
  const pointers = [[chosen, "chosen", 0.7], [wrong, "wrong", 0.55], [focus, "pick", 0.4]].map(([card, kind, size]) => {
    const [cx, cy] = card ? onDial(dial, card.angles[colour], radius) : [];
    return card ? svg("circle", { class: `pointer ${kind}`, cx, cy, r: size * rem }) : null;
  });
  const [name, why] = [capitalised(colours[colour]), focus ? caption(dial, focus) : null];
  room.taken.push({ x, y: top, w: textWidth(`${name}: ${why ?? ""}`, rem), h: LINE * rem });
  const inset = Math.min(0.75 * rem, radius / 5);
  return svg(
    "g",
    { class: `dial ${colours[colour]}` },
    svg("text", { class: "title", x, y: top }, svg("tspan", { class: "name" }, name), why && [": ", svg("tspan", { class: "caption" }, why)]),
    svg("circle", { class: "ring", cx: x, cy: y, r: radius }),
    [0, 90, 180, 270].map((angle) => spoke(dial, angle, radius - 0.3 * rem, radius + 0.3 * rem, "leader")),
    dots,
    focus ? arc(dial, focus, radius - inset, "arc") : null,
    wrong ? arc(dial, wrong, radius - 1.7 * inset, "arc wrong") : null,
    pointers,
    focus ? svg("text", { class: "value", x, y, "font-size": clamp(radius / 2, FIGURE * rem, 3 * rem) }, left > 1 ? focus.values[colour] : "–") : null,
  );
}

// From the neighbour before the card, through the card, to the neighbour after it.
function arc(dial, card, radius, kind) {
  const [before, after] = card.neighbours[dial.colour];
  if (before === card.angles[dial.colour]) return null;
  const span = (after - before + FULL_TURN) % FULL_TURN || FULL_TURN;
  const half = (to) => `A${radius},${radius} 0 0 1 ${onDial(dial, to, radius)}`;
  return svg(
    "g",
    { class: kind },
    svg("path", { d: `M${onDial(dial, before, radius)}${half(before + span / 2)}${half(before + span)}` }),
    [before, after].map((end) => spoke(dial, end, radius - 3, dial.radius, "end")),
  );
}

// As much as fits: every angle with its cards, or at the least the angles that decide the sale.
function labels(dial, dials, cards, focus, marks, room) {
  const { colour, turn, left, radius, rem } = dial;
  const isKnown = cards.length === left; // or else an angle may hold cards that have no name here
  const own = [focus, ...[marks.wrong, marks.chosen].map((id) => cards.find((card) => card.id === id))].filter(Boolean);
  const deciding = [...new Set([...own.map((card) => card.angles[colour]), ...(focus?.neighbours[colour] ?? [])])];
  const all = left <= 20 ? usedAngles(colour, turn) : deciding;
  const label = (angle, isNamed, isStacked) => {
    const here = cards.filter((card) => card.angles[colour] === angle);
    const names = isNamed && (isKnown || crowd(colour, angle, turn) === 1) ? here.map(({ id }) => shortId(id)) : [];
    const kind = own.find((card) => here.includes(card));
    return { angle, kind: kind === focus && kind ? "pick" : kind ? marked(kind.id, marks).kind : "", lines: linesOf(angle, names, isStacked) };
  };
  const isClear = (box) => dials.every(({ x, y }) => Math.hypot(Math.max(0, Math.abs(box.x - x) - box.w / 2), Math.max(0, Math.abs(box.y - y) - box.h / 2)) > radius);
  let boxes;
  for (const [angles, named, isStacked] of [[all, all], [all, all, true], [all, deciding], [all, []], [deciding, deciding], [deciding, []]]) {
    boxes = spread(dial, angles.map((angle) => label(angle, named.includes(angle), isStacked)), room);
    const fits = (box, at) => room.has(box) && isClear(box) && !boxes.slice(0, at).some((other) => overlap(box, other));
    if (boxes.every((box, at) => fits(box, at) && Math.abs(box.place - box.angle) <= FURTHEST_DRIFT)) break;
  }
  return boxes.filter((box) => room.take([box])).flatMap(({ x, y, h, size, lines, kind, angle, place }) => [
    leader(dial, angle, place),
    ...lines.map((line, at) => {
      const role = at === lines.length - 1 ? "angle" : "id";
      return svg("text", { class: `${role} ${kind}`, x, y: y - h / 2 + (at + 0.5) * LINE * size, "font-size": size }, line);
    }),
  ]);
}

// Along the ring, as a straight one would cut through it.
function leader(dial, angle, place) {
  const count = Math.ceil(Math.abs(place - angle) / 4) + 1;
  const point = (_, at) => onDial(dial, angle + ((place - angle) * at) / count, dial.radius + (0.3 + (0.45 * at) / count) * dial.rem);
  return svg("polyline", { class: "leader", points: Array.from({ length: count + 1 }, point).join(" ") });
}

function shortId(id) {
  return id < 1e5 ? `#${id}` : `…${String(id).slice(-3)}`;
}

// Names stand side by side above and below a dial, and one under the other at its sides.
function linesOf(angle, names, isStacked) {
  const isAtSide = isStacked || Math.abs(Math.sin((angle * Math.PI) / 180)) > 0.6;
  const fits = isAtSide ? names.length <= 3 : names.join(" ").length <= 11;
  const named = !fits ? [`${names.length} cards`] : isAtSide || !names.length ? names : [names.join(" ")];
  return [...named, `${angle}°`];
}

// Slide labels around the ring, in their order, until they keep clear of each other and of the edges.
function spread(dial, wanted, room) {
  const size = (dial.radius > 3.5 * dial.rem ? 1.06 : 1) * dial.rem;
  const boxes = wanted
    .sort((a, b) => a.angle - b.angle)
    .map((label) => ({ ...label, size, w: Math.max(...label.lines.map((line) => textWidth(line, size))) + 4, h: label.lines.length * LINE * size }));
  const put = (box, place) => {
    const [x, y] = onDial(dial, place, dial.radius + 0.7 * dial.rem);
    const [dx, dy] = onDial({ x: 0, y: 0 }, place, 1.6).map((share) => clamp(share, -1, 1));
    Object.assign(box, { place, x: x + (dx * box.w) / 2, y: y + (dy * box.h) / 2 });
  };
  boxes.forEach((box) => put(box, box.angle));
  for (let round = 0, isMoving = true; isMoving && round < 150; round++) {
    isMoving = false;
    boxes.forEach((box, at) => {
      const next = boxes[(at + 1) % boxes.length];
      const ahead = next.place + (at + 1 < boxes.length ? 0 : FULL_TURN) - box.place;
      if (next !== box && ahead < 180 && overlap(box, next)) {
        put(box, box.place - 1);
        put(next, next.place + 1);
      } else if (!room.has(box)) {
        // Toward the sides if it is too high or too low, and away from them if it is too far out.
        const isTooWide = box.x < box.w / 2 || box.x + box.w / 2 > room.width;
        const towardSide = Math.sin((box.place * Math.PI) / 90) >= 0 ? 1 : -1;
        put(box, box.place + (isTooWide ? -towardSide : towardSide));
      } else return;
      isMoving = true;
    });
  }
  return boxes;
}
