// Runs of a list's entries or a table's rows, folded into a button so that the others stay in view.

const unfolded = new Set(); // It holds the keys of the entries that the reader has opened in this step.

// A list that can hold an item twice gives its entries keys of their own.
const keyOf = ({ dataset }) => dataset.key ?? dataset.item;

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
  const content = run[0].matches("tr") ? html("td", { colspan: run[0].cells.length }, button) : button;
  const holder = html(run[0].localName, { class: `fold ${kind}` }, content);
  button.onclick = () => {
    for (const entry of run) unfolded.add(keyOf(entry));
    unfold(holder);
    byId("stage").focus({ preventScroll: true });
  };
  run[0].before(holder);
  for (const entry of run) entry.hidden = true;
}

function foldedIn(holder) {
  const run = [];
  for (let entry = holder.nextElementSibling; entry?.hidden; entry = entry.nextElementSibling) run.push(entry);
  return run;
}

function unfold(holder) {
  const pane = holder.closest(".pane");
  for (const entry of foldedIn(holder)) entry.hidden = false;
  holder.remove();
  if (pane) showScrolling(pane);
  showPageScrolling();
}

// A choice draws the step anew. What the reader has opened stays open, and as far as it was scrolled.
function keepingFoldsOpen(stage, drawAgain) {
  const scrolled = stage.querySelector(".pane")?.scrollTop;
  const drawn = drawAgain();
  for (const holder of stage.querySelectorAll(".fold")) {
    if (foldedIn(holder).some((entry) => unfolded.has(keyOf(entry)))) unfold(holder);
  }
  if (unfolded.size && scrolled) scrollPane(stage.querySelector(".pane"), scrolled);
  return drawn;
}

// A heap is read from its front, so its pane does not scroll to the entries that are `kept` in
// view. The others ahead of them are folded instead, until the last that is kept is in sight.
function foldToFit(pane, entries, kept) {
  const last = entries.findLast((entry) => kept.includes(entry));
  const runs = runsOf(entries.slice(0, entries.indexOf(last)), (entry) => !kept.includes(entry));
  // The front matters most, so it is folded last. So is a lone entry, whose fold saves little.
  runs.reverse().sort((a, b) => (a.length === 1) - (b.length === 1));
  showScrolling(pane); // Its buttons take room.
  const bottom = bottomInSight(pane, entries[0]);
  const isInSight = (entry) => !entry.hidden && boxOf(entry).bottom <= bottom + 1;
  for (const run of runs) {
    for (const tail of tailsOf(run, isInSight)) if (!isInSight(last)) fold(tail, `+${tail.length}`);
  }
  showScrolling(pane);
}

// What may be folded of a run, the shortest first. A fold that began out of sight would not help.
function tailsOf(run, isInSight) {
  const starts = run.filter((entry, at) => at === 0 || (isInSight(entry) && entry !== run.at(-1)));
  return starts.map((start) => run.slice(run.indexOf(start))).reverse();
}

function isSpokenOf(entry, { named, chosen }) {
  return [...named, chosen].includes(Number(entry.dataset.item));
}
