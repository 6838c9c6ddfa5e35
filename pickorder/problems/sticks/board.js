// The table for both views, with y upward, stretched to fit. Stretching changes nobody's blockers.

const POINTER_REACH = 24; // pixels

const allSticks = rules.shared.sticks.map(([x1, y1, x2, y2, goesAt, freeFrom], index) => {
  const [left, right] = [Math.min(x1, x2), Math.max(x1, x2)];
  return { label: index + 1, x1, y1, x2, y2, left, right, goesAt, freeFrom };
});
const [xRange, yRange] = ["x", "y"].map((axis) => {
  const values = allSticks.flatMap((stick) => [stick[`${axis}1`], stick[`${axis}2`]]);
  const [low, high] = [Math.min, Math.max].map((end) => values.reduce((best, value) => end(best, value)));
  return low < high ? [low, high] : [low - 1, high + 1];
});

// Of two sticks that share an x, the one that the solver takes first is the blocker.
function blockersOf(upper, sticks) {
  return sticks.filter((s) => s.goesAt < upper.goesAt && s.left <= upper.right && upper.left <= s.right);
}

class Board {
  constructor(element) {
    const { width, height } = element.getBoundingClientRect();
    const rem = remSize();
    const [left, edge] = [textWidth(yRange[1], rem) + 0.3 * rem, height - 1.4 * rem];
    Object.assign(this, { element, width, rem, left, edge });
  }

  place(x, y) {
    const { width, rem, left, edge } = this;
    const along = (value, [low, high], from, to) => from + ((value - low) / (high - low)) * (to - from);
    return [along(x, xRange, left + 1.5 * rem, width - 1.5 * rem), along(y, yRange, edge - 1.5 * rem, rem)];
  }

  ends({ x1, y1, x2, y2 }) {
    return [this.place(x1, y1), this.place(x2, y2)];
  }

  axes() {
    const { width, rem, left, edge } = this;
    const upright = ticks(xRange, (width - left) / (textWidth(xRange[1], rem) + 2 * rem)).map((value) => {
      const [x] = this.place(value, 0);
      const fits = x + textWidth(value, rem) / 2 <= width;
      return [svg("path", { d: `M${x},0V${edge}` }), fits ? svg("text", { x, y: edge + 0.75 * rem }, value) : null];
    });
    const level = ticks(yRange, (edge - 2.5 * rem) / (1.7 * rem)).map((value) => {
      const [, y] = this.place(0, value);
      return [svg("path", { d: `M${left},${y}H${width}` }), svg("text", { x: left / 2, y }, value)];
    });
    return svg("g", { class: "axes" }, upright, level, svg("path", { class: "edge", d: `M${left},${edge}H${width}` }));
  }

  line(stick, kind) {
    const [a, b] = this.ends(stick);
    const dot = Math.hypot(a[0] - b[0], a[1] - b[1]) < 1 ? " dot" : "";
    return svg("path", { class: `stick ${kind}${dot}`, "data-item": stick.label, d: `M${a}L${b}` });
  }

  // What a stick slides through.
  path(stick, kind) {
    const [a, b] = this.ends(stick);
    return svg("path", { class: `path ${kind}`, d: `M${a}L${b}V${this.edge}H${a[0]}Z` });
  }

  // The stick or the label under the pointer.
  under(event, sticks) {
    const label = Number(event.target.closest(".tag")?.dataset.label);
    if (label) return allSticks[label - 1];
    const box = this.element.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    let [best, least] = [undefined, POINTER_REACH];
    for (const stick of sticks) {
      const [[x1, y1], [x2, y2]] = this.ends(stick);
      const [dx, dy] = [x2 - x1, y2 - y1];
      const share = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const distance = Math.hypot(x1 + share * dx - x, y1 + share * dy - y);
      if (distance < least) [best, least] = [stick, distance];
    }
    return best;
  }
}

// At most `most` round whole numbers.
function ticks([low, high], most) {
  let step = 1;
  for (let at = 0; (high - low) / step > Math.max(most, 1); at++) step *= [2, 2.5, 2][at % 3];
  const values = [];
  for (let value = Math.ceil(Math.max(low, 0) / step) * step; value <= high; value += step) values.push(value);
  return values;
}

function stickKey([kind, meaning]) {
  return [svg("path", { class: `stick ${kind}`, d: "M3,8H29" }), meaning];
}
