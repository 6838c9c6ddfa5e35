// The words on one stick: what it waits for, and until when.

const MOST_NAMED = 3; // sticks in a list that has not been opened

function moveOf(stick, track) {
  return (track === rules ? stick.goesAt : track.picks.indexOf(stick.label)) + 1;
}

// The blocker that goes last is the one that frees the stick.
function lastOf(blockers, track) {
  return blockers.reduce((last, stick) => (moveOf(stick, track) > moveOf(last, track) ? stick : last));
}

function labelsOf(sticks, most) {
  return listed(sticks.map(({ label }) => label), most);
}

// The blocker that frees the stick comes first, with `ofLast` after it. `again` leads to the others.
function lastAndOthers(blockers, track, most, ofLast, again) {
  const last = lastOf(blockers, track);
  const others = blockers.filter((stick) => stick !== last);
  return `${last.label}${ofLast}${others.length ? `, and ${again} ${labelsOf(others, most)}` : ""}`;
}

function standing(blockers, track, most) {
  if (!blockers.length) return "is free";
  return `is blocked by ${lastAndOthers(blockers, track, most, blockers.length > 1 ? ", which will free it" : "", "by")}`;
}

function waitForBlockers(blockers, track, most) {
  const ofLast = `, which freed it in move ${freeingMove(blockers, track)}`;
  return `It had to wait for ${lastAndOthers(blockers, track, most, ofLast, "for")}.`;
}

function freeingMove(blockers, track) {
  return blockers.length ? moveOf(lastOf(blockers, track), track) : 0;
}

// The sticks that go while this one is free, in their order.
function goingAhead(stick, blockers, track) {
  const [freed, move] = [freeingMove(blockers, track), moveOf(stick, track)];
  const ahead = allSticks.filter((other) => freed < moveOf(other, track) && moveOf(other, track) < move);
  return ahead.sort((a, b) => moveOf(a, track) - moveOf(b, track));
}

// By the contest's rules, an output may also have taken larger labels first.
function waitForTurn(stick, ahead, isOver, most) {
  const whom = ahead.every(({ label }) => label < stick.label) ? "smaller labels" : "the sticks that the output took first";
  return `Once free, it ${isOver ? "waited" : "waits"} for ${whom}: ${labelsOf(ahead, most)}.`;
}

function describe(label, track, frame) {
  const [stick, sticks] = [allSticks[label - 1], onTable(track, frame)];
  if (!stick) return null;
  const [move, isGone] = [moveOf(stick, track), !sticks.includes(stick)];
  const blockers = blockersOf(stick, allSticks);
  const stillInTheWay = isGone ? [] : blockersOf(stick, sticks);
  const ahead = goingAhead(stick, blockers, track);
  const told = (most) => {
    const sentences = [`Stick ${label} ${isGone ? "went" : `${standing(stillInTheWay, track, most)}, and goes`} in move ${move}.`];
    if (blockers.length && !stillInTheWay.length) sentences.push(waitForBlockers(blockers, track, most));
    if (ahead.length) sentences.push(waitForTurn(stick, ahead, !sticks.includes(ahead.at(-1)), most));
    return sentences.join(" ");
  };
  const [text, wholeText] = [told(MOST_NAMED), told(Infinity)];
  return { text, wholeText: wholeText === text ? undefined : wholeText, step: track.stepOf(label) };
}
