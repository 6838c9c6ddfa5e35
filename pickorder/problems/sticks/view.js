// One move: the stick that goes, and what is in the way of any other.

const HINT = "Point at a stick, or choose one, to see what blocks it.";
const MOST_BLOCKERS_NAMED = 20;
const nameOf = String;

function draw(stage, frame, marks) {
  const element = svg("svg", { id: "board", role: "img", "aria-label": "The sticks on the table" });
  const kinds = [["pick", `${MARKS.pick} slides down now`], ["free", "free"], ["blocked", "blocked"], ["blocker", "in the way"]];
  if (data.against?.item) kinds.push(["wrong", `${MARKS.wrong} wrong pick`]);
  stage.replaceChildren(legend(kinds.map(stickKey)), element);
  const board = new Board(element);

  const sticks = onTable(rules, frame);
  const kindOf = (stick) => (stick.freeFrom < frame.step ? "free" : "blocked");
  const [pick, wrong, chosen] = [marks.pick, marks.wrong, marks.chosen].map((label) => sticks.find((s) => s.label === label));
  const isCrowded = sticks.length > MOST_LABELLED;
  const [highlights, tags] = [svg("g"), svg("g")];
  const ghost = board.line(pick, "ghost");
  ghost.style.setProperty("--drop", `${board.edge - Math.min(...board.ends(pick).map(([, y]) => y)) + 12}px`);
  element.classList.toggle("crowded", isCrowded);
  element.append(
    board.axes(),
    board.path(pick, "pick"),
    ...["blocked", "free"].map((kind) => svg("g", {}, sticks.filter((s) => kindOf(s) === kind).map((s) => board.line(s, kind)))),
    ghost,
    board.line(pick, "pick"),
    highlights,
    tags,
  );

  function highlight(asked) {
    const blockers = asked ? blockersOf(asked, sticks) : [];
    const kind = asked === wrong ? "wrong" : "chosen";
    const lines = asked ? [board.path(asked, kind), ...blockers.map((s) => board.line(s, "blocker")), board.line(asked, kind)] : [];
    highlights.replaceChildren(svg("g", { class: blockers.length > MOST_LABELLED ? "many" : null }, lines));
    const named = [[pick, "pick"], [wrong, "wrong"], [chosen, "chosen"]].filter(([stick]) => stick);
    const others = isCrowded ? (blockers.length <= 3 ? blockers : []) : sticks;
    const inWords = marks.named.map((label) => sticks.find((s) => s.label === label));
    const rest = [...inWords, ...others, asked].filter(Boolean).map((stick) => [stick, kindOf(stick)]);
    tags.replaceChildren(...tagsOn(board, [...named, ...rest], sticks, marks));
  }
  listen(board, sticks, marks, (stick) => highlight(stick ?? chosen ?? wrong));
  highlight(chosen ?? wrong);
  return sticks.map((stick) => stick.label);
}

function listen(board, sticks, marks, onPoint) {
  let under;
  function pointAt(stick) {
    if (stick === under) return;
    onPoint?.(stick);
    under = stick;
    // A chosen stick keeps the words: a line more or less would move the table under the pointer.
    if (marks.chosen === null) marks.point(stick && `Stick ${stick.label} ${standing(stick, sticks, 5)}.`);
  }
  board.element.onpointermove = (event) => void (event.pointerType === "mouse" && pointAt(board.under(event, sticks)));
  board.element.onpointerleave = () => pointAt();
  board.element.onclick = (event) => marks.choose(board.under(event, sticks)?.label ?? null);
}

function onTable(track, frame) {
  if (track === rules) return allSticks.filter((stick) => stick.goesAt >= frame.step - 1);
  return allSticks.filter((stick) => track.stepOf(stick.label) >= frame.step);
}

function standing(stick, sticks, most) {
  const blockers = blockersOf(stick, sticks).map(({ label }) => label);
  return blockers.length ? `is blocked by ${listed(blockers, most)}` : "is free";
}

function describe(label, track, frame) {
  const [stick, sticks] = [allSticks[label - 1], onTable(track, frame)];
  if (!stick) return null;
  const move = (track === rules ? stick.goesAt : track.picks.indexOf(label)) + 1;
  let text = `Stick ${label} went in move ${move}.`;
  if (sticks.includes(stick)) text = `Stick ${label} ${standing(stick, sticks, MOST_BLOCKERS_NAMED)}, and goes in move ${move}.`;
  const gone = blockersOf(stick, allSticks).map((blocker) => blocker.label);
  if (gone.length && !(sticks.includes(stick) && blockersOf(stick, sticks).length)) {
    text += ` It had to wait for ${listed(gone, MOST_BLOCKERS_NAMED / 2)}${track === rules ? `, until move ${stick.freeFrom}` : ""}.`;
  }
  return { text, step: track.stepOf(label) };
}
