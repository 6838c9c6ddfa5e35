// One sale: three dials, and the cards by uniqueness.

const HINT = "";
const { colours } = rules.shared;
const ROWS_BESIDE_DIALS = 5; // a longer ranking goes in two halves, if there is room
const HALVES_FROM = 53; // rem

function draw(stage, frame, marks) {
  const picture = svg("svg", { id: "dials" });
  const ranked = withChosen(frame, marks.chosen);
  const unranked = wholeDeck?.filter(({ id }) => isUnsold(id, frame.turn) && !ranked.some((card) => card.id === id));
  const cards = [...ranked, ...(unranked ?? [])];
  const names = namesOnDials(frame, marks.chosen);
  const pointers = [["pick", `${MARKS.pick} sold now`], ...(wrongPick === null ? [] : [["wrong", `${MARKS.wrong} wrong pick`]])];
  const table = ranking(ranked, frame.left, names, marks, stage.clientWidth >= HALVES_FROM * remSize());
  stage.replaceChildren(dialLegend(pointers), picture, table);
  const isNarrow = getComputedStyle(stage).getPropertyValue("--is-narrow") !== "";
  if (marks.wrong !== null && isNarrow) putFirst(table, marks);
  const pick = cards.find((card) => card.id === frame.pick);
  drawDials(picture, frame.turn, cards, names, colours.map((_, colour) => readingOf(pick, "pick", frame.left, colour)), marks);
  return frame.ranking.map((card) => card.id);
}

// Under the dials, a narrow screen would not show the rows that tell why a pick is wrong.
function putFirst(table, marks) {
  table.classList.add("first");
  table.parentElement.prepend(table);
  const rows = [...table.querySelectorAll("tbody tr")];
  for (const run of runsOf(rows, (row) => row.matches("[data-item]") && !isSpokenOf(row, marks))) {
    if (run.length > 1) fold(run, `+${counted(run.length, "card")}`);
  }
}

function describe(id, track, { turn }) {
  if (rules.stepOf(id) === undefined) return null;
  const angles = anglesOf(id).map((angle, colour) => `${colours[colour]} ${angle}°`);
  const hasUniqueness = isUnsold(id, turn) && turn < rules.length - 1;
  // The method's lists leave no room for both, and the dials have the angles of a card that is unsold.
  const where = track === method && hasUniqueness ? "" : ` (${angles.join(", ")})`;
  let text = `Card ${id}${where} goes in sale ${rules.stepOf(id)}.`;
  if (hasUniqueness) {
    const { values, uniqueness } = cardAt(id, turn);
    text += ` Its uniqueness now is ${values.join(" + ")} = ${uniqueness}.`;
  }
  return { text, step: track.stepOf(id) };
}

// A sale of the opening run. The solver has found its uniqueness to be 0; the dials say why.
function frameInRun(step) {
  const [turn, id] = [step - 1, rules.run[step - 1]];
  const card = cardAt(id, turn);
  const causes = card.angles.map((angle, at) => {
    const isShared = crowd(at, angle, turn) > 1;
    return `${colours[at]} ${angle}° ${rules.shared.whyNothing[Number(isShared)]}`;
  });
  return {
    step,
    turn,
    pick: id,
    place: `sale ${step}`,
    reason: `card ${id} has the largest ID of those with uniqueness 0`,
    details: [causes.join("; ")],
    left: rules.length - turn,
    ranking: [card],
  };
}

function ranking(cards, left, names, marks, isWide) {
  const rows = cards.flatMap((card) => {
    const { kind, symbols } = marked(card.id, marks);
    const cells = [...card.values, card.uniqueness].map((value) => html("td", {}, left > 1 ? value : "–"));
    const row = html("tr", { class: kind, "data-item": card.id }, html("th", { scope: "row" }, symbols, wholeId(card, names)), cells);
    if (card !== cards.find(({ isBeyond }) => isBeyond)) return [row];
    return [html("tr", {}, html("td", { colspan: 5, class: "gap" }, "and further down")), row];
  });
  const table = (some, title) => {
    const titles = colours.map((colour) => html("th", { class: colour }, capitalised(colour)));
    const head = html("thead", {}, html("tr", {}, html("th", {}, title), titles, html("th", {}, "Sum")));
    return html("table", { "aria-label": "The cards by uniqueness" }, head, html("tbody", {}, some));
  };
  const title = `${left} card${left > 1 ? "s" : ""} left`;
  // The height is that of the first sale, so that the dials keep their size.
  const most = isWide ? ROWS_BESIDE_DIALS : 2 * ROWS_BESIDE_DIALS;
  const half = isWide && rows.length > most ? Math.max(most, Math.ceil(rows.length / 2)) : rows.length;
  const tables = [table(rows.slice(0, half), title), half < rows.length ? table(rows.slice(half), "Next") : null];
  return html("div", { id: "ranking", style: `--rows: ${Math.min(rules.length, most)}` }, tables);
}
