// Taps everything on the table and under it: first with nothing in hand, and then holding each kind of thing that can be
// picked up. Moves are kept from the server, so the position stays. Gives what each tap did, and all that was then said.
async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (id) => (document.getElementById(id).checkVisibility() ? document.getElementById(id).innerText : "");
  const [sent, pending, realFetch] = [[], [], window.fetch];
  window.fetch = (url, options) => {
    const isMove = url.endsWith("/move");
    if (isMove) sent.push(JSON.parse(options.body).move);
    const reply = isMove ? Promise.resolve(Response.json({ error: "Not sent." }, { status: 409 })) : realFetch(url, options);
    if (options?.method !== "POST") return reply;
    const read = reply.then(async (answer) => ({ ok: answer.ok, status: answer.status, body: await answer.json() }));
    pending.push(read);
    return read.then((answer) => ({ ...answer, json: async () => answer.body }));
  };
  const tap = async (node) => {
    dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
    node.click();
    while (pending.length) {
      await pending.pop();
      await new Promise((done) => setTimeout(done));
    }
  };
  const putDown = () => {
    document.getElementById("sheet").close();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  };
  const said = () => ["toast", "prompt", "choices", "sheet-title"].map(text);
  const state = () => JSON.stringify([said(), sent.length, all(".chosen").length, all(".chosen").map((node) => node.ariaLabel)]);

  const zoneOf = (node) => node.closest("[data-zone]")?.dataset.zone.replace(/\[.*/, "");
  const holdable = [...new Map(all("#felt .lit").map((node) => [zoneOf(node), node])).values()];
  const taps = [];
  for (const held of [null, ...holdable]) {
    const targets = () => all(held ? "#felt :is([data-zone], .plate, .slot:last-of-type .card), #choices button"
      : "#felt :is([data-click], [data-zone], [data-browse]), #choices button");
    for (let at = 0; ; at++) {
      putDown();
      if (held) await tap(held);
      if (held && !held.matches(".chosen")) break; // a plain draw is made at once
      const target = targets()[at];
      if (!target) break;
      const [before, name] = [state(), target.ariaLabel ?? target.innerText];
      await tap(target);
      taps.push({ held: held?.ariaLabel, name, isSilent: state() === before, said: said() });
    }
  }
  putDown();
  window.fetch = realFetch;
  return { taps, sent };
}
