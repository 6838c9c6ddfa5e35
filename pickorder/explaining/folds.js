// Runs of a list's entries or a table's rows, folded into a button so that the others stay in view.

// The longest runs of adjacent entries that pass the test.
function runsOf(entries, test) {
  const runs = [];
  entries.forEach((entry, at) => {
    if (!test(entry)) return;
    if (at && test(entries[at - 1]) && entries[at - 1].parentElement === entry.parentElement) runs.at(-1).push(entry);
    else runs.push([entry]);
  });
  return runs;
}

// A fold takes the place of any smaller ones inside its run.
function fold(run, text, kind = "") {
  for (const { previousElementSibling: before } of run) if (before?.matches(".fold")) before.remove();
  const button = html("button", { "aria-label": `${text}: unfold`, title: "Unfold" }, text);
  const isRow = run[0].matches("tr");
  const holder = html(run[0].localName, { class: `fold ${kind}` }, isRow ? html("td", { colspan: run[0].cells.length }, button) : button);
  const setHidden = (isHidden) => run.forEach((entry) => (entry.hidden = isHidden));
  button.onclick = () => {
    const pane = holder.closest(".pane");
    holder.remove();
    setHidden(false);
    if (pane) showScrolling(pane);
    showPageScrolling();
    byId("stage").focus({ preventScroll: true });
  };
  run[0].before(holder);
  setHidden(true);
}

// A heap is read from its front, so its pane does not scroll to the entries that are `kept` in
// view. Those between them are folded, the last first, and only for as long as that is needed.
function foldToFit(pane, entries, kept) {
  const ahead = entries.slice(0, entries.findLastIndex((entry) => kept.includes(entry)) + 1);
  const runs = runsOf(ahead, (entry) => !kept.includes(entry)).reverse();
  const fits = () => ahead.at(-1).getBoundingClientRect().bottom <= pane.getBoundingClientRect().bottom + 1;
  showScrolling(pane);
  for (const run of [...runs.filter(({ length }) => length > 1), ...runs.filter(({ length }) => length === 1)]) {
    if (fits()) break;
    fold(run, `+${run.length}`);
  }
  showScrolling(pane);
}

function isSpokenOf(entry, { named, chosen }) {
  return [...named, chosen].includes(Number(entry.dataset.item));
}
