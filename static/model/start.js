/** What the server wrote into the page. */

/**
 * @type {{
 *   opening: Record<string, string>,
 *   catalogue: import("./types.js").Catalogue,
 *   build: string,
 *   isLocal: boolean,
 *   guest: string | null,
 *   link: import("./types.js").VisitedLink | null,
 *   limits: {file: number, message: number},
 * }}
 */
const start = JSON.parse(document.getElementById("start")?.textContent ?? "");

export const { opening, catalogue, build, isLocal, guest, link: openingLink, limits } = start;

/** An embedded page keeps nothing. Browsers may even forbid it to look at their storage. */
export const memory = guest ? null : localStorage;

/**
 * @template {{name: string}} Entry
 * @param {Entry[]} entries
 * @param {string | null | undefined} name
 */
export function named(entries, name) {
  return entries.find((entry) => entry.name === name);
}
