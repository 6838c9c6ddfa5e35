// A step's words: the items that they name, and how long they take to read.

const MILLISECONDS_TO_LOOK = 1000;
const MILLISECONDS_PER_WORD = 250;
// "card 3", "cards 3, 4 and 5", and arrows such as "3 → 4". The 2 of "and 2 more" is no item.
const NAMING = new RegExp(
  String.raw`\b${data.noun} \d+|\b${data.noun}s \d+(?:(?:, | and )\d+\b(?! more))*|\d+(?:\s→\s(?:…\s→\s)?\d+)+`,
  "gi",
);

function wordsOf(track, frame) {
  const words = [`${capitalised(frame.place)}:`, sentence(frame.reason), frame.details.map(sentence).join(" ")];
  const asInThePicture = (naming) => naming.replace(/\d+/g, (item) => nameOf(Number(item)));
  // Short names would hide which of two IDs is the larger.
  return track === method && !frame.isTie ? words.map((text) => text.replace(NAMING, asInThePicture)) : words;
}

// In the order of their first mention.
function namedIn(texts) {
  const namings = texts.flatMap((text) => text.match(NAMING) ?? []);
  return [...new Set(namings.flatMap((naming) => naming.match(/\d+/g).map(Number)))];
}

function millisecondsToRead(track, frame) {
  return MILLISECONDS_TO_LOOK + MILLISECONDS_PER_WORD * wordsOf(track, frame).join(" ").split(" ").length;
}
