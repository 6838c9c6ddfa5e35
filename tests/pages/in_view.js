// Goes through every step of the view that is open, and returns what is in view without scrolling.
() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const boxOf = (element) => element.getBoundingClientRect();
  const text = (id) => document.getElementById(id).textContent;

  function isInView(element) {
    const [{ top, bottom }, pane] = [boxOf(element), boxOf(element.closest(".pane"))];
    const end = Math.min(pane.bottom, boxOf(document.querySelector("footer")).top);
    return element.checkVisibility() && top >= pane.top - 2 && bottom <= end + 2;
  }

  function entry(chip) {
    return { item: Number(chip.dataset.item), isOld: chip.matches(".gone"), isFolded: chip.hidden, isInView: isInView(chip) };
  }

  // Angles with no name that stand less than half a line under a label with one.
  function strays(dial) {
    const [named, bare] = [".label:has(.id) .angle", ".label:not(:has(.id)) .angle"].map((selector) => all(selector, dial));
    const isUnder = (a, b) => a.left < b.right && b.left < a.right && a.top > b.top && a.top - b.bottom < a.height / 2;
    return bare.filter((angle) => named.some((other) => isUnder(boxOf(angle), boxOf(other)))).map((angle) => angle.textContent);
  }

  // Pairs of a stick and the label of another that a tap on its middle would hit.
  function covered() {
    return all("#board .stick[data-item]").flatMap((stick) => {
      const { x, y, width, height } = boxOf(stick);
      const label = document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".tag")?.dataset.label;
      return label && label !== stick.dataset.item ? [[stick.dataset.item, label]] : [];
    });
  }

  // How many degrees each label stands from its angle. A label's leader ends at it.
  function drifts(dial) {
    const [x, y] = ["cx", "cy"].map((name) => Number(dial.querySelector(".ring").getAttribute(name)));
    return all(".label", dial).map((label) => {
      const angle = parseInt(label.querySelector(".angle").textContent);
      const end = [...label.querySelector(".leader").points].at(-1);
      const turn = Math.atan2(end.x - x, y - end.y) - (angle * Math.PI) / 180;
      return Math.round((Math.acos(Math.cos(turn)) * 180) / Math.PI);
    });
  }

  function isOrderCutWithNoSign() {
    const dockTop = boxOf(document.querySelector("footer")).top;
    return all("#order li").some((entry) => boxOf(entry).bottom > dockTop + 4) && document.getElementById("more").hidden;
  }

  const steps = [];
  for (let more = true; more; dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }))) {
    more = document.getElementById("forward").getAttribute("aria-disabled") === "false";
    steps.push({
      step: steps.length + 1,
      place: text("place"),
      words: `${text("reason")} ${text("details")}`,
      picked: all("#order button").length,
      heap: all("#heap [data-item]").map(entry),
      waiting: all("#waiting [data-item]").map(entry),
      pass: all("#pass [data-item]").map(entry),
      line: all("#line [data-item]").map(entry),
      named: all(".dial").map((dial) => all("[data-label]", dial).map((name) => Number(name.dataset.label))),
      drifts: all(".dial").flatMap(drifts),
      isOrderCutWithNoSign: isOrderCutWithNoSign(),
      angles: all(".dial").map((dial) => all(".angle", dial).map((angle) => parseInt(angle.textContent))),
      strays: all(".dial").flatMap(strays),
      smallFolds: all(".fold button").filter((button) => boxOf(button).height < 24).map((button) => button.textContent),
      covered: covered(),
    });
  }
  return steps;
}
