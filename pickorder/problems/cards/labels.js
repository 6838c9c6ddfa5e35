// The labels around a dial.

const MOST_LABELLED = 20; // cards; with more, only those that matter to the step get a label
const FURTHEST_DRIFT = 3.8; // rem along the ring, between a label and its angle
const FURTHEST_MARKED_DRIFT = 1.6; // or the label beside a marked dot would be another card's
const MOST_STACKED = 4; // names in a label

// Angles and names are added one by one, the most important first, for as long as all labels fit.
class Labels {
  constructor(dial, cards, names, named) {
    const { colour, turn, left, marks, deciding, arcs } = dial;
    const markedCards = marks.map(({ card }) => card);
    Object.assign(this, { dial, names, angles: new Set(), shown: new Set(), boxes: [] });
    this.cards = [...markedCards, ...cards].filter((card, at, all) => all.findIndex(({ id }) => id === card.id) === at);
    this.isKnown = cards.length === left; // or else an angle may hold cards that have no name here
    this.room = new Room(dial.w, dial.h);
    this.room.taken.push({ x: dial.x, y: dial.top, w: textWidth(`${colours[colour]}: ${dial.caption ?? ""}`, dial.rem), h: LINE * dial.rem });

    const inWords = named.flatMap((id) => this.cards.filter((card) => card.id === id));
    const isDeciding = (card) => deciding.includes(card.angles[colour]);
    for (const card of markedCards) this.addCard(card, true);
    for (const angle of [...markedCards.map((card) => card.angles[colour]), ...deciding]) this.add(angle, null, true);
    for (const card of inWords.filter(isDeciding)) this.addCard(card, true);
    for (const end of arcs.flatMap((card) => card.neighbours[colour])) this.add(end, null, true);
    const hasAllNamed = inWords.map((card) => this.addCard(card)).every(Boolean);
    if (!hasAllNamed) return;
    for (const card of this.cards.filter(isDeciding)) this.addCard(card);
    if (left > MOST_LABELLED) return;
    for (const angle of usedAngles(colour, turn)) this.add(angle, null);
    for (const card of this.cards) this.addCard(card);
  }

  addCard(card, isNeeded) {
    return this.add(card.angles[this.dial.colour], card, isNeeded);
  }

  // Whether there was room for it. One that is needed may push the labels any way around the ring.
  add(angle, card, isNeeded) {
    if (this.angles.has(angle) && (!card || this.shown.has(card))) return true;
    const angles = new Set([...this.angles, angle]);
    const shown = new Set(card ? [...this.shown, card] : this.shown);
    const drift = (box) => (Math.abs(box.place - box.angle) * Math.PI * this.dial.radius) / (180 * this.dial.rem);
    const soFar = (box) => this.boxes.filter((old) => old.angle === box.angle).map(drift);
    const allowed = (box) => (isNeeded ? Infinity : Math.max(box.kind ? FURTHEST_MARKED_DRIFT : FURTHEST_DRIFT, ...soFar(box)));
    const starts = isNeeded ? [0, -45, 45, -90, 90] : [0]; // a crowd under the title can get stuck there
    const furthest = (boxes) => Math.max(...boxes.map(drift));
    let best = null;
    for (const [start, isStacked] of starts.flatMap((start) => [[start, false], [start, true]])) {
      const boxes = spread(this.dial, [...angles].map((one) => this.box(one, shown, isStacked)), this.room, start);
      const fits = (box, at) => this.room.has(box) && drift(box) <= allowed(box) && !boxes.slice(0, at).some((other) => collide(this.dial, box, other));
      if (!boxes.every(fits)) continue;
      if (!best || furthest(boxes) < furthest(best)) best = boxes;
      if (!isNeeded || furthest(best) <= FURTHEST_DRIFT) break;
    }
    if (best) Object.assign(this, { angles, shown, boxes: best });
    return Boolean(best);
  }

