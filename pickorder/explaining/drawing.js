// What every view draws with. Text only ever enters the page as text nodes.

const MARKS = { pick: "★", wrong: "✗", chosen: "◆" };
const FIGURE = 1.15; // rem, as --figure in player.css
const LINE = 1.25; // of a label, in font sizes

const byId = (id) => document.getElementById(id);
const remSize = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const sentence = (text) => capitalised(text) + ".";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value !== null) element.setAttribute(name, value);
  for (const child of children.flat(2)) if (child !== null) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// The classes that an item has among `marks`, and their symbols to put before it.
function marked(item, marks) {
  const kinds = Object.keys(MARKS).filter((kind) => marks[kind] === item);
  return { kind: kinds.join(" "), symbols: kinds.map((kind) => `${MARKS[kind]} `).join("") };
}

function listed(items, most) {
  const words = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : `${words[0]}`;
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "700 100px system-ui, sans-serif"; // bold, which is the wider

function textWidth(text, size) {
  return (ruler.measureText(text).width * size) / 100;
}

// A box is its centre and its size: { x, y, w, h }.
function overlap(a, b) {
  return Math.abs(a.x - b.x) < (a.w + b.w) / 2 && Math.abs(a.y - b.y) < (a.h + b.h) / 2;
}

// A picture's room for labels: none covers another, or leaves the picture.
class Room {
  constructor(width, height) {
    Object.assign(this, { width, height, taken: [] });
  }

  has(box) {
    const { x, y, w, h } = box;
    const isInside = x >= w / 2 && x + w / 2 <= this.width && y >= h / 2 && y + h / 2 <= this.height;
    return isInside && !this.taken.some((other) => overlap(box, other));
  }
}

// Each key is a small picture of something that the step draws, and what it means.
function legend(keys) {
  const key = ([shapes, meaning]) => html("span", {}, svg("svg", { viewBox: "0 0 32 16", "aria-hidden": true }, shapes), meaning);
  return html("p", { id: "legend" }, keys.map(key));
}

// A legend's picture of a chip or a cell.
function swatch(kind) {
  return svg("rect", { class: `swatch ${kind}`, x: 4, y: 1, width: 24, height: 14, rx: 3 });
}

function bar(part, whole) {
  return html("div", { class: "bar" }, html("div", { style: `width: ${(100 * part) / whole}%` }));
}
