"""A JavaScript module, for browsers and Node."""

import json
from typing import Any, ClassVar

from numpy.typing import NDArray

from sinir.exchange.code.printer import Printer
from sinir.exchange.code.scripting import Scripting

_PREAMBLE = r"""
const { abs, cos, exp, floor, log, max, min, sin, sqrt, tanh } = Math;
?texts const plain = (text) => text.trim().replace(/\s+/g, " ").toLowerCase();
?texts const same = (text, label) => text === label;
?texts const alike = (text, label) => text !== null && plain(text) === plain(label);
"""
_INTERFACE = r"""
function read(cell, kind) {
  if (cell === null || Number.isNaN(cell) || String(cell).trim() === "") return kind === "text" ? null : NaN;
?texts   if (kind === "text") return String(cell);
?dates   if (kind === "date" && typeof cell !== "number") {
?dates     const lacksZone = typeof cell === "string" && /[T ][\d:.]+$$/.test(cell);
?dates     cell = new Date(lacksZone ? cell + "Z" : cell) / 86400000;
?dates   }
  if (Number.isNaN(Number(cell))) throw new TypeError("A value is not a " + kind + ".");
  return Number(cell);
}
?state
?state /** For the start of a sequence. Each step changes it in place. */
?state export function initialState() {
?state   return [...INITIAL_STATE];
?state }

/** The output neurons' own values, such as the probabilities of classes. */
export function activations(row$state) {
  const given = Array.isArray(row) || ArrayBuffer.isView(row) ? [...row] : INPUTS.map((name) => row[name]);
  if (given.length !== INPUTS.length || given.includes(undefined)) {
    throw new RangeError("A row needs a value, or null, for each of the $inputs INPUTS.");
  }
  const cells = given.map((cell, at) => read(cell, INPUT_TYPES[at]));
  const result = new Array($activations);
  respond(${cells}result);
  return result;
}

/** Takes raw values, as an array in the order of INPUTS or by name. Gives $result. */
export function predict(row$state) {
  const answers = new Array($answers);
  decode(activations(row$state), $results);
  return answers$only;
}

export { INPUTS, OUTPUTS };
"""


class JavaScript(Scripting):
    forms: ClassVar[dict[str, str]] = Printer.forms | {
        "def": "function {}({}) {{",
        "for": "for (let {0} = 0; {0} < {1}; {0}++) {{",
        "declare": "let {} = {}",
        "zeros": "const {} = new Float64Array({})",
        "raise": "throw new RangeError({})",
    }
    indent = "  "
    renamed: ClassVar[dict[str, str]] = {"isnan": "Number.isNaN", "==": "===", "!=": "!=="}

    def literal(self, text: str) -> str:
        return json.dumps(text).replace("<", "\\u003c")  # So that it can stand in a script element.

    def declared(self, name: str, array: NDArray[Any]) -> str:
        return f"const {name}"

    def preamble(self) -> str:
        return self.filled_in(_PREAMBLE)

    def interface(self) -> str:
        return self.scripted(_INTERFACE)

    def usage(self) -> str:
        start = "const state = network.initialState(); // Once for each sequence.\n" * ("state" in self.row)
        call = self.call("new Array({}).fill(0)").replace('"__proto__":', '["__proto__"]:')  # Or it is no property.
        return f'import * as network from "./network.mjs";\n\n{start}console.log(network.{call});\n'
