// The game's sheets of cards, and the edits to them. Edits are made one at a time, in the order given.

export class Book {
  sheets = [];
  whyNone = "";
  // It goes up when rows may have moved behind the user's back. An edit begun before that is refused.
  era = 0;
  #host;
  #editor;
  #onChange;
  #queue = Promise.resolve();
  #waiting = 0;
  #pending = []; // edits of cells that are shown, but not yet made
  #done = [];
  #undone = [];

  constructor(host, editor, onChange) {
    this.#host = host;
    this.#editor = editor;
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  // A sheet's rows as they will be once its edits have been made.
  rowsOf(sheet) {
    const rows = [...sheet.rows];
    const blank = (number) => ({ ...sheet.rows.at(-1), number });
    for (const { row, column, text } of this.#pending.flatMap(({ id, cells }) => (id === sheet.id ? cells : []))) {
      while (text && rows.length <= row + 1) rows.push(blank(rows.at(-1).number + 1));
      if (column < rows[row]?.cells.length) rows[row] = { ...rows[row], cells: rows[row].cells.with(column, text) };
    }
    return rows;
  }

  forget() {
    [this.sheets, this.#done, this.#undone, this.whyNone] = [[], [], [], ""];
    this.era += 1;
  }

  refresh() {
    return this.#inTurn(async () => {
      const versions = () => this.sheets.map((sheet) => sheet.version).join();
      const before = versions();
      await this.#read();
      if (versions() !== before) this.era += 1;
    });
  }

  set(id, cells, era = this.era) {
    const edit = { id, cells };
    this.#pending.push(edit);
    return this.#inTurn(() =>
      this.#edit(id, "set", { cells }, era).finally(() => this.#pending.splice(this.#pending.indexOf(edit), 1)),
    );
  }

  move(id, action, rows) {
    const { era } = this;
    return this.#inTurn(() =>
      this.#edit(id, action, rows, era).catch((error) => {
        this.era += 1;
        throw error;
      }),
    );
  }

  undo() {
    return this.#inTurn(() => this.#reverse(this.#done, this.#undone));
  }

  redo() {
    return this.#inTurn(() => this.#reverse(this.#undone, this.#done));
  }

  #inTurn(work) {
    this.#waiting += 1;
    this.#onChange();
    const result = this.#queue.then(work).finally(() => {
      this.#waiting -= 1;
      this.#onChange();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #read() {
    const { work } = this.#editor;
    if (work.game) ({ sheets: this.sheets, whyNone: this.whyNone } = await this.#host.ask("grid/read", work));
  }

  async #edit(id, action, details, era) {
    const sheet = this.sheets.find((each) => each.id === id);
    if (era !== this.era || !sheet) throw new Error("the rows changed before that edit could be made");
    const message = { ...this.#editor.work, sheet: id, version: sheet.version, ...details };
    try {
      const change = await this.#host.ask(`grid/${action}`, message);
      if (JSON.stringify(change.before) === JSON.stringify(change.after)) return;
      await this.#write(change);
      this.#done.push(change);
      this.#undone = [];
    } catch (error) {
      await this.#read().catch(() => {});
      if (this.sheets.find((each) => each.id === id)?.version !== sheet.version) this.era += 1;
      throw error;
    }
    await this.#read();
  }

  async #reverse(from, to) {
    if (!from.length) return;
    const { file, before, after } = from.at(-1);
    const change = { file, before: after, after: before };
    await this.#write(change);
    from.pop();
    to.push(change);
    await this.#read();
  }

  // Either way refuses if the file is no longer as `before` has it.
  async #write({ file, before, after }) {
    if ("text" in after) return this.#editor.change([{ file, before: before.text, after: after.text }]);
    await this.#host.replace(file, after.base64, before.version);
    this.#editor.lint();
  }
}
