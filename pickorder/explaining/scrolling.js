// What scrolls, which is a pane or the whole page, and the buttons that lead to what is out of sight.

const SHARE_SCROLLED = 0.8; // of the height in sight, at each press of a button

const boxOf = (element) => element.getBoundingClientRect();
const dock = () => document.querySelector("footer:not(.tall), nav"); // The page scrolls away under it.
const scrollSlack = () => remSize() / 3; // A margin is not worth the scrolling.

// A pane says on which side it has more, as a phone draws no scroll bar. The buttons have a row of
// their own after it, so that they cover nothing. This has to follow any change of its contents.
function showScrolling(pane) {
  if (pane.nextElementSibling?.matches(".signs")) pane.nextElementSibling.remove();
  const slack = scrollSlack();
  if (pane.scrollHeight <= pane.clientHeight) return pane.removeAttribute("tabindex");
  pane.tabIndex = 0;
  if (pane.scrollHeight <= pane.clientHeight + slack) return;
  const [up, down] = [[-1, "above"], [1, "below"]].map(([by, side]) => {
    const button = html("button", { class: `more ${side}`, "aria-label": `Show more ${side}` });
    button.onclick = () => pane.scrollBy(0, by * SHARE_SCROLLED * pane.clientHeight);
    return button;
  });
  pane.after(html("div", { class: "signs" }, up, down));
  pane.onscroll = () => {
    const [hasAbove, hasBelow] = [pane.scrollTop > slack, pane.scrollTop + pane.clientHeight < pane.scrollHeight - slack];
    // Not `hidden`, which would drop the keyboard's focus.
    up.setAttribute("aria-disabled", !hasAbove);
    down.setAttribute("aria-disabled", !hasBelow);
    [up.textContent, down.textContent] = hasBelow ? ["▲", "▼ more"] : ["▲ more", "▼"];
  };
  pane.onscroll();
}

// On a low screen, the picture and the order go on under the words.
function showPageScrolling() {
  const more = byId("more");
  const hadFocus = document.activeElement === more;
  more.hidden = !dock().contains(more) || heightUnderDock() <= scrollSlack();
  if (hadFocus && more.hidden) byId("stage").focus({ preventScroll: true });
  // The dock must not hide what has the focus.
  document.documentElement.style.scrollPaddingBottom = `${dock().offsetHeight}px`;
}

function heightUnderDock() {
  return boxOf(byId("order")).bottom - boxOf(dock()).top;
}

function showMoreOfPage() {
  scrollBy(0, Math.min(heightUnderDock(), SHARE_SCROLLED * boxOf(dock()).top));
}

// Where the part of a pane that is in sight ends. If the dock leaves no room even for this one
// entry, the page has to be scrolled anyway, and then the whole pane is in sight.
function bottomInSight(pane, entry) {
  showPageScrolling(); // Its button can make the dock higher.
  const [{ top, bottom }, dockTop] = [boxOf(pane), boxOf(dock()).top];
  return dockTop < top + entry.offsetHeight ? bottom : Math.min(bottom, dockTop);
}

// Scrolls a pane to the item that was just chosen, and to as many of the step's own as fit with it.
// Their selectors come with the most important first. It does not use scrollIntoView, which would
// also move the page away from the control in use.
function reveal(pane, marks, selectors) {
  const wanted = [...(marks.isNewChoice ? [".chosen"] : []), ...selectors];
  const entries = wanted.flatMap((selector) => pane.querySelector(selector) ?? []);
  if (!entries.length) return;
  const sight = { top: boxOf(pane).top, bottom: bottomInSight(pane, entries[0]) };
  let { top, bottom } = boxOf(entries[0]);
  for (const box of entries.map(boxOf)) {
    const [higher, lower] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
    if (lower - higher <= sight.bottom - sight.top) [top, bottom] = [higher, lower];
  }
  if (top < sight.top + entries[0].offsetHeight || bottom > sight.bottom) {
    scrollPane(pane, pane.scrollTop + (top + bottom - sight.top - sight.bottom) / 2);
  }
}

function scrollPane(pane, top) {
  pane.scrollTop = top;
  pane.onscroll?.(); // The event would come only after the next paint.
}

function selectorsOfNamed({ named }) {
  return named.map((item) => `[data-item="${item}"]`);
}