  // Names stand side by side above and below a dial, and one under the other at its sides.
  box(angle, shown, isStacked) {
    const { colour, turn, rem, marks } = this.dial;
    const here = this.cards.filter((card) => card.angles[colour] === angle);
    const inLabel = [...shown].filter((card) => here.includes(card)).slice(0, MOST_STACKED).sort((a, b) => b.id - a.id);
    const kindOf = (card) => marks.find((mark) => mark.card.id === card.id)?.kind ?? "";
    const words = inLabel.map((card) => ({ text: this.names(card), kind: kindOf(card), id: card.id }));
    const hasOthers = this.isKnown ? here.length > inLabel.length : crowd(colour, angle, turn) > inLabel.length;
    if (inLabel.length && hasOthers) words.push({ text: this.isKnown ? `+${here.length - inLabel.length}` : "+…", kind: "" });
    const isAtSide = isStacked || Math.abs(Math.sin((angle * Math.PI) / 180)) > 0.6;
    const rows = isAtSide ? words.map((word) => [word]) : [words].filter(({ length }) => length);
    const widths = rows.map((row) => this.squeezed(row) ?? textWidth(row.map(({ text }) => text).join(" "), rem));
    const w = Math.max(...widths, textWidth(`${angle}°`, rem)) + 4;
    const kind = marks.find(({ card }) => card.angles[colour] === angle)?.kind ?? "";
    const gap = rows.length > 1 ? rem / 2 : 0; // or two stacks would read as one
    return { angle, rows, kind, w, h: (rows.length + 1) * LINE * rem + gap };
  }

  // The width of a name that is too long to stand beside a small dial. Any other keeps its own.
  squeezed([word, ...others]) {
    const { rem, beside } = this.dial;
    const width = textWidth(word.text, rem);
    return others.length || width <= beside + 1 ? null : Math.max(beside, width / 2);
  }

  drawn() {
    return this.boxes.map(({ x, y, rows, kind, angle, place }) => {
      const line = (at, attributes, parts) => svg("text", { ...attributes, x, y: y + (at - rows.length / 2) * LINE * this.dial.rem }, parts);
      const word = ({ text, kind, id }, at) => [at ? " " : null, svg("tspan", { class: kind, "data-label": id ?? null }, text)];
      const lines = rows.map((row, at) => line(at, { class: "id", textLength: this.squeezed(row), lengthAdjust: "spacingAndGlyphs" }, row.flatMap(word)));
      return svg("g", { class: "label" }, leader(this.dial, angle, place), lines, line(rows.length, { class: `angle ${kind}` }, `${angle}°`));
    });
  }
}

// An angle with no name keeps a line away from a name above it, or it would read as that card's.
function collide({ rem }, a, b) {
  const [upper, lower] = a.y < b.y ? [a, b] : [b, a];
  const gap = upper.rows.length && !lower.rows.length ? LINE * rem : 0;
  return overlap(upper, { ...lower, y: lower.y - gap / 2, h: lower.h + gap });
}

// Along the ring, as a straight one would cut through it.
function leader(dial, angle, place) {
  const count = Math.ceil(Math.abs(place - angle) / 4) + 1;
  const point = (_, at) => onDial(dial, angle + ((place - angle) * at) / count, dial.radius + (0.3 + (0.45 * at) / count) * dial.rem);
  return svg("polyline", { class: "leader", points: Array.from({ length: count + 1 }, point).join(" ") });
}

// Just outside the ring, at the angle `place`.
function put(dial, box, place) {
  const [x, y] = onDial(dial, place, dial.radius + 0.7 * dial.rem);
  const [dx, dy] = onDial({ x: 0, y: 0 }, place, 1.6).map((share) => clamp(share, -1, 1));
  return Object.assign(box, { place, x: x + (dx * box.w) / 2, y: y + (dy * box.h) / 2 });
}

// Slide labels around the ring, in their order, until they keep clear of each other and of the edges.
function spread(dial, wanted, room, start) {
  const boxes = wanted.sort((a, b) => a.angle - b.angle).map((box) => put(dial, box, box.angle + start));
  for (let round = 0, isMoving = true; isMoving && round < 150; round++) {
    isMoving = false;
    boxes.forEach((box, at) => {
      const next = boxes[(at + 1) % boxes.length];
      const ahead = next.place + (at + 1 < boxes.length ? 0 : FULL_TURN) - box.place;
      if (next !== box && ahead < 180 && collide(dial, box, next)) {
        put(dial, box, box.place - 1);
        put(dial, next, next.place + 1);
      } else if (!room.has(box)) {
        // Toward the sides if it is too high or too low, and away from them if it is too far out.
        const isTooWide = box.x < box.w / 2 || box.x + box.w / 2 > room.width;
        const towardSide = Math.sin((box.place * Math.PI) / 90) >= 0 ? 1 : -1;
        put(dial, box, box.place + (isTooWide ? -towardSide : towardSide));
      } else return;
      isMoving = true;
    });
  }
  return boxes;
}
