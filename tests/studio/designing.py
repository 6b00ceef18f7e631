"""A designer at the studio, in Chromium."""

from table.browsing import expect
from table.tables import PATIENCE

_PASTE = """(editor, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


class Designer:
    def __init__(self, browser, **settings):
        usual = {"viewport": {"width": 1440, "height": 900}, "device_scale_factor": 0.25}
        self.context = browser.new_context(reduced_motion="reduce", **usual | settings)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors, self.requests = [], []
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.context.on("request", lambda request: self.requests.append(request.url))

    def visit(self, link):
        """In a new tab."""
        self.page = self.context.new_page()
        self.page.goto(link)
        return self.page

    def leave(self):
        """No script has failed, and nothing was asked of any other machine."""
        self.context.close()
        assert not self.errors
        assert all(url.startswith(("http://127.0.0.1:", "data:", "blob:")) for url in self.requests)

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def tab(self, label):
        self.page.get_by_role("tab", name=label, exact=True).click()

    def start(self, tile, name):
        self.page.get_by_role("button", name=tile).first.click()
        self.page.locator("dialog input").fill(name)
        self.press("Start")
        self.expect_verdict("No problems")

    def choose_files(self, label, paths):
        with self.page.expect_file_chooser() as chooser:
            self.press(label)
        chooser.value.set_files(paths)

    @property
    def editor(self):
        return self.page.locator(".cm-content")

    @property
    def panel(self):
        return self.page.locator(".panel:visible")

    def frame(self, title):
        return self.page.frame_locator(f'iframe[title="{title}"]:not(.loading)')

    def type_at_end(self, text):
        self.editor.press("ControlOrMeta+End")
        self.page.keyboard.type(text)

    def paste(self, text):
        self.editor.evaluate(_PASTE, text)

    def rewrite(self, text):
        self.editor.press("ControlOrMeta+a")
        self.paste(text)

    def expect_verdict(self, text):
        expect(self.page.locator("#verdict")).to_have_text(text)

    def expect_saved(self):
        expect(self.page.locator("#saving")).to_have_class("saved")

    def playtest(self, bots="Random", games=None):
        """The report, once it is the new one."""
        self.tab("Report")
        self.panel.get_by_label("Bots").select_option(label=bots)
        if games:
            self.panel.get_by_label("Games").fill(str(games))
        self.press("Playtest")
        expect(self.panel.get_by_role("button", name="Playtest")).to_be_enabled()
        expect(self.panel.locator(".remark, iframe.loading").filter(visible=True)).to_have_count(0)
        expect(self.panel.locator("iframe")).to_have_count(1)
        return self.frame("The report")

    def deal(self):
        self.tab("Play")
        self.press("Deal")
        expect(self.frame("The table").locator("#hint")).to_be_enabled()
        return self.frame("The table")

    def play_hint(self):
        table = self.frame("The table")
        table.locator("#hint").click()
        table.get_by_role("button", name="Play it").click()
        self.expect_own_move()

    def expect_own_move(self):
        expect(self.frame("The table").locator("#log .move", has_text="You").first).to_be_attached()
