// Goes through every step of the view that is open, and returns what a reader could not read.
(smallest) => {
  const faults = [];
  const isScrolling = (element) => /auto|scroll/.test(getComputedStyle(element).overflowY);

  function texts() {
    const found = [];
    const range = new Range(); // just one: each slows every later change of the page, until it is collected
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const owner = node.parentElement;
      if (!node.data.trim() || !owner.checkVisibility({ visibilityProperty: true })) continue;
      range.selectNode(node);
      const scale = owner.getScreenCTM?.().a ?? 1;
      const size = parseFloat(getComputedStyle(owner).fontSize) * scale;
      for (const { left, right, top, bottom } of range.getClientRects()) {
        const middle = (top + bottom) / 2; // the letters, without the font's own leading
        found.push({ text: node.data, owner, size, left, right, top: middle - size / 2, bottom: middle + size / 2 });
      }
    }
    return found;
  }

  // The frames of the scrolling panes that an element is in. Texts share most of their ancestors.
  const knownPanes = new Map();
  function panesOf(element) {
    if (element === document.body) return [];
    if (!knownPanes.has(element)) {
      const own = isScrolling(element) ? [element.getBoundingClientRect()] : [];
      knownPanes.set(element, [...own, ...panesOf(element.parentElement)]);
    }
    return knownPanes.get(element);
  }

  let dock; // the page scrolls away under it

  // The part of a text that its scrolling panes show.
  function inView(box) {
    const seen = { ...box };
    for (const { left, right, top, bottom } of panesOf(box.owner)) {
      [seen.left, seen.right] = [Math.max(seen.left, left), Math.min(seen.right, right)];
      [seen.top, seen.bottom] = [Math.max(seen.top, top), Math.min(seen.bottom, bottom)];
    }
    if (!dock.contains(box.owner)) seen.bottom = Math.min(seen.bottom, dock.getBoundingClientRect().top);
    return seen;
  }

  const isCut = (box, seen = inView(box)) => ["left", "right", "top", "bottom"].some((side) => Math.abs(seen[side] - box[side]) > 1);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  // Rows scroll away under those that stay, which are opaque.
  const slidesUnder = (a, b) => [a, b].filter((box) => box.owner.closest("tr[style*=sticky]")).length === 1 && [a, b].every((box) => !box.owner.closest("svg"));

  function check() {
    const say = (fault) => faults.push(`${document.getElementById("counter").textContent}: ${fault}`);
    knownPanes.clear();
    dock = document.querySelector("footer:not(.tall), nav");
    const boxes = texts();
    for (const box of boxes) {
      const frame = box.owner.closest("svg")?.getBoundingClientRect();
      if (box.size < smallest) say(`"${box.text}" is ${box.size} px`);
      if (frame && (box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1 || box.bottom > frame.bottom + 1)) say(`"${box.text}" leaves the picture`);
      if (box.owner.closest("#words, #found, tr.wrong") && (isCut(box) || box.top < 0 || box.bottom > innerHeight)) say(`"${box.text}" is cut off`);
    }
    const seen = boxes.map(inView).filter((box) => meet(box, box)); // what is out of view meets nothing
    seen.forEach((a, at) => seen.slice(at + 1).forEach((b) => meet(a, b) && !slidesUnder(a, b) && say(`"${a.text}" covers "${b.text}"`)));
    for (const pane of [document.documentElement, document.getElementById("stage")]) {
      if (pane.scrollWidth > pane.clientWidth) say(`${pane.tagName} is too wide`);
    }
  }

  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  for (press("Home"); ; press("ArrowRight")) {
    check();
    if (document.getElementById("forward").getAttribute("aria-disabled") === "true") return faults;
  }
}
