// Choosing how large the cards are, so that the table fills the felt and none of it is out of sight.
// Sizes are in pixels to the em, and a card is 5 ems wide.

const SMALLEST = 7;
const COMFORTABLE = 9;
const LARGEST = 22;
// The whole table, and then the parts that may grow into any room that is left.
const DIALS = ["--size", "--centre-size", "--hand-size"];
// How much is drawn in brief. At 1, others' cards with titles are only tags; at 2, so are all that are never picked;
// and at 3, the cards on the table are square.
const BRIEFEST = 3;

let last = { shape: "", brevity: 0, sizes: [] };

const fits = (felt) => felt.scrollHeight <= felt.clientHeight + 1 && felt.scrollWidth <= felt.clientWidth + 1;

// `draw(brevity)` fills the felt, and gives a text that changes when the table's shape does.
// So that the table keeps still, cards grow again only then. If nothing makes them fit, the felt scrolls.
export function fit(felt, draw) {
  const scrolled = felt.scrollTop;
  felt.classList.remove("scrolls");
  let { brevity, sizes } = last;
  const shape = draw(brevity);
  const isSame = shape === last.shape;
  if (!isSame) {
    if (brevity > 0) draw((brevity = 0));
    sizes = DIALS.map(() => Math.min(LARGEST, Math.round(felt.clientWidth / 21)));
  }
  if (!isSame || !fitsAt(felt, sizes)) {
    while (brevity < BRIEFEST && !fitsAt(felt, DIALS.map(() => (brevity ? SMALLEST : COMFORTABLE)))) draw(++brevity);
    sizes = largest(felt, sizes);
  }
  felt.classList.toggle("scrolls", !fitsAt(felt, sizes));
  felt.scrollTop = isSame ? scrolled : felt.scrollHeight;
  last = { shape, brevity, sizes };
}

function fitsAt(felt, sizes) {
  DIALS.forEach((dial, at) => felt.style.setProperty(dial, `${sizes[at]}px`));
  return fits(felt);
}

// Turns up each dial in turn, with those after it, as far as its limit.
function largest(felt, limits) {
  let sizes = DIALS.map(() => SMALLEST);
  for (const dial of DIALS.keys()) {
    const turned = (size) => sizes.map((each, at) => (at === dial || dial === 0 ? size : each));
    let [low, high] = [sizes[dial], Math.min(limits[dial], dial ? Math.round(1.6 * sizes[0]) : LARGEST)];
    if (high > low && fitsAt(felt, turned(high))) low = high;
    while (high - low > 0.5) {
      const half = Math.round(2 * (low + high)) / 4;
      if (fitsAt(felt, turned(half))) low = half;
      else high = half;
    }
    sizes = turned(low);
  }
  return sizes;
}
