// The one player. A problem's view.js and method.js supply:
//   draw(stage, frame, marks) and drawMethod(stage, frame, marks), which return the items that the
//     up and down arrows go through. `marks` has the pick, the wrong pick and the chosen item, or
//     null for each, and the items that the words have `named`, which get their labels first.
//     A picture that takes the pointer itself calls its choose(item) and point(text).
//   describe(item, track, frame), which returns { text, step }, or null if there is no such item.
//     If the text cuts a list short, `wholeText` has all of it.
//   itemsCalled(typed, frame, chosen), which returns the items that a short name could mean there.
//   nameOf(item), which is how the method's picture writes an item, and so its words do too.
//   HINT, which shows while no item is chosen.

const faultAt = data.against?.step ?? null;
const leftAt = new Map(); // each view's step, to come back to
let track = null;
let step = 0;
let chosen = null;
let notice = ""; // of a search that found nothing
let isListWhole = false; // in the words on the chosen item
let choosable = [];
let timer = null;

function show(isNewChoice = false) {
  const frame = track.frame(step);
  const isAtFault = track === rules && step === faultAt;
  byId("counter").textContent = `${frame.through ? `1–${frame.through}` : step} / ${track.length}`;
  byId("slider").value = track.stopAt(step);
  byId("slider").setAttribute("aria-valuetext", frame.place);
  // Not `disabled`, which would drop the keyboard's focus.
  byId("back").setAttribute("aria-disabled", track.beside(step, -1) === step);
  byId("forward").setAttribute("aria-disabled", track.beside(step, 1) === step);
  byId("against").classList.toggle("here", isAtFault);
  showWords(track, frame);
  showOrder(track, frame);
  showChoice();
  dockFooter();
  // The picture comes last, as it takes the room that the rest has left.
  const named = namedIn([isAtFault ? data.against.reason : "", frame.reason, ...frame.details]);
  const marks = { pick: frame.pick, wrong: isAtFault ? wrongPick : null, chosen, named, isNewChoice, choose, point };
  const stage = byId("stage");
  const hadFocus = stage.contains(document.activeElement); // a list that scrolls can have it
  const drawStep = track === rules ? draw : frame.work ? drawWork : drawMethod;
  choosable = keepingFoldsOpen(stage, () => drawStep(stage, frame, marks));
  showPageScrolling();
  if (hadFocus) stage.focus({ preventScroll: true });
}

function showWrongPick() {
  document.querySelector("tr.wrong, .tag.wrong")?.scrollIntoView({ block: "nearest" });
}

function showChoice() {
  const found = lookUp(chosen);
  const focused = document.activeElement;
  const hasFocus = byId("choice").contains(focused);
  const hint = track.frame(step).work ? "" : HINT;
  const isCut = found?.wholeText !== undefined;
  say(notice || (found ? `${MARKS.chosen} ${isCut && isListWhole ? found.wholeText : found.text}` : hint));
  byId("whole").hidden = !isCut;
  byId("whole").textContent = isListWhole ? "Show fewer" : "Show all";
  byId("found").classList.toggle("pane", isCut && isListWhole);
  showScrolling(byId("found"));
  byId("choice").classList.toggle("made", Boolean(found || notice));
  byId("go").hidden = found?.step === undefined;
  byId("go").setAttribute("aria-disabled", found?.step === step);
  byId("clear").hidden = !found;
  if (hasFocus && (!found || focused.hidden || !focused.isConnected)) byId("stage").focus({ preventScroll: true });
}

// A screen reader would repeat a text that is set again.
function say(text) {
  if (byId("found").textContent !== text) byId("found").replaceChildren(...unbroken(text));
}

function point(text) {
  if (text) say(text);
  else showChoice();
}

function useTrack(next) {
  if (next === track) return;
  if (track) leftAt.set(track, step);
  track = next;
  unfolded.clear();
  step = leftAt.get(track) ?? track.stops[0];
  byId("rules-view").setAttribute("aria-pressed", track === rules);
  byId("method-view").setAttribute("aria-pressed", track === method);
  byId("left-out").hidden = track === method;
  byId("slider").max = track.stops.length - 1;
  makeRoomForWords(track);
}

function goTo(next, isNewChoice, nextNotice = "") {
  const hasMoved = next !== step;
  [step, notice] = [next, nextNotice];
  if (hasMoved) unfolded.clear();
  show(isNewChoice);
  if (hasMoved) showWrongPick();
  writeAddress(here());
}

function here() {
  return { isMethod: track === method, step, item: chosen, other: leftAt.get(track === rules ? method : rules) ?? null };
}

function jump(next, isNewChoice, nextNotice) {
  pause();
  goTo(next, isNewChoice, nextNotice);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  goTo(step === track.stops.at(-1) ? track.stops[0] : step);
  byId("play").textContent = "Pause";
  playOn();
}

