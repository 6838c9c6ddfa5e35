// Goes through every step of the view that is open, and returns what its lists and arrows hold.
() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  const item = (e) => Number(e.dataset.item);
  const ends = (e) => [Number(e.dataset.from), Number(e.dataset.to)];
  const text = (e) => e.textContent;
  const steps = [];
  for (let more = true; more; dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }))) {
    more = document.getElementById("forward").getAttribute("aria-disabled") === "false";
    steps.push({
      place: document.getElementById("place").textContent,
      order: all("#order button", (e) => Number(e.textContent)),
      line: all("#line li:not(.gone)", item),
      stops: all("#stops li", (e) => e.textContent),
      heap: all("#heap [data-item]:not(.gone)", item),
      waiting: all("#waiting [data-item]", (e) => [item(e), e.querySelectorAll("span").length]),
      arrows: all("#board .arrow:is(.old, .new)", ends).sort(),
      beside: all("#crossed .arrow:is(.old, .new)", ends).sort(),
      chain: all("#board .chain", (e) => ends(e.parentElement)),
      needless: all("#board .needless", ends),
      counts: all(".counts p", (e) => parseInt(e.textContent.replace(",", ""))),
      passed: all(".chips .passed", item),
      dots: all(".dial", (e) => e.querySelectorAll(".card, .tick").length),
      again: all("#neighbours tbody tr", (row) => [item(row), ...[...row.cells].slice(1).map(text)]),
      entries: all("#heap [data-item]", (e) => [Number(text(e.querySelector("b"))), item(e), e.matches(".gone")]),
      scanned: all(".seats [data-item] .asked", (e) => Number(e.lastChild.textContent)),
      work: all("#work b", text),
      countdown: all("#countdown h2", (e) => e.textContent)[0],
    });
  }
  return steps;
}
