/** The data's table, to read and to type in. A column's heading sets its name, its type and what it is for. */

import { useEffect } from "preact/hooks";
import { edit } from "../../connection/socket.js";
import { Select, TextInput, titled } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { Icon } from "../../controls/icons.js";
import { pretty, scalingOf } from "../../model/numbers.js";
import { project, tablePage } from "../../model/state.js";
import { cells } from "../../model/view.js";
import { TYPES } from "./import-table.js";

/** @import { Data, TableColumn } from "../../model/types.js" */

const [PAGE_ROWS, PAGE_COLUMNS] = [8, 40];
const USES = [
  { name: "input", title: "Input" },
  { name: "target", title: "Predict" },
  { name: "ignored", title: "Left out" },
  { name: "sequence", title: "Sequence" },
  { name: "remove", title: "Remove it" },
];

export function Table() {
  useEffect(() => {
    cells.value ??= [0, 0];
  }, []);
  const [data, page] = [project.value?.data, tablePage.value];
  if (!data) return html`<p class="drawer-note">This network has no rows with it.</p>`;
  if (!page) return null;
  const { top, left, rows } = page;
  const columns = data.columns.slice(left, left + PAGE_COLUMNS);
  const scrollTo = (/** @type {number} */ row, column = left) =>
    (cells.value = [Math.max(0, Math.min(row, data.rows - PAGE_ROWS)), column]);

  const addRow = () => {
    edit({ do: "add_rows" });
    cells.value = [Math.max(0, data.rows + 1 - PAGE_ROWS), left];
  };

  /** @type {(text: string, row: number, column: number) => void} Rows are added if the paste needs them. */
  function fill(text, row, column) {
    const lines = text.replace(/\r?\n$/, "").split(/\r\n?|\n/);
    const names = /** @type {Data} */ (data).columns.slice(column).map(({ name }) => name);
    const width = Math.max(...lines.map((line) => line.split("\t").length));
    const added = unusedNames(/** @type {Data} */ (data), width - names.length);
    const typed = lines.flatMap((line, down) =>
      line.split("\t").map((cell, across) => [row + down, [...names, ...added][across], cell]),
    );
    const count = row + lines.length - /** @type {Data} */ (data).rows;
    edit(...added.map((name) => ({ do: "add_column", name })), ...(count > 0 ? [{ do: "add_rows", count }] : []), {
      do: "set_cells",
      cells: typed,
    });
  }
  /** @type {(value: unknown, row: number, column: number) => unknown} */
  function cell(value, row, column) {
    /** @param {ClipboardEvent & {currentTarget: HTMLElement}} event */
    function onPaste(event) {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!/[\t\n]/.test(text.trim())) return;
      event.preventDefault();
      event.currentTarget.blur();
      fill(text, row, left + column);
    }
    return html`<td><${TextInput} aria-label="${columns[column]?.name}, row ${row + 1}" value=${String(value ?? "")} onPaste=${onPaste}
      commit=${(/** @type {string} */ typed) => fill(typed, row, left + column)} /></td>`;
  }
  return html`
    <div class="table-drawer">
      <div class="scrolling" onWheel=${(/** @type {WheelEvent} */ { deltaY }) => deltaY && scrollTo(top + Math.sign(deltaY) * 2)}>
        <table class="sheet data">
          <thead><tr><td></td>${columns.map((column) => html`<${Heading} key=${column.name} ...${{ column, data }} />`)}</tr></thead>
          <tbody>
            ${rows.map(
              (values, down) => html`<tr key=${top + down}>
                <th scope="row"><button class="button quiet" aria-label="Remove row ${top + down + 1}" title="Remove this row"
                  onClick=${() => edit({ do: "set_rows", remove: [top + down] })}>${top + down + 1}<${Icon} name="close" /></button></th>
                ${values.slice(0, columns.length).map((value, column) => cell(value, top + down, column))}
              </tr>`,
            )}
          </tbody>
        </table>
      </div>
      <div class="controls">
        <button class="chip" onClick=${addRow}>Add a row</button>
        <button class="chip" onClick=${() => edit({ do: "add_column", name: unusedNames(data, 1)[0] })}>Add a column</button>
        ${data.rows > PAGE_ROWS && html`<input type="range" aria-label="First row" max=${data.rows - PAGE_ROWS} value=${top} onInput=${(/** @type {any} */ event) => scrollTo(event.target.valueAsNumber)} />`}
        ${
          data.columns.length > PAGE_COLUMNS &&
          html`<input type="range" aria-label="First column" max=${data.columns.length - PAGE_COLUMNS} value=${left} onInput=${(/** @type {any} */ event) => scrollTo(top, event.target.valueAsNumber)} />`
        }
      </div>
    </div>
  `;
}

/** @type {(data: Data, count: number) => string[]} */
function unusedNames({ columns }, count) {
  const candidates = Array.from(
    { length: columns.length + Math.max(count, 0) },
    (_, place) => `column ${columns.length + place + 1}`,
  );
  return candidates.filter((name) => !columns.some((column) => column.name === name)).slice(0, Math.max(count, 0));
}

/** @type {(column: TableColumn) => string} What the network gets for it. */
function encodingOf({ name, missing }) {
  const { inputs = [], targets = [] } = project.value?.encoding ?? {};
  const code = [...inputs, ...targets].find((each) => each.name === name);
  if (!code) return "";
  if (code.classes.length)
    return `${code.classes.length} classes, ${code.one_neuron ? "on one neuron" : "a neuron each"}`;
  const scaling = scalingOf(code) || "as it is";
  return missing && inputs.includes(code) ? `${scaling}; gaps ${pretty(code.fill)}` : scaling;
}

/** @param {{column: TableColumn, data: Data}} props */
function Heading({ column, data }) {
  const { name, type, role, hasClasses } = column;
  /** @param {string} chosen */
  function setRole(chosen) {
    if (chosen === "remove") return edit({ do: "remove_column", name });
    const having = (/** @type {string} */ wanted) =>
      data.columns.filter((each) => (each.name === name ? chosen : each.role) === wanted).map((each) => each.name);
    const sequence = chosen === "sequence" ? name : (having("sequence")[0] ?? null);
    edit({ do: "choose_columns", targets: having("target"), ignored: having("ignored"), sequence });
  }
  /** @param {string} chosen */
  function setType(chosen) {
    const others = data.columns.filter((each) => each.hasClasses && each.name !== name).map((each) => each.name);
    const stored = chosen === "classes" ? "number" : chosen;
    const categorical = chosen === "classes" ? [...others, name] : others;
    edit(
      ...(stored === type ? [] : [{ do: "retype_column", name, type: stored }]),
      ...(stored === "number" ? [{ do: "choose_columns", categorical }] : []),
    );
  }
  return html`
    <th class=${role}>
      <${TextInput} aria-label="Name of ${name}" value=${name} commit=${(/** @type {string} */ to) => edit({ do: "rename_column", name, to: to.trim() })} />
      <div class="controls">
        <${Select} aria-label="Use of ${name}" value=${role} options=${USES} commit=${setRole} />
        <${Select} aria-label="Type of ${name}" value=${type === "number" && hasClasses ? "classes" : type} options=${[...TYPES, ...titled(["classes"])]} commit=${setType} />
      </div>
      <small title=${encodingOf(column)}>${encodingOf(column)}</small>
    </th>
  `;
}
