// What stands around the picture: the judge's report, the output, the order so far, and the words.

const MOST_LISTED = 200; // of the order so far
const theirs = data.against?.words ? data.against.words.split(" ") : [];

function setUpReport({ verdict, lines }) {
  const panel = byId("report");
  if (!lines.length) return panel.replaceWith(html("p", { id: "report", class: "verdict" }, verdict));
  panel.querySelector("summary").textContent = verdict;
  panel.querySelector("div").textContent = lines.join("\n");
  panel.hidden = false;
}

function setUpAgainst({ name, step, reason, item }, showFault) {
  const panel = byId("against");
  panel.hidden = false;
  if (step === null) return panel.append(`✓ Every pick in ${name} is right.`);
  const picks = [
    html("strong", { class: "is-wrong" }, `${MARKS.wrong} Picked: ${data.noun} ${item}`),
    html("strong", { class: "is-pick" }, `${MARKS.pick} Right: ${data.noun} ${rules.frame(step).pick}`),
  ];
  const button = html("button", { "aria-label": "Show the first wrong pick" }, "Show");
  button.onclick = showFault;
  panel.append(html("div", {}, item === null ? null : html("p", {}, picks), html("p", {}, `In ${name}, ${reason}.`)), button);
}

// Only the latest entry is a tab stop. The arrow keys lead to the others, as they move the step.
function showOrder(track, frame) {
  const list = byId("order").querySelector("ol");
  const hadFocus = list.contains(document.activeElement);
  const isAgainst = Boolean(data.against) && track === rules;
  const end = track.steps.findLastIndex((step) => step <= (frame.through ?? frame.step)) + 1;
  const start = Math.max(0, end - MOST_LISTED);
  const entry = (at, text, label, ...beside) => {
    const [step, tabindex] = [track.steps[at], at === end - 1 ? 0 : -1];
    const attributes = { "data-step": step, "aria-label": label, "aria-current": step === frame.step ? "step" : null, tabindex };
    return html("li", {}, html("button", attributes, text), beside);
  };
  const entries = start ? [entry(start - 1, "…", "Earlier picks")] : [];
  for (let at = start; at < end; at++) {
    const [pick, word] = [track.picks[at], theirs[at]];
    const label = `${data.stepWord} ${track === rules ? track.steps[at] : at + 1}: ${data.noun} ${pick}`;
    if (isAgainst) entries.push(entry(at, pick, `${label}; the output has ${word ?? "nothing"}`, theirWord(word, pick)));
    else entries.push(entry(at, pick, label));
  }
  const hasExtraWord = isAgainst && end === track.picks.length && theirs[end];
  if (hasExtraWord) entries.push(html("li", {}, html("span", {}, "–"), theirWord(theirs[end])));
  list.replaceChildren(...entries);
  byId("theirs-title").hidden = !isAgainst;
  scrollToLatest(list);
  if (hadFocus) (list.querySelector("[tabindex='0']") ?? byId("forward")).focus({ preventScroll: true });
}

// By whole entries: the tail of a number would read as another number.
function scrollToLatest(list) {
  list.style.setProperty("--slack", "0px");
  const hidden = list.scrollWidth - list.clientWidth;
  const start = [...list.children].find((entry) => entry.offsetLeft >= hidden)?.offsetLeft ?? hidden;
  list.style.setProperty("--slack", `${start - hidden}px`);
  list.scrollLeft = start;
  byId("order").classList.toggle("scrolled", start > 0);
}

function theirWord(word, pick) {
  const isSame = word === `${pick}`;
  return html("span", { class: isSame ? "theirs" : "theirs is-wrong" }, isSame ? word : `${MARKS.wrong} ${word ?? "none"}`);
}

// A line would break inside a short name such as …191, and should not inside a sum.
function unbroken(text) {
  return text.split(/(\d*…\d+|\d+(?: [+=] \d+)+)/).map((part, at) => (at % 2 ? html("span", { class: "unbroken" }, part) : part));
}

function showWords(track, frame) {
  wordsOf(track, frame).forEach((text, at) => byId(["place", "reason", "details"][at]).replaceChildren(...unbroken(text)));
}

function dockFooter() {
  const footer = document.querySelector("footer");
  byId("more").hidden = true; // or it would take room from a picture that fits
  const whole = [...footer.children].reduce((total, part) => total + part.offsetHeight, 0);
  footer.classList.toggle("tall", whole > innerHeight / 2);
}

// Hidden copies of the longest words hold their room, so that the picture keeps still.
function makeRoomForWords(track) {
  const words = [...track.frames.values()].map((frame) => wordsOf(track, frame));
  const inReason = ([place, reason]) => place.length + reason.length;
  const inDetails = ([, , details]) => details.length;
  const longest = [inReason, inDetails, (w) => inReason(w) + inDetails(w)].flatMap((length) =>
    words.sort((a, b) => length(b) - length(a)).slice(0, 5), // the longest may not wrap most
  );
  const copies = [...new Set(longest)].map(([place, reason, details]) => {
    const first = html("p", {}, html("strong", {}, place), " ", unbroken(reason));
    return html("div", { class: "spacer" }, first, html("p", {}, unbroken(details)));
  });
  document.querySelectorAll(".spacer").forEach((old) => old.remove());
  byId("words").after(...copies);
}