function playOn() {
  if (step === track.stops.at(-1)) return pause();
  timer = setTimeout(() => {
    goTo(track.beside(step, 1));
    playOn();
  }, millisecondsToRead(track, track.frame(step)));
}

function setChosen(item) {
  if (item !== chosen) isListWhole = false;
  chosen = item;
}

function choose(item) {
  setChosen(item);
  jump(step, true);
}

function chooseBeside(by) {
  const at = choosable.indexOf(chosen);
  if (choosable.length) choose(choosable.at(at < 0 ? Math.min(by, 0) : (at + by) % choosable.length));
}

function lookUp(item) {
  return item === null ? null : describe(item, track, track.frame(step));
}

function search(event) {
  event.preventDefault();
  const field = byId("search");
  const typed = itemTyped(field.value, track.frame(step), chosen);
  setChosen(typed.item);
  jump(lookUp(chosen)?.step ?? step, chosen !== null, typed.notice);
  if (chosen === null) field.select();
  else field.value = "";
  // On the button, Space would search again.
  if (document.activeElement !== field) (chosen === null ? field : byId("stage")).focus({ preventScroll: true });
  if (document.querySelector("footer.tall")) byId("choice").scrollIntoView({ block: "start" });
}

// The address wins over what the page was made to open at.
function arrive() {
  const place = readAddress();
  const [next, other] = place.isMethod && method ? [method, rules] : [rules, method];
  pause();
  if (other?.has(place.other)) leftAt.set(other, place.other);
  useTrack(next); // after Back, the view that was just left has a later step than the address knows
  step = track.stops[0];
  const item = place.item ?? (place.step === null ? data.item : null);
  const found = lookUp(item);
  setChosen(found ? item : null);
  step = track.has(place.step) ? place.step : (found?.step ?? (track === rules ? faultAt : null) ?? step);
  notice = "";
  unfolded.clear();
  show(found?.step === step);
  showWrongPick();
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const { key, target } = event;
  const isTyping = target === byId("search") && target.value !== ""; // A search that succeeds empties it.
  const isReading = target instanceof Node && (byId("report").contains(target) || target === byId("found"));
  // The up and down arrows are left to a page or a list that scrolls, and to the slider.
  const isAtRest = document.documentElement.scrollHeight <= innerHeight && target.matches?.("body, button");
  const isChoosing = isAtRest || target === byId("stage") || (target.form === byId("finder") && !isTyping);
  // A presenter's remote sends Page Up and Page Down.
  const by = { PageUp: -1, PageDown: 1, ...(isTyping ? {} : { ArrowLeft: -1, ArrowRight: 1 }) }[key];
  if (by) jump(track.beside(step, by));
  else if (key === "Escape") return choose(null);
  else if (isChoosing && (key === "ArrowUp" || key === "ArrowDown")) chooseBeside(key === "ArrowUp" ? -1 : 1);
  else if (isTyping || isReading) return;
  else if (key === "Home" || key === "End") jump(track.stops.at(key === "Home" ? 0 : -1));
  else if (key === " " && target.tagName !== "BUTTON") playOrPause();
  else return;
  event.preventDefault();
}

function switchTo(next, nextStep) {
  if (next !== track) {
    const from = here();
    useTrack(next);
    addToHistory(from, here());
  }
  jump(nextStep ?? step);
}

function showFault() {
  switchTo(rules, faultAt);
  showWrongPick(); // even if the player was there already
}

if (data.report) setUpReport(data.report);
if (data.against) setUpAgainst(data.against, showFault);
for (const id of ["rules-view", "method-view"]) byId(id).hidden = !method;
byId("no-method").hidden = Boolean(method);
byId("rules-view").onclick = () => switchTo(rules);
byId("method-view").onclick = () => switchTo(method);
byId("slider").oninput = (event) => jump(track.stops[event.target.value]);
byId("back").onclick = () => jump(track.beside(step, -1));
byId("forward").onclick = () => jump(track.beside(step, 1));
byId("more").onclick = showMoreOfPage;
byId("play").onclick = playOrPause;
byId("previous-item").onclick = () => chooseBeside(-1);
byId("next-item").onclick = () => chooseBeside(1);
byId("go").onclick = () => jump(lookUp(chosen).step);
byId("clear").onclick = () => choose(null);
byId("whole").onclick = () => {
  isListWhole = !isListWhole;
  jump(step);
};
byId("finder").onsubmit = search;
byId("order").onclick = ({ target }) => void (target.dataset.step && jump(Number(target.dataset.step)));
byId("stage").onclick = ({ target }) => {
  const row = target.closest(":is(tr, li)[data-item]");
  if (row) choose(Number(row.dataset.item));
};
byId("report").ontoggle = () => show();
addEventListener("resize", () => show());
addEventListener("hashchange", () => {
  arrive();
  writeAddress(here());
});
addEventListener("scroll", showPageScrolling);
addEventListener("keydown", onKey);
arrive();
