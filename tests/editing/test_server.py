"""`rulesrun lsp`, driven by pygls's own client over standard input and output."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

from editing.desk import GAME, MENU
from rulesrun import editing
from rulesrun.lsp import checking

COMMAND = [sys.executable, "-m", "rulesrun", "lsp"]
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Editor:
    """Keeps one file open, and counts columns in its own way."""

    def __init__(self, path, encoding):
        self.client = LanguageClient("test", "1")
        self.uri, self.encoding, self.text, self.version = path.as_uri(), encoding, "", 0
        self.file = types.TextDocumentIdentifier(self.uri)
        self.published, self.registered = asyncio.Queue(), []
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda it: self.published.put_nowait(it))
        self.client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda it: self.registered.append(it))

    def write(self, text):
        self.text, self.version = text, self.version + 1
        if self.version == 1:
            item = types.TextDocumentItem(self.uri, "yaml", 1, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            file = types.VersionedTextDocumentIdentifier(self.version, self.uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))

    async def errors(self):
        """Those of the present text."""
        while (published := await self.published.get()).version != self.version:
            pass
        return [each for each in published.diagnostics if each.severity == types.DiagnosticSeverity.Error]

    def at(self, pointer):
        offset = self.text.index(pointer.replace("^", "")) + pointer.index("^")
        *above, line = self.text[:offset].split("\n")
        codec, size = UNITS[self.encoding]
        return {
            "text_document": self.file,
            "position": types.Position(len(above), len(line.encode(codec)) // size),
        }

    def offset(self, text, position):
        lines, (codec, size) = text.split("\n"), UNITS[self.encoding]
        before = lines[position.line].encode(codec)[: position.character * size].decode(codec)
        return sum(len(line) + 1 for line in lines[: position.line]) + len(before)

    def inside(self, where, text=None):
        text = text or self.text
        return text[self.offset(text, where.start) : self.offset(text, where.end)]

    def applied(self, edits, text):
        for edit in reversed(edits):
            start, end = self.offset(text, edit.range.start), self.offset(text, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text


@asynccontextmanager
async def editor_of(path, encoding="utf-16"):
    editor = Editor(path, encoding)
    client = editor.client
    await client.start_io(*COMMAND)
    server = client._server
    try:
        async with asyncio.timeout(120):
            watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
            capabilities = types.ClientCapabilities(
                general=types.GeneralClientCapabilities(position_encodings=[encoding]),
                workspace=types.WorkspaceClientCapabilities(did_change_watched_files=watching),
            )
            answer = await client.initialize_async(types.InitializeParams(capabilities))
            assert answer.capabilities.position_encoding == encoding
            client.initialized(types.InitializedParams())
            yield editor
            await client.shutdown_async(None)
            client.exit(None)
            assert (await server.stderr.read(), await server.wait()) == (b"", 0)
    finally:
        if server.returncode is None:
            server.kill()
        await client.stop()


@pytest.mark.parametrize(
    ("encoding", "start", "ends"),
    [("utf-16", "\ufeff", "\r\n"), pytest.param("utf-8", "", "\n", marks=pytest.mark.longest)],
)
def test_a_client_gets_all_five_services_inside_a_block(encoding, start, ends, game):
    text = start + GAME.replace("\n", ends)

    async def session():
        async with editor_of(game, encoding) as editor:
            client = editor.client
            editor.write(text.replace("{before}", "{béfore}"))
            [error] = await editor.errors()
            assert (editor.inside(error.range), error.code) == ("béfore", "unknown-name")
            assert error.message == "nothing is called 'béfore'\ndid you mean 'before'?"
            editor.write(text)
            assert await editor.errors() == []

            hover = await client.text_document_hover_async(types.HoverParams(**editor.at("has {p^oints}")))
            assert (
                hover.contents.value
                == "points: a variable for each player; a number\n\nWhat you have earned."
            )
            assert editor.inside(hover.range) == "points"

            [found] = await client.text_document_definition_async(
                types.DefinitionParams(**editor.at("t^ip("))
            )
            library = game.parent / "rules/kitty.yaml"
            assert (found.uri, editor.inside(found.range, library.read_text())) == (library.as_uri(), "tip")

            place = editor.at("has {p^oints}")
            word = await client.text_document_prepare_rename_async(types.PrepareRenameParams(**place))
            assert editor.inside(word) == "points"
            edit = await client.text_document_rename_async(types.RenameParams(**place, new_name="pünkte"))
            assert editor.applied(edit.changes[editor.uri], text) == text.replace("points", "pünkte")
            table = edit.changes[(game.parent / "menu.csv").as_uri()]
            assert editor.applied(table, MENU) == MENU.replace("points", "pünkte")
            with pytest.raises(JsonRpcException, match="'kitty' is already a variable") as refused:
                await client.text_document_rename_async(types.RenameParams(**place, new_name="kitty"))
            assert refused.value.code == types.LSPErrorCodes.RequestFailed

            # An unclosed bracket above leaves only the last good text to say what the zones are.
            editor.write(text.replace("nobody}", "nobody").replace("has {points}", "has {pi}"))
            listed = await client.text_document_completion_async(types.CompletionParams(**editor.at("{pi^}")))
            offered = {item.label: item for item in listed.items}
            assert {"before", "card", "pile", "kitty", "count"} <= set(offered)
            assert "has {pile}," in editor.applied([offered["pile"].text_edit], editor.text)

    asyncio.run(session())


@pytest.mark.slow
def test_other_files_odd_texts_and_closing(game):
    async def session():
        async with editor_of(game) as editor:
            client = editor.client
            editor.write("jobs: {build: {runs-on: x}}\n")
            assert (await editor.published.get()).diagnostics == ()
            editor.write(GAME)
            assert await editor.errors() == []

            (game.parent / "menu.csv").write_text(MENU.replace("gain(2)", "gian(2)"), "utf-8", newline="")
            assert editor.registered[0].registrations[0].method == types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
            while not (errors := await editor.errors()):
                pass
            assert editor.inside(errors[0].range) == "menu.csv"
            assert errors[0].message.startswith("menu.csv: row 3, column E (Effect): no function")
            assert (
                editor.inside(errors[0].related_information[0].location.range, MENU.replace("ai", "ia"))
                == "gian"
            )

            for text in ("format: 1\nplayers: \ud800\0", "format: 1\n\f\u2028players: [[", "[" * 500):
                editor.write(text)
                assert await editor.errors()
                far = {"text_document": editor.file, "position": types.Position(1, 999)}
                assert await client.text_document_hover_async(types.HoverParams(**far)) is None
                await client.text_document_completion_async(types.CompletionParams(**far))

            client.text_document_did_close(types.DidCloseTextDocumentParams(editor.file))
            while (await editor.published.get()).diagnostics:
                pass
            assert await client.text_document_hover_async(types.HoverParams(**far)) is None

    asyncio.run(session())


@pytest.mark.slow
def test_standard_output_is_only_the_protocol_and_the_server_ends_with_its_input(game):
    file = {"uri": game.as_uri(), "languageId": "yaml", "version": 1, "text": GAME}
    hover = {"textDocument": {"uri": file["uri"]}, "position": {"line": 0, "character": 1}}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": file}},
        {"id": 2, "method": "textDocument/hover", "params": hover},
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    sent = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    done = subprocess.run([*COMMAND, "--stdio"], input=sent, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    rest, answers = done.stdout, []
    while rest:
        header = re.match(rb"Content-Length: (\d+)\r\n(?:[\w-]+: .*\r\n)*\r\n", rest)
        end = header.end() + int(header[1])
        answers.append(json.loads(rest[header.end() : end]))
        rest = rest[end:]
    assert [answer["id"] for answer in answers if "id" in answer] == [1, 2]


@pytest.mark.longest
def test_ctrl_c_ends_a_server_that_is_waiting_for_input():
    body = b'{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        assert server.stdout.readline().startswith(b"Content-Length")
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == -signal.SIGINT


def test_only_the_latest_text_is_linted_and_reported(game, monkeypatch):
    linted, reported = [], []

    async def session():
        loop, done = asyncio.get_running_loop(), asyncio.Event()

        def problems(draft, quick=False):
            linted.append((draft.text, quick))
            if draft.text == "overtaken":
                loop.call_soon_threadsafe(checker.check, "file", editing.Draft(game, "last"))
            return []

        def report(uri, draft, found):
            reported.append(draft.text)
            if len(reported) == 2:
                done.set()

        monkeypatch.setattr(editing, "problems", problems)
        checker = checking.Checker(report)
        for text in ("typed", "typed on", "overtaken"):
            checker.check("file", editing.Draft(game, text))
            await asyncio.sleep(0)
        await done.wait()

    asyncio.run(session())
    assert linted == [("overtaken", True), ("last", True), ("last", False)]
    assert reported == ["last", "last"]
