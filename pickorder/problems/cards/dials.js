// The three dials, for both views. 0 degrees is up, and angles run clockwise.

const MOST_DOTS = 40; // cards; more become ticks
const [SMALLEST_RADIUS, LABEL_GAP] = [2.1, 1.1]; // rem
const POINTER_SIZES = { chosen: 0.7, wrong: 0.55, sold: 0.55, next: 0.55, pick: 0.4 }; // rem

const wholeDeck = method?.shared.cards.map(([id, ...angles]) => ({ id, angles })); // only a small one is known
const deckNames = wholeDeck && shortNames(wholeDeck);

// What a dial says of one card. A reading has a `caption` and a `value` for the dial, the cards
// whose `arcs` it draws, the cards that it `marks` and how, and the angles that are `deciding`.
function readingOf(card, kind, left, colour) {
  if (!card) return { caption: null, value: null, arcs: [], marks: [], deciding: [] };
  const [before, after] = card.neighbours[colour];
  const caption = left === 1 ? "no other card" : before === card.angles[colour] ? "shared angle" : `${before}° to ${after}°`;
  return { caption, value: left > 1 ? card.values[colour] : "–", arcs: [card], marks: [{ card, kind }], deciding: [before, after] };
}

// `cards` are those that may get a label, by `names`. There is a reading for each colour.
function drawDials(picture, turn, cards, names, readings, marks) {
  const rem = remSize();
  const { width, height } = picture.getBoundingClientRect();
  const widest = Math.max(...["360°", ...(wholeDeck ?? cards).map(names)].map((text) => textWidth(text, rem)));
  const others = ["wrong", "chosen"].flatMap((kind) => cards.filter(({ id }) => id === marks[kind]).map((card) => ({ card, kind })));
  const groups = dialPlaces(width, height, rem, widest).map((place, colour) => {
    const reading = { ...readings[colour], marks: [...readings[colour].marks, ...others] };
    const dial = { ...place, ...reading, colour, turn, left: rules.length - turn, rem };
    const attributes = { class: `dial ${colours[colour]}`, transform: `translate(${place.corner})` };
    return svg("g", attributes, face(dial), middle(dial, names), new Labels(dial, cards, names, marks.named).drawn());
  });
  const spoken = groups.map((group) => group.querySelector(".title").textContent);
  filled(picture, { role: "img", "aria-label": `The dials. ${spoken.join(". ")}` }, groups);
}

// In a row or in a triangle, whichever makes them larger. Each has a cell of its own, with its title
// at the top, and is drawn from that cell's corner.
function dialPlaces(width, height, rem, labelWidth) {
  const arranged = (corners, columns, rows) => {
    const [w, h] = [width / columns, height / rows];
    const half = (h - 1.4 * rem) / 2;
    // A small dial gives up the room for IDs above and below it before it shrinks any more.
    const radius = Math.max(SMALLEST_RADIUS * rem, Math.min(w / 2 - labelWidth - LABEL_GAP * rem, Math.max(half - 3.45 * rem, Math.min(3.5 * rem, half - 2.05 * rem))));
    const top = Math.max(0, half - radius - 3.45 * rem) + 0.75 * rem;
    return corners.map(([column, row]) => ({ corner: [column * w, row * h], w, h, x: w / 2, y: h / 2 + 0.7 * rem, top, radius, beside: w / 2 - radius - LABEL_GAP * rem }));
  };
  const inRow = arranged([[0, 0], [1, 0], [2, 0]], 3, 1);
  const inTriangle = arranged([[0, 0], [1, 0], [0.5, 1]], 2, 2);
  return inRow[0].radius >= inTriangle[0].radius && width > 42 * rem ? inRow : inTriangle;
}

function onDial({ x, y }, angle, radius) {
  const radians = (angle * Math.PI) / 180;
  return [x + radius * Math.sin(radians), y - radius * Math.cos(radians)];
}

