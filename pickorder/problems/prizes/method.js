// The solver's seats, a column for each number, and how far down its search has come.

function drawMethod(stage, frame, marks) {
  const { numbers, top, struck } = method.shared;
  const seat = (student, at) => {
    const { kind, symbols } = marked(student, { ...marks, pick: frame.winner });
    const cells = subjects.map((_, subject) => {
      const score = frame.seats[4 * (at + 1) + subject];
      const kinds = [subject === frame.subject && "searched", score === struck && "struck"];
      if (subject === frame.subject && score === frame.score && frame.pick !== null) kinds.push("hit");
      return html("span", { class: kinds.filter(Boolean).join(" "), role: "img", "aria-label": `${subjects[subject]} ${score}` }, score);
    });
    return html("li", { class: kind, "data-item": student }, html("b", { role: "img", "aria-label": `Student ${student}` }, symbols, student), cells);
  };
  const names = () => subjects.map((name, subject) => html("span", { class: subject === frame.subject ? "searched" : "" }, name));
  const size = numbers.length <= 10 ? "few" : "";
  const shelf = (seats) => html("ol", { class: `seats ${size}` }, html("li", { class: "names", "aria-hidden": true }, html("b", {}, "Seat"), names()), seats);

  // Each shelf repeats the subjects' names, so first see how many seats fit beside them.
  const seats = numbers.map(seat);
  const shelves = html("div", { id: "shelves" }, shelf(seats));
  stage.replaceChildren(countdown(frame, top), shelves);
  const widest = Math.max(...seats.map((seat) => seat.offsetWidth));
  const room = shelves.clientWidth - shelves.querySelector(".names").offsetWidth;
  const count = Math.ceil(seats.length / Math.max(1, Math.floor(room / (widest + 1))));
  const each = Math.ceil(seats.length / count);
  shelves.replaceChildren(...Array.from({ length: count }, (_, at) => shelf(seats.slice(at * each, (at + 1) * each))));
  reveal(stage, marks);
  return numbers;
}

function countdown({ score, subject, winner }, top) {
  let words = `Each search starts at ${top}`;
  if (score !== undefined) words = `${subjects[subject]}: ${winner === undefined ? "nobody down to" : "found"} ${score}`;
  const tried = html("div", { style: `width: ${(100 * (top + 1 - (score ?? top + 1))) / (top + 1)}%` });
  return html("div", { id: "countdown" }, html("h2", {}, words), html("span", {}, top), html("div", { class: "bar" }, tried), html("span", {}, 0));
}
