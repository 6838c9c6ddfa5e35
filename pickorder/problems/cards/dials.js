// The three dials, for both views. 0 degrees is up, and angles run clockwise.

const FULL_TURN = 360;
const MOST_DOTS = 40; // cards; more become ticks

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
    const half = (h - 1.4 * rem) / 2;
    // A small dial gives up the room for IDs before it shrinks any more.
    const radius = Math.max(rem, Math.min(w / 2 - 3.6 * rem, Math.max(half - margin * rem, Math.min(3.5 * rem, half - 1.9 * rem))));
    const spare = Math.max(0, half - radius - 3.2 * rem);
    return cells.map(([column, row]) => ({ x: (column + 0.5) * w, y: (row + 0.5) * h + 0.7 * rem, top: row * h + spare + 0.75 * rem, radius }));
  };
  const inRow = arranged([[0, 0], [1, 0], [2, 0]], 3, 1, 3.45);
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
