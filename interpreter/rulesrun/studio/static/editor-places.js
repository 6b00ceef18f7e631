// Between CodeMirror's offsets and the lines and columns of messages, which count from 1.

export function offsetOf(doc, line, column) {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

export const rangeOf = (doc, place) => ({
  from: offsetOf(doc, place.line, place.column),
  to: offsetOf(doc, place.endLine, place.endColumn),
});

export function positionOf(doc, offset) {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from + 1 };
}
