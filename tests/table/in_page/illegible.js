// Each text that is drawn under 11 pixels, or that runs out of its card, of a box that clips it, or of the screen.
// A card's ornaments, such as its pips, are not text. What can be scrolled to up or down is not cut off.
async () => {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const SLACK = 1.5;
  const faults = new Set();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: holder, data } = walker.currentNode;
    const range = new Range();
    range.selectNodeContents(walker.currentNode);
    const box = range.getBoundingClientRect();
    const isDrawn = data.trim() && box.width > 0 && holder.checkVisibility({ visibilityProperty: true });
    if (!isDrawn || holder.closest(".for-readers, .card [aria-hidden=true]")) continue;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (size < 10.99) faults.add(`"${data}" is ${size}px`);

    // A line's box is taller than its letters.
    const inset = Math.max(0, (box.height / range.getClientRects().length - 0.8 * size) / 2);
    let scrolls = false;
    for (let around = holder; around; around = around.parentElement) {
      const { overflowY } = getComputedStyle(around);
      scrolls ||= overflowY === "auto";
      if (overflowY === "visible" && !around.matches(".card")) continue;
      if (around.matches(".card") && holder.closest(".count")) continue; // it hangs from the edge
      const edge = around.getBoundingClientRect();
      const isOutAcross = box.left < edge.left - SLACK || box.right > edge.right + SLACK;
      const isOutDown = box.top + inset < edge.top - SLACK || box.bottom - inset > edge.bottom + SLACK;
      if (isOutAcross || (isOutDown && !scrolls)) faults.add(`"${data}" is cut off by ${around.id || around.className || around.tagName}`);
    }
  }
  return [...faults];
}
