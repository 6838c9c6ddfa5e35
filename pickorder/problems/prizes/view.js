// One prize: the score table, with a word for every row that matters to it.

const HINT = "";
const itemsCalled = () => [];
const { subjects } = rules.shared;

function scoresOf(student) {
  const row = rules.shared.numbers.indexOf(student);
  return row < 0 ? null : rules.shared.scores.map((scores) => scores[row]);
}

function draw(stage, frame, marks) {
  const turn = frame.step - 1;
  const shown = new Set([...rules.shared.shown, marks.wrong, marks.chosen]);
  const students = [...shown].filter((student) => student !== null).sort((a, b) => a - b);
  const column = (index) => ({ class: index === turn ? "current" : "" });
  const rows = students.map((student) => {
    const [scores, won] = [scoresOf(student), rules.picks.indexOf(student)];
    const { kind, symbols } = marked(student, marks);
    let [state, status] = ["", ""];
    if (won === turn) status = "wins";
    else if (won >= 0 && won < turn) [state, status] = ["earlier", `won ${subjects[won]}`];
    else if (scores[turn] === frame.score) [state, status] = ["tied", "tied"];
    if (student === marks.wrong) status = status ? `${status}, wrong` : "wrong";
    const cells = scores.map((score, index) => html("td", column(index), score));
    const name = html("th", { scope: "row" }, `${symbols}${student}`);
    return html("tr", { class: `${kind} ${state}`, "data-item": student }, name, cells, html("td", { class: "status" }, status));
  });
  const titles = subjects.map((subject, index) => html("th", column(index), subject));
  const head = html("thead", {}, html("tr", {}, html("th", {}, "Student"), titles, html("td")));
  const table = html("table", { style: `--room: ${stage.clientHeight / (rows.length + 1)}px` }, head, html("tbody", {}, rows));
  stage.replaceChildren(table);
  reveal(stage, marks, [".pick"]);
  pin(table);
  return students;
}

// A student without a prize leads to the one that they came closest to.
function describe(student, track) {
  const scores = scoresOf(student);
  if (!scores) return null;
  const won = rules.picks.indexOf(student);
  const gaps = scores.map((score, turn) => rules.frame(turn + 1).score - score);
  const losses = subjects.slice(0, won < 0 ? undefined : won).map((subject, turn) => {
    const cause = gaps[turn] ? `below ${scores[turn] + gaps[turn]}` : `tied, but ${rules.picks[turn]} is the smaller number`;
    return ` ${subject}: ${scores[turn]}, ${cause}.`;
  });
  const result = won < 0 ? "wins no prize" : `wins ${subjects[won]} with ${scores[won]}`;
  const turn = won < 0 ? gaps.indexOf(Math.min(...gaps)) : won;
  return { text: `Student ${student} ${result}.${losses.join("")}`, step: track.stepOf(rules.picks[turn]) };
}

// The marked rows of a table stay in sight, one below the other, however far it is scrolled.
function pin(table) {
  const rows = [...table.querySelectorAll("thead tr, tr:is(.pick, .wrong, .chosen)")];
  const heights = rows.map((row) => row.getBoundingClientRect().height);
  const sum = (some) => some.reduce((total, height) => total + height, 0);
  rows.forEach((row, at) => {
    const [top, bottom] = [sum(heights.slice(0, at)), sum(heights.slice(at + 1))];
    Object.assign(row.style, { position: "sticky", top: `${top}px`, bottom: `${bottom}px` });
  });
}
