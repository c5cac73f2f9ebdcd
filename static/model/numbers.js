/** Numbers as text and back, the same in every locale. */

const LARGEST_IN_A_FRAME = Math.fround(3.4028235e38); // Frames carry float32, and send this for anything larger.

/**
 * Takes a point or a comma as the decimal mark. A whole number may have either, or spaces, between its thousands.
 * @param {string} text
 * @param {boolean} [whole]
 * @returns {number}
 * @throws {RangeError} With a message for the user.
 */
export function parseNumber(text, whole = false) {
  let plain = text.replace(/\s/g, "").replace("−", "-");
  if (whole && /^\d{1,3}([.,]\d{3})+$/.test(plain)) plain = plain.replace(/[.,]/g, "");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain)) {
    throw new RangeError(`Write ${plain.replace(",", "")} or ${plain.replace(",", ".")}: the comma could mean either.`);
  }
  const number = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain.replace(",", ".")) : Number.NaN;
  if (!Number.isFinite(number)) throw new RangeError("This needs a finite number, such as 0.5.");
  if (whole && !Number.isInteger(number)) throw new RangeError("This needs a whole number.");
  return number;
}

/** @type {(number: number, digits?: number) => string} To some significant digits, as a program would read it. */
export function plain(number, digits = 3) {
  const size = Math.abs(number);
  if (size !== 0 && (size < 1e-4 || size >= 1e6)) return number.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  return String(size >= 10 ** digits ? Math.round(number) : Number(number.toPrecision(digits)));
}

/** @type {(number: number, digits?: number) => string} The same with a true minus sign, for reading. */
export function pretty(number, digits) {
  if (Math.abs(number) === LARGEST_IN_A_FRAME) return number > 0 ? "> 3e38" : "< −3e38";
  return plain(number, digits).replace(/^-/, "−");
}

/** @type {(number: number, places?: number) => string} With fixed decimals, so that it stays still while it changes. */
export function fixed(number, places = 2) {
  return Math.abs(number) >= 1000
    ? pretty(number, 2)
    : number
        .toFixed(places)
        .replace(/^-(?=.*[1-9])/, "−")
        .replace("-", "");
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(share: number) => string} Never rounded up to 100%. */
export const percent = (share) => `${Math.trunc(1000 * share + 1e-9) / 10}%`.replace("-", "−");

/** @type {(moment: string) => string} */
export const dateAndTime = (moment) =>
  new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(code: {scale: number, offset: number}) => string} What is done to a column's numbers. Empty if nothing. */
export const scalingOf = ({ scale, offset }) =>
  scale === 1 && !offset ? "" : `× ${pretty(scale)} ${offset < 0 ? "−" : "+"} ${pretty(Math.abs(offset))}`;
