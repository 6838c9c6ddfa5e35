// The method's arrows, from a blocker to a stick that it blocks: on the table, and beside a list.

const LANES = [0, 0.6, 0.3, 0.9, 0.15, 0.75, 0.4, 0.5, 0.07, 0.83, 0.22, 0.68]; // shares of the way along two sticks

// Each has a `kind`. One that is "needless" is not the solver's: a chain stands for it.
function arrowsAt(frame, sticks) {
  const { example = [], chains = [] } = frame;
  if (example.length) return [{ lower: example[0], upper: example[1], kind: "new" }];
  const earlier = method.frames.get(frame.step - 1)?.arrows ?? 0;
  const arrows = method.shared.arrows.slice(0, frame.arrows ?? 0).map(([lower, upper], at) => {
    const isInChain = chains.some((chain) => chain.includes(lower) && chain[chain.indexOf(lower) + 1] === upper);
    return { lower, upper, isInChain, kind: lower === frame.taken ? "gone" : at >= earlier ? "new" : "old" };
  });
  for (const chain of chains.filter(({ length }) => length > 2)) {
    arrows.push({ lower: chain[0], upper: chain.at(-1), kind: "needless", x: method.shared.stops[frame.stops - 1].x });
  }
  return arrows.filter(({ lower }) => sticks.includes(allSticks[lower - 1]));
}

// Where a stick crosses x. `end` says which end of a vertical one.
function heightAt({ x1, y1, x2, y2 }, x, end) {
  return x1 === x2 ? end(y1, y2) : y1 + ((y2 - y1) * (x - x1)) / (x2 - x1);
}

// An arrow is true at any x that both sticks reach, so a crowd that was noted at one x moves apart.
function placeOf({ lower, upper }) {
  const shared = (a, b) => [Math.max(allSticks[a - 1].left, allSticks[b - 1].left), Math.min(allSticks[a - 1].right, allSticks[b - 1].right)];
  const [from, to] = shared(lower, upper);
  const isNear = ([a, b]) => Math.abs(shared(a, b)[0] - from) < (xRange[1] - xRange[0]) / 50;
  const crowd = method.shared.arrows.filter(isNear);
  const lane = crowd.length > 2 ? crowd.findIndex(([a, b]) => a === lower && b === upper) : 0;
  return from + (to - from) * LANES[lane % LANES.length];
}

function arrowsOnBoard(board, arrows) {
  return arrows.map((one) => {
    const x = one.x ?? placeOf(one);
    const [px, from] = board.place(x, heightAt(allSticks[one.lower - 1], x, Math.max));
    const [, to] = board.place(x, heightAt(allSticks[one.upper - 1], x, Math.min));
    return arrow(one, px, from, to, Math.min(0.2 * (from - to), (one.kind === "needless" ? 4 : 1.3) * board.rem));
  });
}

// Upward at one x. It bows to the left, or to the right if it is needless.
function arrow({ lower, upper, kind, isInChain }, x, from, to, bow) {
  const [bowX, bowY] = [kind === "needless" ? x + bow : x - bow, (from + to) / 2];
  const heading = (Math.atan2(to - bowY, x - bowX) * 180) / Math.PI;
  const size = (kind === "new" ? 0.7 : 0.55) * remSize();
  const d = `M${x},${from}Q${bowX},${bowY} ${x},${to}`;
  const shape = svg(
    "g",
    { class: `arrow ${kind}`, "data-from": lower, "data-to": upper },
    isInChain ? svg("path", { class: "chain", d }) : null,
    svg("path", { d }),
    svg("polygon", { points: `0,0 ${-size},${size / 2.5} ${-size},${-size / 2.5}`, transform: `translate(${x},${to}) rotate(${heading})` }),
  );
  return { shape, head: { x, y: to + size / 2, w: 1.5 * size, h: size } };
}

function arrowKey(kind, meaning) {
  return [svg("g", { class: `arrow ${kind}` }, svg("path", { d: "M1,8H22" }), svg("polygon", { points: "32,8 21,3 21,13" })), meaning];
}
