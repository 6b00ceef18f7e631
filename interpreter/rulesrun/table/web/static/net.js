// Talking to the room. That is by HTTP, where the page's own path is the seat's secret, unless the page or its parent
// has a carrier: a function from a path and a message to `{status, body}`.

const base = location.pathname.replace(/\/$/, "");
const carrier = () => window.rulesrunCarrier ?? window.frameElement?.ownerDocument.defaultView.rulesrunCarrier;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export class Refused extends Error {
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.answer = answer;
  }
}

async function byHttp(what, message, signal) {
  const posted = message && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(message) };
  const reply = await fetch(`${base}/${what}`, { signal, ...posted });
  return { status: reply.status, body: reply.status === 204 ? null : await reply.json() };
}

async function send(what, message, signal) {
  const { status, body } = await (carrier()?.(what, message) ?? byHttp(what, message, signal));
  if (status >= 400) throw new Refused(status, body);
  return body;
}

export const ask = (what, { signal } = {}) => send(what, null, signal);
export const tell = (what, message = {}) => send(what, message);

// Where the server has this, or null if there is no server.
export const addressOf = (what) => (carrier() ? null : `${base}/${what}`);

// Calls `onState` with each new state, for ever. A browser allows few connections to one server,
// so a hidden tab asks now and then, and holds none open.
export async function follow(onState, onTrouble) {
  let version = "";
  let stop = new AbortController();
  document.addEventListener("visibilitychange", () => stop.abort());
  for (;;) {
    stop = new AbortController();
    const { signal } = stop;
    const rest = (ms) => Promise.race([pause(ms), new Promise((done) => (signal.onabort = done))]);
    const limit = setTimeout(() => stop.abort(), 40000);
    try {
      const state = await ask(`state?after=${version}${document.hidden ? "&now" : ""}`, { signal });
      if (state) {
        await onState(state);
        version = state.version;
      }
      onTrouble("");
      if (document.hidden) await rest(1500);
    } catch (error) {
      if (signal.aborted) continue;
      version = "";
      onTrouble(error instanceof Refused ? error.message : "The connection is lost. Trying again…");
      await rest(error instanceof Refused ? 5000 : 700);
    } finally {
      clearTimeout(limit);
    }
  }
}
