"""Answers an editor's requests from the functions of `editing`."""

from __future__ import annotations

import logging
import re
import signal
import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from rulesrun import editing
from rulesrun.editing import Draft, Place, Problem
from rulesrun.editing.positions import Positions
from rulesrun.lsp.checking import Checker

# An editor may send every YAML file. One with neither of these keys is another program's, and is left alone.
_RULESET_KEY = re.compile(r"""(?:^\ufeff?|\r|[{,] *)["']?(?:format["']?: *["']?\d|players["']?:)""", re.M)
_WATCHED = "**/*.{yaml,yml,csv,tsv,xlsx,txt,dec,html}"
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_Icon = types.CompletionItemKind
_ICONS = {
    "key": _Icon.Property,
    **dict.fromkeys(("word", "statement", "given"), _Icon.Keyword),
    **dict.fromkeys(("define", "function"), _Icon.Function),
    **dict.fromkeys(("attribute", "member"), _Icon.Field),
    **dict.fromkeys(("value", "choice", "card"), _Icon.EnumMember),
    **dict.fromkeys(("phase", "window", "action", "ability"), _Icon.Event),
    "option": _Icon.Constant,
}

_AtCursor = (
    types.CompletionParams
    | types.HoverParams
    | types.DefinitionParams
    | types.PrepareRenameParams
    | types.RenameParams
)


class Refusal(JsonRpcException):
    CODE = types.LSPErrorCodes.RequestFailed.value


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are sent, as pygls would apply a change to the wrong line after a form feed or U+2028.
        super().__init__("rulesrun", version("rulesrun"), types.TextDocumentSyncKind.Full)
        self.checker = Checker(self.publish)

    @property
    def positions(self) -> Positions:
        return Positions(types.PositionEncodingKind(self.workspace.position_encoding).value)

    @property
    def open_files(self) -> dict[Path, str]:
        """The URI of each, as the editor spells it."""
        return {_path(each.uri): each.uri for each in self.workspace.text_documents.values()}

    def draft(self, uri: str) -> Draft | None:
        """None for a file that is not open, or is no ruleset and was none when it was last read."""
        texts = {_path(each.uri): each.source for each in self.workspace.text_documents.values()}
        path, last_good = _path(uri), self.checker.last_good.get(uri, "")
        if path not in texts or not (last_good or _RULESET_KEY.search(texts[path])):
            return None
        return Draft(path, texts[path], texts, last_good)

    def cursor(self, params: _AtCursor) -> tuple[Draft, int] | None:
        draft, at = self.draft(params.text_document.uri), params.position
        return (draft, self.positions.offset(draft.text, at.line, at.character)) if draft else None

    def range(self, place: Place) -> types.Range:
        start, end = (self.positions.position(place.text, offset) for offset in (place.start, place.end))
        return types.Range(types.Position(*start), types.Position(*end))

    def location(self, place: Place) -> types.Location:
        return types.Location(self.open_files.get(place.path) or place.path.as_uri(), self.range(place))

    def check(self, changed: str | None = None) -> None:
        """Lints the file that changed and the open ones that name it; or with no file, all that are open."""
        for uri in self.open_files.values():
            draft = self.draft(uri)
            if draft and (changed in (None, uri) or _path(changed or uri).name in draft.text):
                self.checker.check(uri, draft)
            elif uri == changed:
                self.clear(uri)

    def clear(self, uri: str) -> None:
        self.checker.drop(uri)
        self.checker.last_good.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def publish(self, uri: str, draft: Draft, problems: list[Problem]) -> None:
        found = [self._diagnostic(draft, problem) for problem in problems]
        number = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, number))

    def _diagnostic(self, draft: Draft, problem: Problem) -> types.Diagnostic:
        """A problem in a library or a table is shown where the ruleset names that file, with a link to it."""
        place, message, links = problem.place, f"{problem.message}\n{problem.hint}".strip(), None
        if place.path != draft.path:
            links = [types.DiagnosticRelatedInformation(self.location(place), problem.message)]
            message = f"{place.path.name}{'' if place.cell else f', line {place.line}'}: {message}"
            name = rf"^[^#\n]*?\b({re.escape(place.path.name)}|{re.escape(place.path.stem)}(?= *[],\r\n]))"
            found = re.search(name, draft.text, re.M)
            place = Place(draft.path, draft.text, *(found.span(1) if found else (0, 0)))
        severity = _SEVERITIES[problem.severity]
        return types.Diagnostic(
            self.range(place), message, severity, problem.code, source="rulesrun", related_information=links
        )


def _path(uri: str) -> Path:
    """A text that has never been saved is taken to be in the folder where the server was started."""
    return Path(to_fs_path(uri) or re.sub(r"\W", "_", uri)).absolute()


def serve() -> None:
    # pygls logs each refusal with a traceback, though the editor has been told the reason.
    logging.getLogger("pygls.protocol.json_rpc").addFilter(
        lambda record: not (record.exc_info and isinstance(record.exc_info[1], Refusal))
    )
    # After a KeyboardInterrupt, pygls would wait for its read of standard input to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    server = Server()
    server.feature(types.INITIALIZED)(_watch_files)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_changed_on_disk)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["."]))(_complete)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    # pygls closes the stream that it is given. Anything that is printed must stay out of the protocol.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output, redirect_stdout(sys.stderr):
        server.start_io(stdout=output)


def _watch_files(ls: Server, params: types.InitializedParams) -> None:
    """A card table is usually changed by a spreadsheet, not by the editor."""
    workspace = ls.client_capabilities.workspace
    if (
        workspace
        and workspace.did_change_watched_files
        and workspace.did_change_watched_files.dynamic_registration
    ):
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
        watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watch]))


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.check(params.text_document.uri)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.check(params.text_document.uri)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.clear(params.text_document.uri)
    ls.check()


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.check()


def _changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.check()


def _complete(ls: Server, params: types.CompletionParams) -> types.CompletionList | None:
    if not (cursor := ls.cursor(params)):
        return None
    completion = editing.complete(*cursor)
    replaced = ls.range(Place(cursor[0].path, cursor[0].text, completion.start, completion.end))
    items = [
        types.CompletionItem(
            offer.text,
            kind=_ICONS.get(offer.kind, _Icon.Variable),
            detail=offer.what or None,
            documentation=offer.about or None,
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(replaced, offer.text + offer.ending),
        )
        for rank, offer in enumerate(completion.offers)
    ]
    return types.CompletionList(is_incomplete=False, items=items)


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    found = (cursor := ls.cursor(params)) and editing.hover(*cursor)
    if not found:
        return None
    # Plain text, so that nothing in an `about` becomes a link or a picture.
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, str(found)), ls.range(found.place))


def _definition(ls: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    cursor = ls.cursor(params)
    return cursor and [ls.location(place) for place in editing.definition(*cursor)]


def _prepare_rename(ls: Server, params: types.PrepareRenameParams) -> types.Range | None:
    cursor = ls.cursor(params)
    try:
        return cursor and ls.range(editing.renamable(*cursor))
    except editing.CannotRename as reason:
        raise Refusal(str(reason)) from None


def _rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (cursor := ls.cursor(params)):
        return None
    try:
        edits = editing.rename(*cursor, params.new_name)
    except editing.CannotRename as reason:
        raise Refusal(str(reason)) from None
    changes: dict[str, list[types.TextEdit]] = {}
    for edit in edits:
        location = ls.location(edit.place)
        changes.setdefault(location.uri, []).append(types.TextEdit(location.range, edit.text))
    return types.WorkspaceEdit(changes)
