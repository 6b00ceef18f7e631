// The game's cards as a grid that is worked like a spreadsheet.

import { button, fill, make } from "./dom.js";
import { sentence } from "./editor-bar.js";
import { Book } from "./grid-book.js";
import { Cells } from "./grid-cells.js";
import { cellsIn, textOf } from "./grid-clipboard.js";
import { cellOf } from "./grid-problems.js";

const HELP = "Type to change a cell, or press Enter to edit it. The last row takes a new card. Cells can be pasted from a spreadsheet.";
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-15, 0], PageDown: [15, 0] };

export class Grid {
  #editor;
  #book;
  #id = ""; // of the sheet in front
  #cells = new Cells();
  #problems = []; // each {row, column, problem}
  #entry = null; // the cell being typed in: {id, row, column, era, input}
  #firstTabbed = null; // the column that Enter goes back to, after a run of Tabs
  #tabs = make(".grid-tabs", { role: "group", "aria-label": "Sheets" });
  #notice = make("p.grid-notice");
  #refusal = make("p.grid-refusal", { role: "alert" });
  #status = make("p.grid-status", { role: "status" });
  #scroller = make(".grid-scroller", this.#cells.element);
  #buttons = {
    add: button("Add row", () => this.#addRow()),
    remove: button("Remove row", () => this.#removeRows()),
    undo: button("Undo", () => this.#try(this.#book.undo())),
    redo: button("Redo", () => this.#try(this.#book.redo())),
  };

  constructor(element, host, editor) {
    this.#editor = editor;
    this.#book = new Book(host, editor, () => this.#draw());
    const tools = make(".grid-tools", this.#tabs, Object.values(this.#buttons));
    element.append(make(".grid", tools, this.#notice, this.#scroller, this.#refusal, this.#status));
    editor.addEventListener("problems", () => this.#draw());
    editor.addEventListener("forget", () => this.#forget());
    const cells = this.#cells.element;
    cells.addEventListener("keydown", (event) => this.#pressed(event) && event.preventDefault());
    cells.addEventListener("mousedown", (event) => this.#pointed(event, event.shiftKey));
    cells.addEventListener("mouseover", (event) => document.activeElement === cells && this.#pointed(event, true));
    cells.addEventListener("dblclick", () => this.#startEntry());
    for (const kind of ["copy", "cut", "paste"]) {
      document.addEventListener(kind, (event) => document.activeElement === cells && this.#clipboard(event));
    }
    addEventListener("beforeunload", (event) => (this.#entry || this.#book.isBusy) && event.preventDefault());
  }

  refresh() {
    return this.#book.refresh().catch((error) => error.status !== 0 && this.#refuse(error.message));
  }

  async showCell(problem) {
    await this.refresh();
    const { sheets } = this.#book;
    const sheet = sheets.find((each) => cellOf(problem, each, sheets));
    if (!sheet) return false;
    this.#open(sheet.id);
    this.#select(cellOf(problem, sheet, sheets));
    return true;
  }

  get #sheet() {
    return this.#book.sheets.find(({ id }) => id === this.#id) ?? this.#book.sheets[0];
  }

  #forget() {
    this.#book.forget();
    this.#refuse("");
    this.#open("");
  }

  #open(id) {
    if (id !== this.#sheet?.id) this.#cells.select({ row: 1, column: 0 });
    this.#id = id;
    this.#draw();
  }

  #draw() {
    const [sheet, book] = [this.#sheet, this.#book];
    const rows = sheet ? book.rowsOf(sheet) : [];
    this.#drawTabs();
    this.#scroller.hidden = !rows.length;
    this.#scroller.setAttribute("aria-busy", String(book.isBusy));
    this.#notice.textContent = !sheet ? book.whyNone : sheet.readOnly && `This is read-only: ${sheet.readOnly}.`;
    this.#problems = this.#editor.problems.flatMap((problem) => {
      const cell = sheet && cellOf(problem, sheet, book.sheets);
      return cell ? [{ ...cell, problem }] : [];
    });
    this.#cells.draw(sheet ?? { letters: [] }, rows, this.#problems);
    const { add, remove, undo, redo } = this.#buttons;
    add.disabled = remove.disabled = !rows.length || Boolean(sheet.readOnly);
    [undo.disabled, redo.disabled] = [!book.canUndo, !book.canRedo];
    this.#describe();
  }

  #drawTabs() {
    const { sheets } = this.#book;
    const ids = JSON.stringify(sheets.map(({ id }) => id));
    if (ids !== this.#tabs.dataset.ids) fill(this.#tabs, sheets.map(({ id, title }) => button(title, () => this.#open(id))));
    this.#tabs.dataset.ids = ids;
    sheets.forEach((sheet, index) => this.#tabs.children[index].setAttribute("aria-pressed", String(sheet === this.#sheet)));
  }

  #describe() {
    const { row, column } = this.#cells.anchor;
    const shown = this.#cells.rows[row];
    if (!shown) return fill(this.#status);
    const own = this.#problems.filter((each) => each.row === row && [column, -1].includes(each.column));
    const lines = own.map(({ problem }) => make(`span.${problem.severity}`, sentence(problem.message), " ", sentence(problem.hint)));
    if (shown.locks[column]) lines.push(make("span", `Read-only: ${shown.locks[column]}.`));
    if (row && !shown.isCard && shown.cells.some(Boolean) && !this.#book.isBusy) lines.push(make("span", "This row is not read as a card."));
    fill(this.#status, lines.length ? lines : this.#sheet.readOnly ? "" : HELP);
  }

  #refuse(reason) {
    this.#refusal.textContent = sentence(reason);
  }

  #try(edit, lead = "") {
    this.#refuse("");
    this.#cells.element.focus({ preventScroll: true });
    return edit.catch((error) => this.#refuse(lead + error.message));
  }

  #select(anchor, head) {
    this.#cells.select(anchor, head);
    this.#cells.element.focus({ preventScroll: true });
    this.#cells.reveal();
    this.#describe();
  }

  #step(down, across, isExtending = false) {
    const { anchor, head } = this.#cells;
    const from = isExtending ? head : anchor;
    const to = { row: from.row + down, column: from.column + across };
    this.#select(isExtending ? anchor : to, to);
  }

  #tab(isBack) {
    this.#firstTabbed ??= this.#cells.anchor.column;
    this.#step(0, isBack ? -1 : 1);
  }

  #pointed(event, isExtending) {
    const cell = event.buttons === 1 && this.#cells.cellUnder(event);
    if (!cell) return;
    this.#firstTabbed = null;
    const anchor = isExtending ? this.#cells.anchor : cell;
    if (cell.column < 0) this.#cells.select({ ...anchor, column: 0 }, { ...cell, column: Infinity });
    else this.#cells.select(anchor, cell);
    this.#describe();
  }

  // Gives whether the key has been dealt with. Tab leaves the grid from either end of a row.
  #pressed(event) {
    const { key, shiftKey } = event;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const letter = isCommand && key.toLowerCase();
    const step = STEPS[key] ?? { Home: [0, -1e6], End: [0, 1e6] }[key];
    if (step) {
      this.#firstTabbed = null;
      this.#step(...step.map((each) => each * (isCommand ? 1e6 : 1)), shiftKey);
    } else if (key === "Tab" && this.#cells.anchor.column !== (shiftKey ? 0 : this.#cells.width - 1)) this.#tab(shiftKey);
    else if (key === "Enter" || key === "F2") this.#startEntry();
    else if (key === "Delete" || key === "Backspace") this.#clear();
    else if (letter === "z" && !shiftKey) this.#try(this.#book.undo());
    else if (letter === "z" || letter === "y") this.#try(this.#book.redo());
    else if (letter === "a") this.#cells.select({ row: 0, column: 0 }, { row: this.#cells.rows.length - 2, column: Infinity });
    else {
      // The key goes on to the box that this opens, so that accents and input methods work.
      if (!isCommand && /^(?:.|Dead|Process)$/u.test(key)) this.#startEntry("");
      return false;
    }
    return true;
  }

  #startEntry(text) {
    const { row, column } = this.#cells.anchor;
    const { cells, locks } = this.#cells.rows[row];
    const lock = this.#sheet.readOnly || locks[column];
    this.#refuse(lock ? `this cell is read-only: ${lock}` : "");
    if (lock) return;
    this.#select({ row, column });
    const label = `${this.#cells.rows[0].cells[column] || "Heading"}, row ${this.#cells.rows[row].number}`;
    const keydown = (event) => this.#pressedInEntry(event, text !== undefined) && event.preventDefault();
    const input = make("textarea", { "aria-label": label, rows: "1", spellcheck: "false", keydown, blur: () => this.#endEntry() });
    const [box, frame] = [this.#cells.nodeAt({ row, column }), this.#cells.element].map((each) => each.getBoundingClientRect());
    const place = { left: box.x - frame.x, top: box.y - frame.y, minWidth: box.width, minHeight: box.height };
    for (const [side, pixels] of Object.entries(place)) input.style[side] = `${pixels}px`;
    input.value = text ?? cells[column];
    this.#entry = { id: this.#sheet.id, row, column, era: this.#book.era, was: text === undefined && cells[column], input };
    this.#scroller.append(input);
    input.focus();
  }

  // An entry that began by typing ends at an arrow, as in a spreadsheet.
  #pressedInEntry({ key, shiftKey, altKey, isComposing, target }, isTypedOver) {
    if (isComposing) return false;
    if (key === "Enter" && (altKey || shiftKey)) {
      target.setRangeText("\n", target.selectionStart, target.selectionEnd, "end");
      return true;
    }
    const step = isTypedOver && !shiftKey && STEPS[key];
    if (!step && !["Enter", "Tab", "Escape"].includes(key)) return false;
    this.#endEntry(key !== "Escape");
    if (key === "Tab") this.#tab(shiftKey);
    else {
      const back = (this.#firstTabbed ?? this.#cells.anchor.column) - this.#cells.anchor.column;
      this.#firstTabbed = null;
      this.#step(...(step || (key === "Enter" ? [1, back] : [0, 0])));
    }
    return true;
  }

  #endEntry(isKept = true) {
    if (!this.#entry) return;
    const { id, row, column, era, was, input } = this.#entry;
    const text = input.value;
    this.#entry = null;
    input.remove();
    if (!isKept || text === was) return;
    this.#book.set(id, [{ row, column, text }], era).catch((error) => this.#refuse(`“${text}” was not entered: ${error.message}`));
  }

  #clear() {
    const cells = this.#cells.selected.flat().map((cell) => ({ ...cell, text: "" }));
    this.#try(this.#book.set(this.#sheet.id, cells));
  }

  // One pasted cell fills the selection. More go from its top left corner, and past the last row if they must.
  #clipboard(event) {
    event.preventDefault();
    const { selected, area } = this.#cells;
    if (event.type !== "paste") {
      event.clipboardData.setData("text/plain", textOf(selected.map((cells) => cells.map(({ text }) => text))));
      return event.type === "cut" && this.#clear();
    }
    if (!event.clipboardData.types.includes("text/plain")) return;
    const rows = cellsIn(event.clipboardData.getData("text/plain"));
    const cells =
      rows.flat().length === 1
        ? selected.flat().map((cell) => ({ ...cell, text: rows[0][0] }))
        : rows.flatMap((texts, down) => texts.map((text, across) => ({ row: area.top + down, column: area.left + across, text })));
    this.#try(this.#book.set(this.#sheet.id, cells), "nothing was pasted: ");
    this.#select(cells[0], cells.at(-1));
  }

  // Under the selection, or where rows cannot be moved, at the end.
  #addRow() {
    const last = this.#cells.rows.length - 1;
    const row = this.#sheet.fixedRows ? last : Math.min(this.#cells.area.bottom + 1, last);
    if (row < last) this.#try(this.#book.move(this.#sheet.id, "insert", { row }));
    this.#select({ row, column: 0 });
  }

  #removeRows() {
    const { top, bottom } = this.#cells.area;
    const last = Math.min(bottom, this.#cells.rows.length - 2);
    this.#try(this.#book.move(this.#sheet.id, "remove", { row: top, last }));
    this.#select({ row: top, column: this.#cells.anchor.column });
  }
}
