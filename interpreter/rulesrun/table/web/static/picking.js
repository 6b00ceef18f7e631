// A move in the making. A click is a string: "card KEY", "zone NAME", "player P2" or "value WORD".

export const kindOf = (click) => click.slice(0, click.indexOf(" "));
export const wordOf = (click) => click.slice(click.indexOf(" ") + 1);
export const isThing = (click) => ["card", "zone"].includes(kindOf(click));

const clicksOf = (move) => move.picks.flatMap((pick) => pick.clicks);
const landingsOf = (move) => (move.to ?? []).map((name) => `zone ${name}`);

// Every click that some legal move takes, and every place where one may put its cards.
export const wantedBy = ({ moves }) => new Set(moves.flatMap((move) => [...clicksOf(move), ...landingsOf(move)]));

// The legal moves, and aliases: other clicks that make the same moves.
export const waysOf = (layout, scene) => [...scene.moves, ...taps(layout, scene), ...scene.moves.flatMap(cardFirst)];

// A move with nothing to pick may be a click on a pile, unless that click could mean something else.
function taps(layout, { moves, phase, seat }) {
  const tapped = moves.flatMap((move) => {
    const tap = !move.picks.length && layout.taps.find((each) => each.action === move.action && each.phases.includes(phase));
    if (!tap) return [];
    const owner = layout.zones.find((zone) => zone.name === tap.zone).perPlayer ? `P${seat + 1}.` : "";
    return [{ ...move, isAlias: true, isTap: true, picks: [{ name: "pile", clicks: [`zone ${owner}${tap.zone}`] }] }];
  });
  const firsts = [...moves, ...tapped].map((move) => clicksOf(move)[0]);
  return tapped.filter((tap) => firsts.filter((click) => click === clicksOf(tap)[0]).length === 1);
}

// People pick up a card and then place it, even if the rules ask for the place first.
function cardFirst(move) {
  const kinds = move.picks.map((pick) => kindOf(pick.clicks[0])).join();
  return kinds === "zone,card" ? [{ ...move, isAlias: true, picks: move.picks.toReversed() }] : [];
}

// What `move` needs after `clicks`: the `pick` that is next, the `clicks` left of it, and the `rest` of all its picks.
// It is null if they do not lead to that move.
function remainder(move, clicks) {
  let at = 0;
  for (const [place, pick] of move.picks.entries()) {
    const left = [...pick.clicks];
    for (; left.length && at < clicks.length; at++) {
      const found = left.indexOf(clicks[at]);
      if (found < 0) return null;
      left.splice(found, 1);
    }
    const later = move.picks.slice(place + 1).flatMap((each) => each.clicks);
    if (left.length) return { move, pick, clicks: left, rest: [...left, ...later] };
  }
  return at < clicks.length ? null : { move, pick: null, clicks: [], rest: [] };
}

export class Picking {
  // `copies` says, for each click, which of several equal cards it was.
  // `action`, `from` and `to` narrow the moves: to one action, one zone taken from, or one place to land.
  constructor(moves, { action = null, from = null, to = null, clicks = [], copies = [] } = {}) {
    Object.assign(this, { moves, action, from, to, clicks, copies });
    const isPlaced = (way) => !way.rest.some(isThing);
    this.ways = moves
      .filter((move) => (action === null || move.action === action) && (from === null || (move.from === from && !move.isAlias)))
      .map((move) => remainder(move, clicks))
      .filter((way) => way && (to === null || (isPlaced(way) && landingsOf(way.move).includes(to))));
    this.lit = new Set(this.ways.flatMap((way) => way.clicks));
    this.complete = this.ways.filter((way) => !way.clicks.length).map((way) => way.move);
    // The places that the cards in hand would go to, where the move does not pick one.
    const isCarrying = to === null && (clicks.length > 0 || from !== null);
    this.landings = new Set(isCarrying ? this.ways.filter(isPlaced).flatMap((way) => landingsOf(way.move)) : []);
  }

  get begun() {
    return this.action !== null || this.from !== null || this.clicks.length > 0;
  }

  // Whether some move that these clicks lead to picks several cards at once.
  get isSet() {
    return this.ways.some((way) => way.move.picks.some((pick) => pick.clicks.length > 1));
  }

  #but(changes) {
    return new Picking(this.moves, { ...this, ...changes });
  }

  with(click, copy = 0) {
    return this.#but({ clicks: [...this.clicks, click], copies: [...this.copies, copy] });
  }

  doing(action) {
    return this.#but({ action });
  }

  landingOn(to) {
    return this.#but({ to });
  }

  takingFrom(from) {
    return new Picking(this.moves, { from });
  }

  fresh() {
    return new Picking(this.moves);
  }

  placeOf(click, copy = 0) {
    return this.clicks.findIndex((each, at) => each === click && this.copies[at] === copy);
  }

  // Less one click, and any later ones that make no sense without it.
  without(place) {
    const keeping = (keeps) => this.#but({ to: null, clicks: this.clicks.filter(keeps), copies: this.copies.filter(keeps) });
    const rest = keeping((_, at) => at !== place);
    return rest.ways.length ? rest : keeping((_, at) => at < place);
  }

  // The move that these clicks leave no doubt about. A set of cards or a gamble waits for its button,
  // unless it has been put where it goes.
  get settled() {
    if (this.ways.length !== 1) return null;
    const [{ move, rest }] = this.ways;
    if (this.to !== null) return move;
    return rest.length || move.gamble || move.picks.at(-1)?.clicks.length > 1 ? null : move;
  }
}
