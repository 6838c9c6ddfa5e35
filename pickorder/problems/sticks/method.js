// The solver's sweep line and arrows on the table, and then its heap.

const IN_PART_ONE = [["now", "enters or leaves"], ["crossed", "in the list"]];
const IN_PART_TWO = [["pick", `${MARKS.pick} slides down now`], ["free", "free"], ["blocked", "blocked"]];
const BY_IMPORTANCE = ["pick", "now", "gone", "chosen", "free", "crossed", "blocked", "idle"];

function drawMethod(stage, frame, marks) {
  const remaining = onTable(method, frame);
  const sticks = frame.taken ? [...remaining, allSticks[frame.taken - 1]] : remaining;
  const arrows = arrowsAt(frame, sticks);
  const element = svg("svg", { id: "board", role: "img", "aria-label": "The sticks on the table, and the arrows between them" });
  const lists = frame.heap ? heapLists(frame, arrows, marks) : frame.line ? sweepLists(frame, arrows, marks) : [];
  stage.replaceChildren(methodLegend(frame), html("div", { class: frame.line ? "picture sweeping" : "picture" }, element, lists));
  const board = new Board(element);

  const kindOf = (stick) => kindAt(frame, stick.label, marks);
  const rank = (stick) => BY_IMPORTANCE.indexOf(kindOf(stick));
  const ranked = [...sticks].sort((a, b) => rank(a) - rank(b));
  const named = marks.named.map((label) => allSticks[label - 1]);
  const isRoomy = sticks.length <= FEW_STICKS;
  const labelled = [...named, ...ranked.filter((stick) => isRoomy || !["idle", "blocked"].includes(kindOf(stick)))];
  const drawn = arrowsOnBoard(board, arrows);
  const heads = drawn.filter((_, at) => isRoomy || arrows[at].kind !== "old").map(({ head }) => head);
  const sliding = frame.pick ?? frame.example?.[1];
  filled(element, {}, [
    board.axes(),
    sliding ? board.path(allSticks[sliding - 1], frame.pick ? "pick" : "now") : null,
    frame.line ? sweepLine(board, frame) : null,
    ranked.map((stick) => board.line(stick, kindOf(stick))).reverse(),
    drawn.map(({ shape }) => shape),
    tagsOn(board, labelled.map((stick) => [stick, kindOf(stick)]), sticks, marks, heads),
  ]);
  listen(board, method, remaining, marks);
  if (frame.heap) foldHeap(stage.querySelector(".pane"), marks);
  if (frame.line) revealStop(stage.querySelector(".pane"), marks);
  return remaining.map((stick) => stick.label);
}

function sweepLine(board, { stops }) {
  const x = stops ? board.place(method.shared.stops[stops - 1].x, 0)[0] : board.left + 0.6 * board.rem;
  return svg("path", { class: "sweep", d: `M${x},0V${board.edge}` });
}

function kindAt(frame, label, marks) {
  if (label === frame.pick) return "pick";
  if (label === frame.taken) return "gone";
  if (label === frame.stick || frame.example?.includes(label)) return "now";
  if (label === marks.chosen) return "chosen";
  if (frame.heap) return frame.heap.includes(label) ? "free" : "blocked";
  return frame.line?.includes(label) ? "crossed" : "idle";
}

function methodLegend(frame) {
  const blocks = arrowKey("old", "blocks");
  if (frame.heap) return legend([...IN_PART_TWO.map(stickKey), blocks, arrowKey("gone", "just gone"), [swatch("now"), "changed"]]);
  const line = [svg("path", { class: "sweep", d: "M16,-2V18" }), "line"];
  const chain = [svg("path", { class: "chain", d: "M4,8H28" }), "chain"];
  if (frame.line) return legend([line, ...IN_PART_ONE.map(stickKey), blocks, arrowKey("new", "new"), chain, arrowKey("needless", "not needed")]);
  const wayDown = [svg("rect", { class: "path now", x: 6, y: 3, width: 20, height: 10 }), "its way down"];
  return legend([stickKey(["idle", "a stick"]), ...(frame.example ? [stickKey(["now", "the example"]), wayDown, arrowKey("new", "blocks")] : [])]);
}
