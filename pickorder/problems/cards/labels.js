// The labels around a dial.

const MOST_LABELLED = 20; // cards; with more, only those that matter to the step get a label
const FURTHEST_DRIFT = 3.8; // rem along the ring, between a label and its angle
const FURTHEST_MARKED_DRIFT = 1.6; // or the label beside a marked dot would be another card's
// These are the degrees by which a label that matters may push the others, and itself, along the ring.
const NEEDED_PUSH = 90; // A label then still stands on its dot's half of the dial.
const LAST_PUSH = 130; // This is for a needed label that has no other room, as when five angles lie close together.
const CHOSEN_PUSH = 60; // A chosen card is known by its colour too, so its name matters less.
const MOST_STACKED = 4; // names in a label

// Angles and names are added one by one, the most important first, for as long as all labels fit.
class Labels {
  constructor(dial, cards, names, named) {
    const { colour, turn, left, marks, deciding, arcs, rem } = dial;
    const markedCards = marks.map(({ card }) => card);
    Object.assign(this, { dial, names, named, angles: new Set(), shown: new Set(), boxes: [] });
    this.cards = [...markedCards, ...cards].filter((card, at, all) => all.findIndex(({ id }) => id === card.id) === at);
    this.isKnown = cards.length === left; // or else an angle may hold cards that have no name here
    this.room = new Room(dial.w, dial.h);
    const title = `${colours[colour]}: ${dial.caption ?? ""}`;
    this.room.taken.push({ x: dial.x, y: dial.top, w: textWidth(title, rem), h: LINE * rem });

    const markedAs = (...kinds) => marks.filter(({ kind }) => kinds.includes(kind)).map(({ card }) => card);
    const ends = [...arcs, ...markedAs("wrong")].flatMap((card) => card.neighbours[colour]);
    const inWords = named.flatMap((id) => this.cards.filter((card) => card.id === id));
    const isDeciding = (card) => deciding.includes(card.angles[colour]);
    const markedAngles = markedCards.map((card) => card.angles[colour]);
    for (const angle of [...markedAngles, ...deciding, ...ends]) this.addNeeded(angle, null);
    const neededCards = [...markedAs("now", "pick", "sold", "wrong"), ...inWords.filter(isDeciding)];
    for (const card of neededCards) this.addNeeded(card.angles[colour], card);
    for (const card of markedAs("next")) this.addCard(card, NEEDED_PUSH);
    for (const card of markedAs("chosen")) this.addCard(card, CHOSEN_PUSH);
    // The words of a wrong pick name few cards, and all of them matter.
    const push = markedAs("wrong").length ? NEEDED_PUSH : 0;
    // Other labels would draw the eye from a card in the words that has found no room.
    if (!inWords.map((card) => this.addCard(card, push)).every(Boolean)) return;
    for (const card of this.cards.filter(isDeciding)) this.addCard(card);
    if (left > MOST_LABELLED) return;
    for (const angle of usedAngles(colour, turn)) this.add(angle, null);
    for (const card of this.cards) this.addCard(card);
  }

  addNeeded(angle, card) {
    if (!this.add(angle, card, NEEDED_PUSH)) this.add(angle, card, LAST_PUSH);
  }

  addCard(card, push) {
    return this.add(card.angles[this.dial.colour], card, push);
  }

  // Whether there was room for it.
  add(angle, card, push = 0) {
    if (this.angles.has(angle) && (!card || this.shown.has(card))) return true;
    const angles = new Set([...this.angles, angle]);
    const shown = new Set(card ? [...this.shown, card] : this.shown);
    const labels = [...angles].map((one) => this.label(one, shown));
    const boxes = spread(this.dial, labels, this.room, (label) => Math.max(push, this.reachOf(label)));
    if (boxes) Object.assign(this, { angles, shown, boxes });
    return Boolean(boxes);
  }

  // How many degrees a label may drift for the sake of any other.
  reachOf({ angle, kind }) {
    const { rem, radius } = this.dial;
    const allowed = ((kind ? FURTHEST_MARKED_DRIFT : FURTHEST_DRIFT) * rem * 180) / (Math.PI * radius);
    const soFar = this.boxes.find((old) => old.angle === angle)?.drift ?? 0;
    return clamp(allowed, Math.abs(soFar), NEEDED_PUSH);
  }

