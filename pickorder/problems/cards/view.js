// One sale: three dials, and the cards by uniqueness. 0 degrees is up, and angles run clockwise.

const RING = 104;
const DEGREES_PER_LABEL = 30;

function draw(stage, frame, { colours }, wrong) {
  const dials = colours.map((colour, index) => dial(frame, colour, index, wrong));
  stage.replaceChildren(html("div", { class: "dials" }, dials), ranking(frame, colours, wrong));
}

function onDial(angle, radius) {
  const radians = (angle * Math.PI) / 180;
  return [radius * Math.sin(radians), -radius * Math.cos(radians)];
}

function spoke(angle, from, to, kind) {
  return svg("path", { class: kind, d: `M${onDial(angle, from)}L${onDial(angle, to)}` });
}

function dial(frame, colour, index, wrong) {
  const pick = frame.ranking.find((card) => card.id === frame.pick);
  const mistake = frame.ranking.find((card) => card.id === wrong);
  const [before, after] = pick.neighbours[index];
  const angle = pick.angles[index];
  const last = frame.left === 1;
  let caption = `${before}° to ${after}°`;
  if (before === after) caption = before === angle ? "shared angle" : `full turn${pick.values[index] ? "" : " mod 360"}`;
  if (last) caption = "no other card";

  const marks = [...frame.dials[index]].flatMap((count, at) => {
    if (count === "0") return [];
    if (frame.left > 40) return [spoke(at, RING - (count === "2" ? 7 : 0), RING + 7, "tick")];
    const [cx, cy] = onDial(at, RING);
    const dot = svg("circle", { class: "card", cx, cy, r: 4.5 });
    return count === "1" ? [dot] : [svg("circle", { class: "several", cx, cy, r: 8 }), dot];
  });
  const symbol = (card, radius, kind, text) => {
    const [x, y] = onDial(card.angles[index], radius);
    return svg("text", { class: `symbol ${kind}`, x, y }, text);
  };
  return svg(
    "svg",
    { viewBox: "-176 -186 352 350", class: `dial ${colour}`, role: "img", "aria-label": `${colour}: ${caption}` },
    svg("text", { class: "name", y: -173 }, capitalised(colour)),
    svg("circle", { class: "ring", r: RING }),
    [0, 90, 180, 270].map((at) => spoke(at, RING - 6, RING + 6, "leader")),
    labels(frame, index, pick, mistake),
    marks,
    arc(pick, index, RING - 17, "arc"),
    mistake ? [arc(mistake, index, RING - 31, "arc wrong"), symbol(mistake, RING - 31, "wrong", "✗")] : null,
    symbol(pick, RING, "pick", "★"),
    svg("text", { class: "value", y: -8 }, last ? "–" : pick.values[index]),
    svg("text", { class: "caption", y: 20 }, caption),
  );
}

// From the neighbour before the card, through the card, to the neighbour after it.
function arc(card, index, radius, kind) {
  const [before, after] = card.neighbours[index];
  if (before === card.angles[index]) return null;
  const span = (after - before + 360) % 360 || 360;
  const half = (to) => `A${radius},${radius} 0 0 1 ${onDial(to, radius)}`;
  return svg(
    "g",
    { class: kind },
    svg("path", { d: `M${onDial(before, radius)}${half(before + span / 2)}${half(before + span)}` }),
    [before, after].map((end) => spoke(end, radius - 3, RING, "end")),
  );
}

// Every card's label if they all fit near their cards, and otherwise those that decide the sale.
function labels(frame, index, pick, mistake, everyone = frame.ranking.length === frame.left) {
  const named = everyone ? frame.ranking : [pick, mistake].filter(Boolean);
  const used = new Set([...named.map((card) => card.angles[index]), ...pick.neighbours[index]]);
  const angles = [...used].sort((a, b) => a - b);
  const places = spread(angles);
  if (everyone && places.some((place, at) => Math.abs(place - angles[at]) > 1.1 * DEGREES_PER_LABEL)) {
    return labels(frame, index, pick, mistake, false);
  }
  return places.flatMap((place, at) => {
    const cards = named.filter((card) => card.angles[index] === angles[at]);
    const ids = cards.map(({ id }) => (id < 1e5 ? `${id}` : `…${String(id).slice(-3)}`));
    const names = ids.join(",").length <= 7 ? ids.join(",") : `${ids[0]}+${ids.length - 1}`;
    // Text is wider than it is high, so it stands further out at the sides.
    const [[x], [, y]] = [onDial(place, RING + 48), onDial(place, RING + 37)];
    return [
      svg("path", { class: "leader", d: `M${onDial(angles[at], RING)}L${onDial(place, RING + 17)}` }),
      svg("text", { class: "angle", x, y: ids.length ? y + 9 : y }, `${angles[at]}°`),
      ids.length ? svg("text", { class: cards.includes(pick) ? "id pick" : "id", x, y: y - 9 }, `#${names}`) : null,
    ];
  });
}

// Push sorted angles apart until their labels no longer overlap.
function spread(angles) {
  const places = [...angles];
  for (let round = 0; round < 200; round++) {
    places.forEach((place, at) => {
      const next = (at + 1) % places.length;
      const lack = DEGREES_PER_LABEL - (places[next] + (next ? 0 : 360) - place);
      if (lack <= 0) return;
      places[at] -= lack / 2;
      places[next] += lack / 2;
    });
  }
  return places;
}

function ranking(frame, colours, wrong) {
  const rows = frame.ranking.map((card) => {
    const [kind, mark] = card.id === frame.pick ? ["pick", "★ "] : card.id === wrong ? ["wrong", "✗ "] : ["", ""];
    const figures = [...card.values, card.uniqueness].map((value) => (frame.left > 1 ? value : "–"));
    const cells = figures.map((figure) => html("td", {}, figure));
    return html("tr", { class: kind, "data-item": card.id }, html("td", {}, `${mark}#${card.id}`), cells);
  });
  const more = frame.left - rows.length;
  const titles = colours.map((colour) => html("th", { class: colour }, capitalised(colour)));
  return html(
    "table",
    {},
    html("caption", {}, `By uniqueness: ${frame.left} left`),
    html("tr", {}, html("th", {}, "Card"), titles, html("th", {}, "Sum")),
    rows,
    more ? html("tr", {}, html("td", { colspan: 5, class: "more" }, `and ${more} more`)) : null,
  );
}
