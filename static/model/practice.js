/** Judges a number that a student has worked out. */

import { parseNumber } from "./numbers.js";

const COARSEST = 0.01; // An answer may be rounded, but not by more than this share.

/**
 * @param {string} typed
 * @param {number} right
 * @param {number} digits Of the numbers that the student was shown, whose rounding carries into the answer.
 * @returns {string | null} What is wrong with it, if anything.
 */
export function faultOf(typed, right, digits) {
  const answer = parseNumber(typed);
  const [, decimals = "", tens = "0"] = typed.replace(/\s/g, "").match(/(?:[.,](\d*))?(?:e([-+]?\d+))?$/i) ?? [];
  const lastPlace = 10 ** (Number(tens) - decimals.length);
  const allowed = Math.max(lastPlace, 10 ** (2 - digits) * Math.abs(right));
  const isNear = (/** @type {number} */ value, share = COARSEST) =>
    Math.abs(value - right) <= Math.min(allowed, share * Math.abs(right)) + 1e-12;
  if (isNear(answer)) return null;
  if (isNear(-answer)) return "The size is right, but look at the sign.";
  if (isNear(answer, 0.5)) return "Close. Give more digits.";
  return "Not quite. Try again.";
}
