// One prize: the score table, with a word for every row that matters to it.

function draw(stage, frame, { subjects, students }, wrong) {
  const turn = frame.step - 1;
  const column = (index) => ({ class: index === turn ? "current" : "" });
  const rows = students.map(({ number, scores, won }) => {
    let [kind, mark, status] = ["", "", ""];
    if (number === frame.pick) [kind, mark, status] = ["pick", "★ ", "wins"];
    else if (won !== null && won < turn) [kind, status] = ["earlier", `won ${subjects[won]}`];
    else if (scores[turn] === frame.score) [kind, mark, status] = ["tied", "= ", "tied"];
    if (number === wrong) [kind, mark, status] = [`${kind} wrong`, "✗ ", status ? `${status}, wrong` : "wrong"];
    const cells = scores.map((score, index) => {
      const prefix = index === turn ? mark : index === won && won < turn ? "★ " : "";
      return html("td", column(index), `${prefix}${score}`);
    });
    const name = html("th", { scope: "row" }, number);
    return html("tr", { class: kind, "data-item": number }, name, cells, html("td", { class: "status" }, status));
  });
  const titles = subjects.map((subject, index) => html("th", column(index), index === turn ? `▾ ${subject}` : subject));
  const head = html("thead", {}, html("tr", {}, html("th", {}, "Student"), titles, html("td")));
  const size = rows.length > 12 ? "long" : rows.length > 8 ? "" : "short";
  stage.replaceChildren(html("table", { class: size }, head, html("tbody", {}, rows)));
  stage.querySelector(".pick").scrollIntoView({ block: "nearest" });
}
