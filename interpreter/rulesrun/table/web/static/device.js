// Passing one device round. Between two players it shows only what everyone may see.

import { button, byId, fill, make } from "./dom.js";
import { unsettle } from "./echoes.js";
import { tell } from "./net.js";
import { seatName } from "./words.js";

let drawn = "";

// Draws nothing at a table where each person has a device of their own.
export function drawDevice({ live: { device, seat, names } }) {
  const bar = byId("device");
  const now = JSON.stringify([device, seat, names]);
  if (now === drawn) return;
  [drawn, bar.hidden] = [now, !device];
  if (!device) return;
  const { people, next } = device;
  const others = people.filter((each) => each !== seat).sort((one, other) => (other === next) - (one === next));
  const shape = (each) => (each === next ? "primary" : "quiet");
  if (seat === null) {
    const taking = others.map((each) => button(`I am ${seatName(each)}`, () => tell("device", { take: each }), shape(each)));
    fill(bar, make("span", next === null ? "Who has the device?" : `Pass the device to ${seatName(next)}.`), taking);
  } else {
    const label = next === null ? "Hide my cards" : `Hide and pass to ${seatName(next)}`;
    fill(bar, make("span", `${seatName(seat)} has the device.`), button(label, () => tell("device", { to: next ?? others[0] }), shape(others[0])));
  }
  unsettle(bar);
}
