// One move: the stick that goes, and what is in the way of any other.

const HINT = "Point at a stick, or choose one, to see what blocks it.";
const MOST_POINTED_OUT = 3; // blockers beside the last, so that the words keep to one line
const nameOf = String;
const itemsCalled = () => [];

function draw(stage, frame, marks) {
  const element = svg("svg", { id: "board", role: "img", "aria-label": "The sticks on the table" });
  const kinds = [["pick", `${MARKS.pick} slides down now`], ["free", "free"], ["blocked", "blocked"], ["blocker", "in the way"]];
  if (wrongPick !== null) kinds.push(["wrong", `${MARKS.wrong} wrong pick`]);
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
    const others = isCrowded ? (blockers.length <= 3 ? blockers : [lastOf(blockers, rules)]) : sticks;
    const inWords = marks.named.map((label) => sticks.find((s) => s.label === label));
    const rest = [...inWords, ...others, asked].filter(Boolean).map((stick) => [stick, kindOf(stick)]);
    tags.replaceChildren(...tagsOn(board, [...named, ...rest], sticks, marks));
  }
  listen(board, rules, sticks, marks, (stick) => highlight(stick ?? chosen ?? wrong));
  highlight(chosen ?? wrong);
  return sticks.map((stick) => stick.label);
}

function listen(board, track, sticks, marks, onPoint) {
  let under;
  function pointAt(stick) {
    if (stick === under) return;
    onPoint?.(stick);
    under = stick;
    // A chosen stick keeps the words: a line more or less would move the table under the pointer.
    if (marks.chosen !== null) return;
    marks.point(stick && `Stick ${stick.label} ${standing(blockersOf(stick, sticks), track, MOST_POINTED_OUT)}.`);
  }
  board.element.onpointermove = (event) => void (event.pointerType === "mouse" && pointAt(board.under(event, sticks)));
  board.element.onpointerleave = () => pointAt();
  board.element.onclick = (event) => marks.choose(board.under(event, sticks)?.label ?? null);
}

function onTable(track, frame) {
  if (track === rules) return allSticks.filter((stick) => stick.goesAt >= frame.step - 1);
  return allSticks.filter((stick) => track.stepOf(stick.label) >= frame.step);
}
