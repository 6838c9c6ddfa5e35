// Goes through every step of the view that is open, and returns its words and the labels in sight.
() => {
  function isInSight(element) {
    const { top, bottom } = element.getBoundingClientRect();
    const pane = element.closest(".pane, #stage").getBoundingClientRect();
    const footer = document.querySelector("footer").getBoundingClientRect();
    return element.checkVisibility() && top >= Math.max(0, pane.top) - 3 && bottom <= Math.min(pane.bottom, footer.top) + 3;
  }
  const seen = (selector, within = document) => [...within.querySelectorAll(selector)].filter(isInSight);
  const texts = (selector, within) => seen(selector, within).map((element) => element.textContent);
  const labelsOf = (dial) => seen(".label", dial).map((label) => [texts(".angle", label)[0], texts("[data-label]", label)]);
  const endsOfArcs = (dial) =>
    [...dial.querySelectorAll(".arc")].flatMap(({ dataset }) => [`${dataset.from}°`, `${dataset.to}°`]);

  const steps = [];
  for (let more = true; more; dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }))) {
    more = document.getElementById("forward").getAttribute("aria-disabled") === "false";
    steps.push({
      words: document.getElementById("words").textContent,
      tags: texts(".tag, .seats [data-item] b, #stage tbody th, #heap > :not(.gone) [data-label]"),
      dials: [...document.querySelectorAll(".dial")].map((dial) => Object.fromEntries(labelsOf(dial))),
      needed: [...document.querySelectorAll(".dial")].map((dial) => [...texts(".angle.next", dial), ...endsOfArcs(dial)]),
      captions: texts(".dial .title"),
    });
  }
  return steps;
}
