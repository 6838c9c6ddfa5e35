// Where the labels stand around a dial.

const DRIFT_STEP = 3; // degrees between the places that are tried
const MARKED_WEIGHT = 3; // A marked card's label gives way less than another.
const SECOND_FORM = 40; // A label would rather drift by so many degrees than take its second form.

// Returns a box for each label, or null if they do not fit. They keep their order around the ring,
// and drift as little as they can. `reachOf` says by how many degrees each may drift.
function spread(dial, labels, room, reachOf) {
  // For each place of the latest label, only the best layout that ends there is kept.
  let layouts = [{ placed: [], cost: 0 }];
  for (const label of fromWidestGap(labels)) {
    const boxes = driftsWithin(reachOf(label)).flatMap((drift) => label.forms.map((form) => put(dial, label, form, drift)));
    layouts = boxes.filter((box) => room.has(box)).flatMap((box) => {
      const best = layouts.find(({ placed }) => canFollow(dial, placed, box));
      return best ? { placed: [box, ...best.placed], cost: best.cost + box.cost } : [];
    });
    if (!layouts.length) return null;
    layouts.sort((a, b) => a.cost - b.cost);
  }
  return layouts[0].placed.sort((a, b) => a.angle - b.angle);
}

// The ring is cut open where its two ends are least likely to meet. Each label gets `along`, which
// is its angle, but goes on past 360 degrees.
function fromWidestGap(labels) {
  const sorted = [...labels].sort((a, b) => a.angle - b.angle);
  const gaps = sorted.map(({ angle }, at) => (angle - sorted.at(at - 1).angle + FULL_TURN) % FULL_TURN);
  const first = gaps.indexOf(Math.max(...gaps));
  const along = sorted.map((label, at) => ({ ...label, along: label.angle + (at < first ? FULL_TURN : 0) }));
  return along.sort((a, b) => a.along - b.along);
}

function driftsWithin(reach) {
  const steps = Math.floor(reach / DRIFT_STEP);
  return Array.from({ length: 2 * steps + 1 }, (_, at) => (at - steps) * DRIFT_STEP);
}

// Just outside the ring.
function put(dial, { angle, along, kind, forms }, form, drift) {
  const { rows, isOneLine, w, h } = form;
  const cost = (kind ? MARKED_WEIGHT : 1) * (drift ** 2 + (form === forms[0] ? 0 : SECOND_FORM ** 2));
  const place = along + drift;
  const [x, y] = onDial(dial, place, dial.radius + 0.7 * dial.rem);
  const [dx, dy] = onDial({ x: 0, y: 0 }, place, 1.6).map((share) => clamp(share, -1, 1));
  return { angle, kind, rows, isOneLine, w, h, drift, place, cost, x: x + (dx * w) / 2, y: y + (dy * h) / 2 };
}

// `placed` has the latest box first.
function canFollow(dial, placed, next) {
  if (!placed.length) return true;
  const isInOrder = placed[0].place < next.place && next.place < placed.at(-1).place + FULL_TURN;
  return isInOrder && !placed.some((other) => collide(dial, other, next));
}

// An angle with no name over it keeps a line away from another's name, or it would read as that card's.
function collide({ rem }, a, b) {
  const [upper, lower] = a.y < b.y ? [a, b] : [b, a];
  const gap = upper.rows.length && (!lower.rows.length || lower.isOneLine) ? LINE * rem : 0;
  return overlap(upper, { x: lower.x, y: lower.y - gap / 2, w: lower.w, h: lower.h + gap });
}