  label(angle, shown) {
    const { colour, turn, marks } = this.dial;
    const here = this.cards.filter((card) => card.angles[colour] === angle);
    const inLabel = [...shown].filter((card) => here.includes(card)).slice(0, MOST_STACKED).sort((a, b) => b.id - a.id);
    const kindOf = (card) => marks.find((mark) => mark.card.id === card.id)?.kind ?? "";
    const words = inLabel.map((card) => ({ text: this.names(card), kind: kindOf(card), id: card.id }));
    const hasOthers = this.isKnown ? here.length > inLabel.length : crowd(colour, angle, turn) > inLabel.length;
    if (inLabel.length && hasOthers) words.push({ text: this.isKnown ? `+${here.length - inLabel.length}` : "+…", kind: "" });
    const kind = marks.find(({ card }) => card.angles[colour] === angle)?.kind ?? "";
    const matters = kind !== "" || inLabel.some(({ id }) => this.named.includes(id));
    return { angle, kind, forms: this.forms(angle, words, matters) };
  }

  // The ways to write a label, the best first. Names stand side by side above and below a dial, and
  // one under the other at its sides. One that matters may also stand in one line with its angle,
  // as a small dial has room for no more above and below it.
  forms(angle, words, matters) {
    const { rem } = this.dial;
    const angleWidth = textWidth(`${angle}°`, rem);
    const inRows = (rows) => {
      const widths = rows.map((row) => this.squeezed(row) ?? textWidth(row.map(({ text }) => text).join(" "), rem));
      const gap = rows.length > 1 ? rem / 2 : 0; // Without it, two stacks would read as one.
      return { rows, w: Math.max(...widths, angleWidth) + 4, h: (rows.length + 1) * LINE * rem + gap, isOneLine: false };
    };
    const stack = inRows(words.map((word) => [word]));
    const isAtSide = Math.abs(Math.sin((angle * Math.PI) / 180)) > 0.6;
    if (words.length > 1 && !isAtSide) return [inRows([words]), stack];
    if (words.length !== 1 || !matters) return [stack];
    const w = textWidth(`${words[0].text} `, rem) + angleWidth + rem; // The last rem parts it from the next label.
    return [stack, { rows: [words], w, h: LINE * rem, isOneLine: true }];
  }

  // The width of a name that is too long to stand beside a small dial. Any other keeps its own.
  squeezed([word, ...others]) {
    const { rem, beside } = this.dial;
    const width = textWidth(word.text, rem);
    return others.length || width <= beside + 1 ? null : Math.max(beside, width / 2);
  }

  drawn() {
    return this.boxes.map((box) => svg("g", { class: "label" }, leader(this.dial, box.angle, box.drift), this.textsOf(box)));
  }

  textsOf({ x, y, rows, kind, angle, isOneLine }) {
    const word = ({ text, kind, id }, at) => [at ? " " : null, svg("tspan", { class: kind, "data-label": id ?? null }, text)];
    const names = (row, attributes) => svg("text", { class: "id", ...attributes }, row.flatMap(word));
    const degrees = (attributes) => svg("text", { class: `angle ${kind}`, ...attributes }, `${angle}°`);
    const { rem } = this.dial;
    if (isOneLine) {
      const [nameWidth, angleWidth] = [`${rows[0][0].text} `, ` ${angle}°`].map((text) => textWidth(text, rem));
      return [names(rows[0], { x: x - angleWidth / 2, y }), degrees({ x: x + nameWidth / 2, y })];
    }
    const line = (at) => ({ x, y: y + (at - rows.length / 2) * LINE * rem });
    const fitted = (row) => ({ textLength: this.squeezed(row), lengthAdjust: "spacingAndGlyphs" });
    return [...rows.map((row, at) => names(row, { ...line(at), ...fitted(row) })), degrees(line(rows.length))];
  }
}

// Along the ring, as a straight one would cut through it.
function leader(dial, angle, drift) {
  const count = Math.ceil(Math.abs(drift) / 4) + 1;
  const point = (_, at) => onDial(dial, angle + (drift * at) / count, dial.radius + (0.3 + (0.45 * at) / count) * dial.rem);
  return svg("polyline", { class: "leader", points: Array.from({ length: count + 1 }, point).join(" ") });
}
