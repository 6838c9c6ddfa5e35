// Panes that scroll, and the buttons that lead to what is out of sight.

const SHARE_SCROLLED = 0.8; // of a pane's height, at each press of a button

// A pane says on which side it has more, as a phone draws no scroll bar. The buttons have a row of
// their own after it, so that they cover nothing. This has to follow any change of its contents.
function showScrolling(pane) {
  if (pane.nextElementSibling?.matches(".signs")) pane.nextElementSibling.remove();
  const slack = remSize() / 3; // a margin is not worth the scrolling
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

// Scrolls a pane to the item that was just chosen, or else to the step's own. It does not use
// scrollIntoView, which would also move the page away from the control in use.
function reveal(pane, marks, own = ".pick") {
  const element = (marks.isNewChoice && pane.querySelector(".chosen")) || pane.querySelector(own);
  if (!element) return;
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
    pane.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
    pane.onscroll?.();
  }
}
