// One sale: three dials, and the cards by uniqueness.

const HINT = "";
const { colours } = rules.shared;
const ROWS_BESIDE_DIALS = 5; // a longer ranking goes in two halves, if there is room
const HALVES_FROM = 53; // rem

function draw(stage, frame, marks) {
  const picture = svg("svg", { id: "dials" });
  const cards = [...frame.ranking];
  for (const id of wholeDeck?.map((card) => card.id) ?? [marks.chosen]) {
    if (rules.stepOf(id) > frame.turn && !cards.some((card) => card.id === id)) cards.push({ id, angles: anglesOf(id) });
  }
  const names = deckNames ?? shortNames(cards);
  const pointers = [["pick", `${MARKS.pick} sold now`], ...(data.against?.item ? [["wrong", `${MARKS.wrong} wrong pick`]] : [])];
  stage.replaceChildren(dialLegend(pointers), picture, ranking(frame, names, marks, stage.clientWidth >= HALVES_FROM * remSize()));
  const pick = cards.find((card) => card.id === frame.pick);
  drawDials(picture, frame.turn, cards, names, colours.map((_, colour) => readingOf(pick, "pick", frame.left, colour)), marks);
  return frame.ranking.map((card) => card.id);
}

function anglesOf(id) {
  const step = rules.stepOf(id);
  return rules.frame(step).ranking.find((card) => card.id === id).angles;
}

function describe(id, track) {
  if (rules.stepOf(id) === undefined) return null;
  const angles = anglesOf(id).map((angle, colour) => `${colours[colour]} ${angle}°`);
  return { text: `Card ${id} (${angles.join(", ")}) goes in sale ${rules.stepOf(id)}.`, step: track.stepOf(id) };
}

// A sale of the opening run. The solver has found its uniqueness to be 0; the dials say why.
function frameInRun(step) {
  const [turn, id] = [step - 1, rules.run[step - 1]];
  const angles = rules.shared.runAngles.map((column) => column[turn]);
  const isShared = angles.map((angle, colour) => crowd(colour, angle, turn) > 1);
  const neighbours = angles.map((angle, colour) => {
    const other = isShared[colour] ? angle : usedAngles(colour, turn).find((used) => used !== angle);
    return [other, other];
  });
  const causes = angles.map((angle, at) => `${colours[at]} ${angle}° ${rules.shared.whyNothing[Number(isShared[at])]}`);
  return {
    step,
    turn,
    pick: id,
    place: `sale ${step}`,
    reason: `card ${id} has the largest ID of those with uniqueness 0`,
    details: [causes.join("; ")],
    left: rules.length - turn,
    ranking: [{ id, angles, neighbours, values: [0, 0, 0], uniqueness: 0 }],
  };
}

function ranking(frame, names, marks, isWide) {
  const rows = frame.ranking.flatMap((card) => {
    const { kind, symbols } = marked(card.id, marks);
    const cells = [...card.values, card.uniqueness].map((value) => html("td", {}, frame.left > 1 ? value : "–"));
    const row = html("tr", { class: kind, "data-item": card.id }, html("th", { scope: "row" }, symbols, wholeId(card, names)), cells);
    return card.isBeyond ? [html("tr", {}, html("td", { colspan: 5, class: "gap" }, "and further down")), row] : [row];
  });
  const table = (some, title) => {
    const titles = colours.map((colour) => html("th", { class: colour }, capitalised(colour)));
    const head = html("thead", {}, html("tr", {}, html("th", {}, title), titles, html("th", {}, "Sum")));
    return html("table", { "aria-label": "The cards by uniqueness" }, head, html("tbody", {}, some));
  };
  const title = `${frame.left} card${frame.left > 1 ? "s" : ""} left`;
  // The height is that of the first sale, so that the dials keep their size.
  const most = isWide ? ROWS_BESIDE_DIALS : 2 * ROWS_BESIDE_DIALS;
  const half = isWide && rows.length > most ? Math.max(most, Math.ceil(rows.length / 2)) : rows.length;
  const tables = [table(rows.slice(0, half), title), half < rows.length ? table(rows.slice(half), "Next") : null];
  return html("div", { id: "ranking", style: `--rows: ${Math.min(rules.length, most)}` }, tables);
}
