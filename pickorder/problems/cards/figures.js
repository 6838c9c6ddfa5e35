// Any card's figures at any sale. A frame holds only those of the cards that it ranks.

const FULL_TURN = 360;

// How many cards are on an angle at a turn: 0, 1, or 2 for several.
function crowd(colour, angle, turn) {
  return rules.shared.lastSales[colour][angle].filter((sale) => sale >= turn).length;
}

function usedAngles(colour, turn) {
  return Array.from({ length: FULL_TURN }, (_, angle) => angle).filter((angle) => crowd(colour, angle, turn));
}

function anglesOf(id) {
  const step = rules.stepOf(id);
  if (step <= rules.run.length) return rules.shared.runAngles.map((column) => column[step - 1]);
  return rules.frame(step).ranking.find((card) => card.id === id).angles;
}

function isUnsold(id, turn) {
  return rules.stepOf(id) > turn;
}

// An unsold card, in the form of a ranking's entry.
function cardAt(id, turn) {
  const angles = anglesOf(id);
  const neighbours = angles.map((angle, colour) => {
    if (crowd(colour, angle, turn) > 1) return [angle, angle];
    const used = usedAngles(colour, turn);
    const at = used.indexOf(angle);
    return [used.at(at - 1), used[(at + 1) % used.length]];
  });
  const values = neighbours.map(([before, after], colour) => {
    const isFullTurn = before === after && before !== angles[colour];
    return isFullTurn ? rules.shared.fullTurnValue : (after - before + FULL_TURN) % FULL_TURN;
  });
  return { id, angles, neighbours, values, uniqueness: values.reduce((sum, value) => sum + value) };
}

// The frame's ranking, and the chosen card if that comes further down.
function withChosen({ ranking, turn }, chosen) {
  if (!isUnsold(chosen, turn) || ranking.some(({ id }) => id === chosen)) return ranking;
  return [...ranking, { ...cardAt(chosen, turn), isBeyond: true }].sort((a, b) => a.uniqueness - b.uniqueness || b.id - a.id);
}
