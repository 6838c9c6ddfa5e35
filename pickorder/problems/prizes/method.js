// The solver's seats, a column for each number, and how far down its scans have come.

const nameOf = String;

function drawMethod(stage, frame, marks) {
  const { numbers } = method.shared;
  const names = () => subjects.map((name, subject) => html("span", { class: subject === frame.subject ? "asked" : "" }, name));
  const title = () => html("li", { class: "names", "aria-hidden": true }, html("b", {}, "Student"), names());
  const shelf = (seats) => html("ol", { class: numbers.length <= 10 ? "seats few" : "seats" }, title(), seats);

  // Each shelf repeats the subjects' names, so first see how many seats fit beside them.
  const seats = (frame.order ?? numbers).map((student) => seat(frame, student, marks));
  const shelves = html("div", { id: "shelves", class: "pane" }, shelf(seats));
  const keys = [["scanned", "scanned"], ["pick", `${MARKS.pick} wins now`], ["now", "just changed"], ["gone", "has won"]];
  stage.replaceChildren(legend(keys.map(([kind, meaning]) => [swatch(kind), meaning])), frame.step > 1 ? countdown(frame) : "", shelves);
  const widest = Math.max(...seats.map((seat) => seat.offsetWidth));
  const room = shelves.clientWidth - shelves.querySelector(".names").offsetWidth;
  const count = Math.ceil(seats.length / Math.max(1, Math.floor(room / (widest + 1))));
  const each = Math.ceil(seats.length / count);
  shelves.replaceChildren(...Array.from({ length: count }, (_, at) => shelf(seats.slice(at * each, (at + 1) * each))));
  showScrolling(shelves);
  reveal(shelves, marks, selectorsOfNamed(marks));
  return numbers;
}

function seat(frame, student, marks) {
  const { numbers, first, struck } = method.shared;
  const start = subjects.length * (numbers.indexOf(student) + 1);
  const isJustStruck = student === frame.won;
  const winner = frame.pick ?? frame.won ?? Infinity; // the scan stops there
  const cells = subjects.map((name, subject) => {
    const score = frame.seats[start + subject];
    const kinds = subject !== frame.subject ? "" : student === winner ? "asked scanned hit" : student > winner ? "asked" : "asked scanned";
    const old = isJustStruck ? html("small", {}, `${first[start + subject]}→`) : null;
    return html("span", { class: kinds, role: "img", "aria-label": `${name} ${score}` }, old, score);
  });
  const { kind, symbols } = marked(student, marks);
  const state = isJustStruck ? "now" : frame.seats[start] === struck ? "gone" : "";
  return html("li", { class: `${state} ${kind}`, "data-item": student }, html("b", { role: "img", "aria-label": `Student ${student}` }, symbols, student), cells);
}

function countdown({ score, subject, pick, won }) {
  const { top } = method.shared;
  let words = "The scores to scan for";
  if (score !== undefined) words = `${subjects[subject]}: ${(pick ?? won) === undefined ? "no hit down to" : "a hit at"} ${score}`;
  const tried = score === undefined ? 0 : top + 1 - score;
  return html("div", { id: "countdown" }, html("h2", {}, words), html("span", {}, top), bar(tried, top + 1), html("span", {}, 0));
}