function spoke(dial, angle, from, to, kind) {
  return svg("path", { class: kind, d: `M${onDial(dial, angle, from)}L${onDial(dial, angle, to)}` });
}

// The ring with its cards and arcs.
function face(dial) {
  const { x, y, top, radius, colour, turn, left, rem, caption, arcs, marks } = dial;
  const dots = usedAngles(colour, turn).flatMap((angle) => {
    const isShared = crowd(colour, angle, turn) > 1;
    if (left > MOST_DOTS) return spoke(dial, angle, radius - (isShared ? 0.35 * rem : 0), radius + 0.35 * rem, "tick");
    const [cx, cy] = onDial(dial, angle, radius);
    return [isShared ? svg("circle", { class: "several", cx, cy, r: 0.45 * rem }) : null, svg("circle", { class: "card", cx, cy, r: 0.25 * rem })];
  });
  const pointers = marks.map(({ card, kind }) => {
    const [cx, cy] = onDial(dial, card.angles[colour], radius);
    return svg("circle", { class: `pointer ${kind}`, cx, cy, r: (POINTER_SIZES[kind] ?? 0.33) * rem });
  });
  const inset = Math.min(0.75 * rem, radius / 5);
  const wrong = marks.find(({ kind }) => kind === "wrong")?.card;
  return [
    svg("text", { class: "title", x, y: top }, svg("tspan", { class: "name" }, capitalised(colours[colour])), caption && [": ", svg("tspan", { class: "caption" }, caption)]),
    svg("circle", { class: "ring", cx: x, cy: y, r: radius }),
    ...[0, 90, 180, 270].map((angle) => spoke(dial, angle, radius - 0.3 * rem, radius + 0.3 * rem, "leader")),
    ...dots,
    ...arcs.map((card, at) => arc(dial, card, radius - (1 + at) * inset, "arc")),
    wrong ? arc(dial, wrong, radius - 1.7 * inset, "arc wrong") : null,
    ...pointers.reverse(),
  ];
}

// The one value or else, if there is room inside the arcs, each arc's card and value.
function middle({ x, y, radius, rem, colour, value, arcs }, names) {
  if (value !== null) return svg("text", { class: "value", x, y, "font-size": clamp(radius / 2, FIGURE * rem, 3 * rem) }, value);
  const lines = arcs.map((card) => `${names(card)}: ${card.values[colour]}`);
  if (lines.some((line) => textWidth(line, rem) / 2 > radius - 1.9 * rem)) return null;
  return lines.map((line, at) => svg("text", { class: "value", x, y: y + (at - (lines.length - 1) / 2) * LINE * rem }, line));
}

// From the neighbour before the card, through the card, to the neighbour after it.
function arc(dial, card, radius, kind) {
  const [[before, after], span] = [card.neighbours[dial.colour], card.values[dial.colour]];
  if (!span) return null;
  const half = (to) => `A${radius},${radius} 0 0 1 ${onDial(dial, to, radius)}`;
  return svg(
    "g",
    { class: kind, "data-from": before, "data-to": after },
    svg("path", { d: `M${onDial(dial, before, radius)}${half(before + span / 2)}${half(before + span)}` }),
    [before, after].map((end) => spoke(dial, end, radius - 3, dial.radius, "end")),
    dial.arcs.length > 1 ? spoke(dial, card.angles[dial.colour], radius, dial.radius, "owner") : null,
  );
}

function dialLegend(pointers, ...others) {
  const dot = (kind, r) => svg("circle", { class: kind, cx: 16, cy: 8, r });
  return legend([
    ...pointers.map(([kind, meaning]) => [dot(`pointer ${kind}`, 6), meaning]),
    [[dot("several", 8), dot("card", 4)], "shared angle"],
    [svg("path", { class: "arc", d: "M3,12Q16,0 29,12" }), "arc"],
    ...others,
  ]);
}
