// Cells as spreadsheets put them on the clipboard: tabs between them, and quotes round one that has a tab or a line end.

const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy;

export function cellsIn(pasted) {
  const text = pasted.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const rows = [[]];
  for (const [whole, quoted, bare, after] of text.matchAll(CELL)) {
    // Quotes are the cell's own, unless it needed them.
    const wasQuoted = quoted !== undefined && /["\t\n]/.test(quoted);
    rows.at(-1).push(wasQuoted ? quoted.replaceAll('""', '"') : (bare ?? whole.slice(0, quoted.length + 2)));
    if (!after) break;
    if (after === "\n") rows.push([]);
  }
  return rows;
}

const spelt = (cell) => (/[\t\n]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export const textOf = (rows) => rows.map((cells) => cells.map(spelt).join("\t")).join("\n");
