"""A playtester with an exported game, in Chromium."""

from table.browsing import Player

# Notes each state on its way to the table's page.
LISTEN = """
let carrier;
Object.defineProperty(window, "rulesrunCarrier", {
  set(given) { carrier = given; },
  get: () => carrier && (async (path, message) => {
    const answer = await carrier(path, message);
    if (path.startsWith("state?") && answer.status === 200) window.state = answer.body;
    return answer;
  }),
});
"""
SETTLED = """(last) => window.state?.ticket !== last && window.state
  && (state.over || state.device?.next != null || document.body.dataset.ticket === String(state.ticket)
    && (state.asking !== "offer" || state.clock))"""
STARTING_SECONDS = 240


class Playtester(Player):
    def __init__(self, browser, device):
        super().__init__(browser, device)
        self.page.add_init_script(LISTEN)
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sit(self, how):
        self.press(how)
        self.page.wait_for_selector(".centre", timeout=STARTING_SECONDS * 1000)
        self.page.wait_for_selector("#lobby", state="hidden")

    def state(self):
        return self.page.evaluate("window.state")

    def offered(self, text):
        return next(move for move in self.state()["moves"] if move["text"] == text)

    def play(self, most=None):
        """Clicks the moves that the hint gives, passing the device when it is asked for. Gives the moves."""
        made, last = [], None
        while len(made) != most:
            self.page.wait_for_function(SETTLED, arg=last)
            state = self.state()
            last = state["ticket"]
            if state["over"]:
                break
            if state["device"] and state["device"]["next"] is not None:
                self.click("#device button.primary")
                continue
            hint = self.page.evaluate("(ticket) => rulesrunCarrier('hint', { ticket })", last)
            made.append(hint["body"]["move"])
            self.make(made[-1])
        return made

    def handed_in(self, folder, button):
        with self.page.expect_download() as caught:
            self.press(button)
        caught.value.save_as(path := folder / caught.value.suggested_filename)
        return path
