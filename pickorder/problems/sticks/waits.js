// The words on one stick: what it waits for, and until when.

const MOST_NAMED = 5; // sticks in a list that has not been opened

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

function standing(blockers, track, most) {
  if (!blockers.length) return "is free";
  const last = lastOf(blockers, track);
  const others = blockers.filter((stick) => stick !== last);
  return `is blocked by ${last.label}${others.length ? `, which goes last, and by ${labelsOf(others, most)}` : ""}`;
}

function waitForBlockers(blockers, track, most) {
  const last = lastOf(blockers, track);
  const others = blockers.filter((stick) => stick !== last);
  return `It had to wait for ${last.label}, which freed it in move ${moveOf(last, track)}${others.length ? `, and for ${labelsOf(others, most)}` : ""}.`;
}

// The sticks that go while this one is free, in their order.
function goingAhead(stick, blockers, track) {
  const [freed, move] = [blockers.length ? moveOf(lastOf(blockers, track), track) : 0, moveOf(stick, track)];
  const ahead = allSticks.filter((other) => freed < moveOf(other, track) && moveOf(other, track) < move);
  return ahead.sort((a, b) => moveOf(a, track) - moveOf(b, track));
}

// By the contest's rules, an output may also have taken larger labels first.
function waitForTurn(stick, ahead, isGone, most) {
  const whom = ahead.every(({ label }) => label < stick.label) ? "smaller labels" : "the sticks that the output took first";
  return `Once free, it ${isGone ? "waited" : "waits"} for ${whom}: ${labelsOf(ahead, most)}.`;
}

function describe(label, track, frame) {
  const [stick, sticks] = [allSticks[label - 1], onTable(track, frame)];
  if (!stick) return null;
  const [move, isGone] = [moveOf(stick, track), !sticks.includes(stick)];
  const [blockers, blocking] = [blockersOf(stick, allSticks), isGone ? [] : blockersOf(stick, sticks)];
  const ahead = goingAhead(stick, blockers, track);
  const told = (most) => {
    const sentences = [`Stick ${label} ${isGone ? "went" : `${standing(blocking, track, most)}, and goes`} in move ${move}.`];
    if (blockers.length && !blocking.length) sentences.push(waitForBlockers(blockers, track, most));
    if (ahead.length) sentences.push(waitForTurn(stick, ahead, isGone, most));
    return sentences.join(" ");
  };
  const [text, wholeText] = [told(MOST_NAMED), told(Infinity)];
  return { text, wholeText: wholeText === text ? undefined : wholeText, step: track.stepOf(label) };
}
