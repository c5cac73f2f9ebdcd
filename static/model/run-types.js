/** The shapes of kept runs and comparisons. They are built in server/sinir/live/comparing_frames.py. */

/**
 * @typedef {object} KeptRun
 * @property {number} id
 * @property {string} name
 * @property {boolean} isAutomatic
 * @property {boolean} opens False if only its curve was kept.
 * @property {Record<string, string>} facts
 * @property {string} measure What its errors are.
 * @property {number} epoch
 * @property {Float64Array} epochs
 * @property {Float64Array} errors
 * @property {[part: string, metric: string, value: number] | null} score
 */

/** @typedef {Record<"epochs" | "low" | "median" | "high", Float64Array>} Band */

/**
 * @typedef {object} Row One combination, with its medians over the seeds.
 * @property {string} label
 * @property {number | null} success_rate
 * @property {number | null} epochs_to_goal
 * @property {number | null} seconds_to_goal
 * @property {number | null} error
 * @property {number | null} validation_error
 * @property {number | null} score
 * @property {number} diverged
 * @property {Record<string, any[]>} runs A list for each property, with the best run first.
 * @property {Record<string, Band>} bands By curve.
 */

/**
 * @typedef {object} Part
 * @property {"race" | "sweep" | "search"} kind
 * @property {string} note
 * @property {string | null} goal
 * @property {string} measure
 * @property {[metric: string, rows: string] | null} metric
 * @property {number | null} presentationsAnEpoch If the runs' length is in presentations.
 * @property {number | null} window
 * @property {number} seeds
 * @property {boolean} isGoing
 * @property {number} share Of the work, or of a search's time, that is done.
 * @property {number} ended
 * @property {number} trials
 * @property {string | null} problem
 * @property {number | null} testScore
 * @property {Row[]} rows
 */

/** @typedef {"kept" | "race" | "sweep" | "search" | "momentum"} Mode */
/** @typedef {{number: number, kind: Mode, parts: Part[], isTaking: boolean, problem: string | null}} Comparison */
/** @typedef {{facts: Record<string, string>, rivals: string[], size: number | null}} Present Sent while the tab is open. */

export {};
