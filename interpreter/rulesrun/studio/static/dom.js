// The table's helpers for building elements, in which text always goes in as text.

export { button, byId, fill, make } from "../table/static/dom.js";
