// A method's last step: its work beside that of the plain way.

function drawWork(stage, { work }) {
  const comparison = (title, { plain, fast }, bound) => {
    const way = (name, count, words) => [html("p", {}, name, html("b", {}, words)), bar(count, Math.max(plain, fast, 1))];
    const [plainUnit, fastUnit] = work.units;
    return [html("h2", {}, title), ...way("The plain way", plain, counted(plain, plainUnit)), ...way("This method", fast, bound + counted(fast, fastUnit))];
  };
  const here = comparison(`This input: ${counted(work.here.rows, data.noun)}`, work.here, "");
  const largest = comparison(`The largest: ${counted(work.largest.rows, data.noun)}`, work.largest, "at most ");
  stage.replaceChildren(html("div", { id: "work" }, here, largest));
  return [];
}
