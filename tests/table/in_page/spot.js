// A spot where an element that matches the selector, and nothing lying over it, would take a click.
(selector) => {
  for (const node of document.querySelectorAll(selector)) {
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = node.getBoundingClientRect();
    for (const down of [0.5, 0.25, 0.1, 0.04, 0.8]) {
      for (const across of [0.5, 0.3, 0.18, 0.1, 0.05, 0.8]) {
        const [x, y] = [box.x + across * box.width, box.y + down * box.height];
        const hit = document.elementFromPoint(x, y);
        if (hit?.closest(node.matches(".lit") ? ".lit, .chosen, button" : selector) === node) return [x, y];
      }
    }
  }
}
