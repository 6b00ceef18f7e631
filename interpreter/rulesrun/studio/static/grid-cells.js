// Draws the cells of one sheet, and holds the selection. The grid itself keeps the focus, so a row can be redrawn.

import { make } from "./dom.js";

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

export class Cells {
  element = make(".grid-cells", { role: "grid", tabindex: "0", "aria-multiselectable": "true" });
  rows = [];
  anchor = { row: 1, column: 0 }; // the active cell
  head = this.anchor; // the selection's opposite corner
  #drawn = []; // for each row, what it was drawn from

  get width() {
    return this.rows[0]?.cells.length ?? 0;
  }

  get area() {
    const [top, bottom] = [this.anchor.row, this.head.row].sort((a, b) => a - b);
    const [left, right] = [this.anchor.column, this.head.column].sort((a, b) => a - b);
    return { top, bottom, left, right };
  }

  // The selected cells, as a list for each row.
  get selected() {
    const { top, bottom, left, right } = this.area;
    return this.rows.slice(top, bottom + 1).map(({ cells }, down) =>
      cells.slice(left, right + 1).map((text, across) => ({ row: top + down, column: left + across, text })),
    );
  }

  nodeAt({ row, column }) {
    return this.element.children[row]?.children[column + 1];
  }

  // The column of a row's number is -1.
  cellUnder(event) {
    const node = event.target.closest(".grid-row > *");
    const place = (child) => [...child.parentNode.children].indexOf(child);
    return node && { row: place(node.parentNode), column: place(node) - 1 };
  }

  // `problems` are each {row, column, problem}.
  draw(sheet, rows, problems) {
    this.rows = rows;
    this.element.setAttribute("aria-label", `Cards of ${sheet.title}`);
    this.element.setAttribute("aria-readonly", String(Boolean(sheet.readOnly)));
    this.element.style.setProperty("--columns", widths(rows));
    const byRow = Map.groupBy(problems, ({ row }) => row);
    for (const [index, row] of rows.entries()) {
      const parts = [index, row, byRow.get(index) ?? [], index ? [] : sheet.letters, index === rows.length - 1];
      const from = JSON.stringify(parts);
      if (from === this.#drawn[index]) continue;
      const [old, node] = [this.element.children[index], rowNode(...parts)];
      if (old) old.replaceWith(node);
      else this.element.append(node);
      this.#drawn[index] = from;
    }
    while (this.element.children.length > rows.length) this.element.lastChild.remove();
    this.#drawn.length = rows.length;
    this.select(this.anchor, this.head);
  }

  select(anchor, head = anchor) {
    const within = ({ row, column }) => ({
      row: clamp(row, 0, this.rows.length - 1),
      column: clamp(column, 0, this.width - 1),
    });
    if (!this.rows.length) return;
    [this.anchor, this.head] = [within(anchor), within(head)];
    for (const node of this.element.querySelectorAll("[aria-selected]")) {
      node.removeAttribute("aria-selected");
      node.classList.remove("active");
    }
    for (const cell of this.selected.flat()) this.nodeAt(cell).setAttribute("aria-selected", "true");
    const active = this.nodeAt(this.anchor);
    active.classList.add("active");
    this.element.setAttribute("aria-activedescendant", active.id);
  }

  reveal() {
    const first = this.nodeAt({ row: 0, column: 0 });
    if (!first) return;
    const hidden = first.offsetWidth + first.previousSibling.offsetWidth;
    this.element.parentNode.style.scrollPaddingLeft = `${this.head.column ? hidden : 0}px`;
    this.nodeAt(this.head).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

// The first column stays in sight, so it is kept narrow.
function widths(rows) {
  const length = (text, row) => text.length * (row ? 1 : 1.2); // headings are bold
  const longest = (column) => rows.reduce((most, { cells }, row) => Math.max(most, length(cells[column], row)), 0);
  const width = (column) => clamp(longest(column) * 0.6 + 1.7, 3.5, column ? 24 : 13);
  return (rows[0]?.cells ?? []).map((_, column) => `${width(column)}em`).join(" ");
}

const worst = (problems) => ["error", "warning"].find((kind) => problems.some(({ problem }) => problem.severity === kind));

function rowNode(index, { number, cells, locks, isCard }, problems, letters, isLast) {
  const marked = (node, column) => {
    const own = problems.filter((each) => each.column === column);
    if (own.length) node.classList.add(worst(own));
    if (worst(own) === "error") node.setAttribute("aria-invalid", "true");
    node.title = own.map(({ problem }) => problem.message).join("\n");
    return node;
  };
  const cellNode = (text, column) => {
    const role = index ? "gridcell" : "columnheader";
    const keys = { role, id: `cell-${index}-${column}`, "aria-readonly": locks[column] && "true" };
    return marked(make(/^-?\d+$/.test(text) ? ".number" : "", keys, { "data-letter": letters[column] }, text), column);
  };
  const heading = marked(make("", { role: "rowheader" }, isLast ? "+" : String(number || "")), -1);
  const isAside = index > 0 && !isCard && !isLast;
  return make(`.grid-row.${isAside ? "aside" : ""}`, { role: "row" }, heading, cells.map(cellNode));
}
