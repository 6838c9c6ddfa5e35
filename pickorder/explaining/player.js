// The one player. A problem's view.js supplies draw(stage, frame, shared, wrong), where `wrong`
// is the item that someone picked instead, or null. Text only ever enters the page as text nodes.

const MILLISECONDS_PER_STEP = 2200;
const byId = (id) => document.getElementById(id);
const { noun, frames, shared, against } = JSON.parse(byId("data").textContent);
const faultAt = against?.step ? frames.findLastIndex((frame) => frame.step <= against.step) : -1;
let current = 0;
let timer = null;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child !== null) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

function sentence(text) {
  return capitalised(text) + ".";
}

function showAgainst() {
  const parts = [];
  if (faultAt < 0) {
    parts.push(`✓ Every pick in ${against.name} is right.`);
  } else if (current !== faultAt) {
    parts.push(html("button", {}, "Show"), `the first wrong pick in ${against.name}`);
    parts[0].onclick = () => jump(faultAt);
  } else {
    if (against.item !== null) {
      parts.push(html("strong", { class: "is-wrong" }, `✗ Picked: ${noun} ${against.item}`));
      parts.push(html("strong", { class: "is-pick" }, `★ Right: ${noun} ${frames[current].pick}`));
    }
    parts.push(`In ${against.name}, ${against.reason}.`);
  }
  byId("against").replaceChildren(...parts);
  byId("against").classList.toggle("here", current === faultAt);
  byId("against").hidden = false;
}

function show(index) {
  current = Math.max(0, Math.min(index, frames.length - 1));
  const frame = frames[current];
  byId("place").textContent = capitalised(frame.place) + ":";
  byId("reason").textContent = sentence(frame.reason);
  byId("details").textContent = frame.details.map(sentence).join(" ");
  byId("counter").textContent = `${current + 1} / ${frames.length}`;
  byId("slider").value = current;
  byId("slider").setAttribute("aria-valuetext", frame.place);
  // Not `disabled`, which would drop the keyboard's focus.
  byId("back").setAttribute("aria-disabled", current === 0);
  byId("forward").setAttribute("aria-disabled", current === frames.length - 1);
  if (against) showAgainst();
  draw(byId("stage"), frame, shared, current === faultAt ? against.item : null);
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  show(current === frames.length - 1 ? 0 : current);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    show(current + 1);
    if (current === frames.length - 1) pause();
  }, MILLISECONDS_PER_STEP);
}

function jump(index) {
  pause();
  show(index);
}

byId("slider").max = frames.length - 1;
byId("slider").oninput = (event) => jump(Number(event.target.value));
byId("back").onclick = () => jump(current - 1);
byId("forward").onclick = () => jump(current + 1);
byId("play").onclick = playOrPause;
// A clicked button would keep the focus, and with it the space bar.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
addEventListener("resize", () => show(current));
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A presenter's remote sends Page Up and Page Down.
  const move = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1, Home: -Infinity, End: Infinity };
  if (event.key in move) jump(current + move[event.key]);
  else if (event.key === " " && event.target.tagName !== "BUTTON") playOrPause();
  else return;
  event.preventDefault();
});
show(faultAt);
