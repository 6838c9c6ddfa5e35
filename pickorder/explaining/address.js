// The view, its step, the chosen item and the other view's step, kept in the page's address.

// Browsers refuse a page that changes its address over 100 times in 30 seconds, as a held key would.
const WRITES_AT_ONCE = 20;
const MILLISECONDS_PER_WRITE = 400;
let nextWrite = -Infinity;
let laterWrite;

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const number = (name) => (/^\d+$/.test(fields.get(name)) ? Number(fields.get(name)) : null);
  return { isMethod: fields.get("view") === "method", step: number("step"), item: number("item"), other: number("other") };
}

function addressOf({ isMethod, step, item, other }) {
  const fields = Object.entries({ view: isMethod ? "method" : null, step, item, other });
  return `#${new URLSearchParams(fields.filter(([, value]) => value !== null))}`;
}

// So that the browser's Back leads from one place to the other.
function addToHistory(from, to) {
  clearTimeout(laterWrite);
  history.replaceState(null, "", addressOf(from));
  history.pushState(null, "", addressOf(to));
}

function writeAddress(place) {
  const now = performance.now();
  clearTimeout(laterWrite);
  nextWrite = Math.max(nextWrite, now - WRITES_AT_ONCE * MILLISECONDS_PER_WRITE);
  if (nextWrite > now) {
    laterWrite = setTimeout(writeAddress, nextWrite - now, place);
    return;
  }
  nextWrite += MILLISECONDS_PER_WRITE;
  history.replaceState(null, "", addressOf(place));
}
