// What was typed into the search, and the item that it means.

const MOST_SUGGESTED = 3; // of the items that fit a short name

// Returns the item, or else null and a notice that says why there is none.
function itemTyped(typed, frame, chosen) {
  // As people copy it: "#25", "card 25", "100,000", or in full-width digits.
  const bare = typed.normalize("NFKC").replace(new RegExp(`^\\s*(${data.noun}|id|no\\.?)?[\\s#]*`, "i"), "").trim();
  const digits = bare.match(/^(\d+|\d{1,3}(?:[, ]\d{3})+)[\s.]*$/)?.[1];
  const number = digits === undefined ? null : Number(digits.replace(/\D/g, ""));
  const items = lookUp(number) ? [number] : itemsCalled(bare, frame, chosen);
  if (items.length === 1) return { item: items[0], notice: "" };
  let notice = `Type a ${data.noun}'s number, such as ${rules.picks[0]}.`;
  if (items.length) notice = `That fits ${data.noun}s ${listed(items, MOST_SUGGESTED)}. Type the whole number.`;
  else if (number !== null || /^\d*\.{2,3}\d{3,}$/.test(bare)) notice = missing(`${data.noun} ${(digits ?? bare).slice(0, 20)}`);
  return { item: null, notice };
}

function missing(name) {
  return data.isWhole ? `The input has no ${name}.` : `This page holds a part of the input, without ${name}.${data.advice}`;
}
