// The labels around a dial.

const MOST_LABELLED = 20; // cards; with more, only the angles that decide the sale get a label
const FURTHEST_DRIFT = 50; // degrees between a label and its angle

// Every angle with its cards if they all fit. Otherwise those that decide the sale come first.
function labels(dial, dials, cards, focus, marks, room) {
  const { colour, turn, left, radius } = dial;
  const isKnown = cards.length === left; // or else an angle may hold cards that have no name here
  const own = [focus, ...[marks.wrong, marks.chosen].map((id) => cards.find((card) => card.id === id))].filter(Boolean);
  const owned = own.map((card) => card.angles[colour]);
  const deciding = [...new Set([...owned, ...(focus?.neighbours[colour] ?? [])])];
  const all = left <= MOST_LABELLED ? usedAngles(colour, turn) : deciding;
  const nameOf = shortNames(cards);
  const label = (angle, isNamed, isStacked) => {
    const here = cards.filter((card) => card.angles[colour] === angle);
    const names = isNamed && (isKnown || crowd(colour, angle, turn) === 1) ? here.map(nameOf) : [];
    const card = own.find((card) => here.includes(card));
    const kind = !card ? "" : card === focus ? "pick" : marked(card.id, marks).kind;
    return labelBox(dial, angle, kind, linesOf(angle, names, isStacked));
  };
  const isOffRings = (box) => dials.every(({ x, y }) => Math.hypot(Math.max(0, Math.abs(box.x - x) - box.w / 2), Math.max(0, Math.abs(box.y - y) - box.h / 2)) > radius);

  let boxes;
  for (const [angles, named, isStacked] of [[all, all], [all, all, true], [all, deciding], [deciding, deciding], [deciding, owned], [deciding, []]]) {
    boxes = spread(dial, angles.map((angle) => label(angle, named.includes(angle), isStacked)), room);
    const fits = (box, at) => room.has(box) && isOffRings(box) && !boxes.slice(0, at).some((other) => overlap(box, other));
    if (boxes.every((box, at) => fits(box, at) && Math.abs(box.place - box.angle) <= FURTHEST_DRIFT)) break;
  }
  boxes = boxes.filter((box) => room.take([box]));
  for (const angle of all.filter((angle) => !boxes.some((box) => box.angle === angle))) {
    const tries = [true, false].flatMap((isNamed) => [0, -8, 8, -16, 16].map((drift) => put(dial, label(angle, isNamed), angle + drift)));
    boxes.push(room.take(tries.filter(isOffRings)));
  }
  return boxes.filter(Boolean).flatMap(({ x, y, h, size, lines, kind, angle, place }) => [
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

// A long ID goes by its last digits, as many as tell these cards apart.
function shortNames(cards) {
  let digits = 3;
  const tail = ({ id }) => String(id).slice(-digits);
  while (new Set(cards.map(tail)).size < cards.length) digits++;
  return (card) => (String(card.id).length <= digits + 2 ? `#${card.id}` : `…${tail(card)}`);
}

// Names stand side by side above and below a dial, and one under the other at its sides.
function linesOf(angle, names, isStacked) {
  const isAtSide = isStacked || Math.abs(Math.sin((angle * Math.PI) / 180)) > 0.6;
  const fits = isAtSide ? names.length <= 3 : names.join(" ").length <= 11;
  const named = !fits ? [`${names.length} cards`] : isAtSide || !names.length ? names : [names.join(" ")];
  return [...named, `${angle}°`];
}

function labelBox({ radius, rem }, angle, kind, lines) {
  const size = (radius > 3.5 * rem ? 1.06 : 1) * rem;
  return { angle, kind, lines, size, w: Math.max(...lines.map((line) => textWidth(line, size))) + 4, h: lines.length * LINE * size };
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
