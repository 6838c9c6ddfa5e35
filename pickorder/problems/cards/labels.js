// The labels around a dial.

const MOST_LABELLED = 20; // cards; with more, only those that matter to the step get a label
const FURTHEST_DRIFT = 40; // degrees between a label and its angle
const FURTHEST_MARKED_DRIFT = 12; // or the label beside a marked dot would be another card's
const MOST_STACKED = 4; // names in a label

// Angles and names are added one by one, the most important first, for as long as all labels fit.
class Labels {
  constructor(dial, cards, names, named) {
    const { colour, turn, left, marks, deciding } = dial;
    const marked = marks.map(({ card }) => card);
    Object.assign(this, { dial, names, angles: new Set(), shown: new Set(), boxes: [] });
    this.cards = [...marked, ...cards].filter((card, at, all) => all.findIndex(({ id }) => id === card.id) === at);
    this.isKnown = cards.length === left; // or else an angle may hold cards that have no name here
    this.room = new Room(dial.w, dial.h);
    this.room.taken.push({ x: dial.x, y: dial.top, w: textWidth(`${colours[colour]}: ${dial.caption ?? ""}`, dial.rem), h: LINE * dial.rem });

    const inWords = named.flatMap((id) => this.cards.filter((card) => card.id === id));
    const isDeciding = (card) => deciding.includes(card.angles[colour]);
    for (const card of marked) this.addCard(card, true);
    for (const angle of deciding) this.add(angle, null, true);
    for (const card of inWords.filter(isDeciding)) this.addCard(card, true);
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
    const drift = (box) => Math.abs(box.place - box.angle);
    const soFar = (box) => this.boxes.filter((old) => old.angle === box.angle).map(drift);
    const allowed = (box) => (isNeeded ? FULL_TURN : Math.max(box.kind ? FURTHEST_MARKED_DRIFT : FURTHEST_DRIFT, ...soFar(box)));
    for (const isStacked of [false, true]) {
      const boxes = spread(this.dial, [...angles].map((one) => this.box(one, shown, isStacked)), this.room);
      const fits = (box, at) => this.room.has(box) && drift(box) <= allowed(box) && !boxes.slice(0, at).some((other) => overlap(box, other));
      if (!boxes.every(fits)) continue;
      Object.assign(this, { angles, shown, boxes });
      return true;
    }
    return false;
  }

  // Names stand side by side above and below a dial, and one under the other at its sides.
  box(angle, shown, isStacked) {
    const { colour, turn, rem, marks } = this.dial;
    const here = this.cards.filter((card) => card.angles[colour] === angle);
    const listed = [...shown].filter((card) => here.includes(card)).slice(0, MOST_STACKED);
    const kindOf = (card) => marks.find((mark) => mark.card.id === card.id)?.kind ?? "";
    const words = listed.map((card) => ({ text: this.names(card), kind: kindOf(card), id: card.id }));
    const hasOthers = this.isKnown ? here.length > listed.length : crowd(colour, angle, turn) > listed.length;
    if (listed.length && hasOthers) words.push({ text: this.isKnown ? `+${here.length - listed.length}` : "+…", kind: "" });
    const isAtSide = isStacked || Math.abs(Math.sin((angle * Math.PI) / 180)) > 0.6;
    const rows = isAtSide ? words.map((word) => [word]) : [words].filter(({ length }) => length);
    const texts = [...rows.map((row) => row.map(({ text }) => text).join(" ")), `${angle}°`];
    const w = Math.max(...texts.map((text) => textWidth(text, rem))) + 4;
    return { angle, rows, kind: words[0]?.kind ?? "", w, h: texts.length * LINE * rem };
  }

  drawn() {
    return this.boxes.map(({ x, y, h, rows, kind, angle, place }) => {
      const line = (at, role, ...parts) => svg("text", { class: role, x, y: y - h / 2 + (at + 0.5) * LINE * this.dial.rem }, parts);
      const word = ({ text, kind, id }, at) => [at ? " " : null, svg("tspan", { class: kind, "data-label": id ?? null }, text)];
      const lines = rows.map((row, at) => line(at, "id", ...row.flatMap(word)));
      return svg("g", { class: "label" }, leader(this.dial, angle, place), lines, line(rows.length, `angle ${kind}`, `${angle}°`));
    });
  }
}

// Along the ring, as a straight one would cut through it.
function leader(dial, angle, place) {
  const count = Math.ceil(Math.abs(place - angle) / 4) + 1;
  const point = (_, at) => onDial(dial, angle + ((place - angle) * at) / count, dial.radius + (0.3 + (0.45 * at) / count) * dial.rem);
  return svg("polyline", { class: "leader", points: Array.from({ length: count + 1 }, point).join(" ") });
}

// A long ID goes by its last digits, as many as tell it from the other cards.
function shortNames(cards) {
  const ids = cards.map(({ id }) => String(id));
  const shortened = (id) => {
    let digits = 3;
    while (digits + 2 < id.length && ids.some((other) => other !== id && other.endsWith(id.slice(-digits)))) digits++;
    return digits + 2 < id.length ? `…${id.slice(-digits)}` : `#${id}`;
  };
  const names = new Map(ids.map((id) => [Number(id), shortened(id)]));
  return ({ id }) => names.get(id);
}

// With a line under the digits that the dials call it by.
function wholeId(card, names) {
  const [id, name] = [String(card.id), names(card)];
  return name[0] === "#" ? id : [id.slice(0, 1 - name.length), html("u", {}, name.slice(1))];
}

// Just outside the ring, at the angle `place`.
function put(dial, box, place) {
  const [x, y] = onDial(dial, place, dial.radius + 0.7 * dial.rem);
  const [dx, dy] = onDial({ x: 0, y: 0 }, place, 1.6).map((share) => clamp(share, -1, 1));
  return Object.assign(box, { place, x: x + (dx * box.w) / 2, y: y + (dy * box.h) / 2 });
}

// Slide labels around the ring, in their order, until they keep clear of each other and of the edges.
function spread(dial, wanted, room) {
  const boxes = wanted.sort((a, b) => a.angle - b.angle).map((box) => put(dial, box, box.angle));
  for (let round = 0, isMoving = true; isMoving && round < 150; round++) {
    isMoving = false;
    boxes.forEach((box, at) => {
      const next = boxes[(at + 1) % boxes.length];
      const ahead = next.place + (at + 1 < boxes.length ? 0 : FULL_TURN) - box.place;
      if (next !== box && ahead < 180 && overlap(box, next)) {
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
