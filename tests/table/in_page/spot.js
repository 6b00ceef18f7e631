// A spot where an element that matches the selector, and nothing lying over it, would take a click.
// One that is clear of its edges is better, as a browser moves a touch towards what it takes to be meant.
(selector) => {
  for (const node of document.querySelectorAll(selector)) {
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = node.getBoundingClientRect();
    const hits = (x, y) => document.elementFromPoint(x, y)?.closest(node.matches(".lit") ? ".lit, .chosen, button" : selector) === node;
    for (const margin of [5, 0]) {
      for (const down of [0.5, 0.25, 0.1, 0.04, 0.8]) {
        for (const across of [0.5, 0.3, 0.18, 0.1, 0.05, 0.8]) {
          const [x, y] = [box.x + across * box.width, box.y + down * box.height];
          if ([0, -margin, margin].every((aside) => hits(x + aside, y))) return [x, y];
        }
      }
    }
  }
}
