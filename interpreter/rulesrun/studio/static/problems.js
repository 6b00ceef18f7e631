// A mistake in the rules, as a row that opens its place.

import { make } from "./dom.js";
import { capital, lastPart } from "./talk.js";

export function problemRow(problem, reveal) {
  const { file, line, cell, severity, message, hint, code } = problem;
  const place = file ? `${lastPart(file)}, ${cell ? "row" : "line"} ${problem.row || line}` : "a bundled library";
  return make("li", make(`button.problem.${severity}`, { click: () => reveal(problem), title: `${severity}: ${code}` },
    make("span.message", capital(message)), make("small", place), hint && make("span.hint", capital(hint))));
}
