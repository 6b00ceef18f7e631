// Talking to the server. The page's own path is the seat's secret.

export const base = location.pathname.replace(/\/$/, "");
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export class Refused extends Error {
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.answer = answer;
  }
}

export async function ask(what, options) {
  const reply = await fetch(`${base}/${what}`, options);
  if (reply.status === 204) return null;
  const body = await reply.json();
  if (!reply.ok) throw new Refused(reply.status, body);
  return body;
}

export const tell = (what, message = {}) =>
  ask(what, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(message) });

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
