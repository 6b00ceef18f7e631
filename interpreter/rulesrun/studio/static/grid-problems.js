// Which cell of a sheet a problem belongs to.

const isAfter = ({ line, column }, startLine, startColumn) => line > startLine || (line === startLine && column >= startColumn);
const holds = (extent, place) => extent && isAfter(place, extent[0], extent[1]) && !isAfter(place, extent[2], extent[3] + 1);

// Gives {row, column}, or null if it is elsewhere. The column is -1 for a problem of the whole row.
export function cellOf(problem, sheet, sheets) {
  if (problem.file !== sheet.file) return null;
  if (!sheet.letters.length) {
    const place = { line: problem.line, column: problem.column ?? Infinity };
    const row = sheet.rows.findIndex(({ extent }) => extent && extent[0] <= place.line && place.line <= extent[2]);
    const cell = Object.entries(sheet.rows[row]?.extents ?? {}).find(([, extent]) => holds(extent, place));
    return row < 0 ? null : { row, column: cell ? Number(cell[0]) : -1 };
  }
  if (problem.table !== sheet.table && sheets.some((other) => other.table === problem.table)) return null;
  const row = sheet.rows.findIndex(({ number }) => number === (problem.row || problem.line));
  return row < 0 ? null : { row, column: sheet.letters.indexOf(problem.letter) };
}
