/** The shapes of what the server sends. They are built in server/sinir/live. */

/**
 * @typedef {object} Neuron
 * @property {number} id
 * @property {number} row Its place in the server's arrays, or -1 until the server has it.
 * @property {string} role
 * @property {string} label
 * @property {number} x
 * @property {number} y
 * @property {number} group
 * @property {string} combine
 * @property {string} activation
 * @property {number} steepness
 * @property {number} threshold
 * @property {number} scale
 * @property {number} offset
 * @property {boolean} bias_frozen
 * @property {string} class_label
 */

/** @typedef {{id: number, name: string, layout: string, competition: string, columns: number, slices: number}} Group */
/** @typedef {{source: number, target: number, kind: string, frozen: boolean, row: number}} Link */
/** @typedef {[source: number, target: number, kind: string]} LinkKey */
/** @typedef {Record<string, any>} Columns A list, or one value for every row, under each property's name. */
/** @typedef {{source: Int32Array, target: Int32Array, kind: Uint8Array, frozen: Uint8Array}} LinkTable */
/** @typedef {{text: string, x: number, y: number}} Caption */
/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} GuideStep
 * @property {string} title
 * @property {string} text
 * @property {string} points_at
 * @property {number[]} neurons
 * @property {string} button
 * @property {Edit[]} edits
 * @property {string} drawer
 * @property {string[]} commands
 */
/** @typedef {{id: string, title: string, hidden: string[], live: boolean}} VisitedLink */

/** @typedef {{do: string} & Record<string, any>} Edit */
/** @typedef {{label: string, edits: Edit[]}} Fix */
/** @typedef {{message: string, neurons?: number[], links?: LinkKey[], fixes?: Fix[], kind?: string}} Problem A hint has a kind. */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} title
 * @property {string} help
 * @property {"bool" | "int" | "float" | "str"} type
 * @property {any} default
 * @property {number} low
 * @property {number} high
 * @property {string[]} words
 * @property {boolean} common
 * @property {string | null} only_with
 */

/**
 * @typedef {object} Catalogue
 * @property {{name: string, title: string, summary: string, settings: Setting[]}[]} rules
 * @property {{name: string, title: string, about: string, settings: Setting[]}[]} dataSets
 * @property {{name: string, title: string}[]} models
 * @property {{name: string, title: string}[]} formats
 * @property {Setting[]} choices
 * @property {Setting[]} training
 * @property {Setting[]} preparation
 * @property {{name: string, title: string, extra: string | null}[]} activations
 * @property {{name: string, title: string}[]} combines
 * @property {string[]} linkKinds
 * @property {Record<string, any>} neuronDefaults
 * @property {Record<string, any>} groupDefaults
 * @property {{name: string, title: string, model: string, notes: string}[]} examples
 * @property {{name: string, title: string, about: string}[]} guides
 */

/** @typedef {{name: string, scale: number, offset: number, classes: string[], one_neuron: boolean, fill: number}} Code */
/** @typedef {{name: string, type: string, missing: number, role: string, hasClasses: boolean}} TableColumn */
/** @typedef {{top: number, left: number, rows: (number | string | null)[][]}} TablePage */

/**
 * @typedef {object} Data
 * @property {string | null} name Of a built-in set; null for the user's own rows.
 * @property {Record<string, any>} settings
 * @property {Record<string, any>} preparation
 * @property {{training: number, validation: number, test: number}} counts
 * @property {number} rows
 * @property {TableColumn[]} columns
 * @property {string | null} task
 * @property {number} lags
 * @property {string[]} notes
 */

/**
 * @typedef {object} Project
 * @property {string} title
 * @property {string} notes
 * @property {Columns} captions
 * @property {GuideStep[]} guide
 * @property {{name: string, settings: Record<string, any>, cautions: Record<string, string>, error: string}} rule
 * @property {Record<string, any>} training
 * @property {Data | null} data
 * @property {boolean} hasImportedScaling
 * @property {{inputs: Code[], targets: Code[]} | null} encoding
 * @property {string[]} inputNames
 * @property {string[]} outputNames
 * @property {{value: any, levels: any[] | null}[]} firstRow
 * @property {Problem[]} problems
 */

/**
 * @typedef {object} Status
 * @property {string} id
 * @property {number} revision
 * @property {boolean} playing
 * @property {boolean} stepping
 * @property {number} speed Steps a second; 0 is flat out.
 * @property {"epoch" | "pattern"} step
 * @property {"unkept" | "saving" | "saved" | "failed"} saving
 * @property {string | null} notice Why it is not saved, or that it was changed elsewhere.
 * @property {number} savedRevision
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number} epoch
 * @property {number} position Patterns presented in the unfinished epoch.
 * @property {number | null} error
 * @property {{first: number, last: number, isRewound: boolean, isSeeking: boolean, note: string | null}} timeline
 * @property {string | null} stop
 */

/** @typedef {{neuron: number | null, link: LinkKey | null, value: number | null}} Exact */
/** @typedef {{links: Float32Array, biases: Float32Array}} Weights */
/** @typedef {{epoch: number, description: string}} Change */
/** @typedef {{epochs: number[], curves: (number | null)[][], changes: Change[]}} History */
/** @typedef {{title: string, low: number, high: number}} Axis */
/** @typedef {{kind: string} & Record<string, any>} Picture */
/** @typedef {{kind: "picture" | "curve" | "bars" | "colour", ids: Int32Array, values: Int8Array, columns: number}} Face */

/**
 * @typedef {object} Results
 * @property {string[]} [titles] Of the pictures on offer.
 * @property {Picture[]} [pictures] The chosen one, and those that go below it.
 * @property {Face[]} [responses]
 * @property {Picture | null} [activation]
 * @property {{problem?: string, ids?: Int32Array, outputs?: Float32Array, answers?: [string, any][]} | null} probe
 * @property {Record<"training" | "validation" | "unseen", Record<string, number>> | null} [scores]
 * @property {Record<string, any> | null} [headline]
 * @property {Problem[]} [remarks] What falls short, though the network can train.
 */

/**
 * @typedef {object} Frame A part is left out if the page already has it.
 * @property {Status} status
 * @property {Project} [document] Its members about the data come only when they change.
 * @property {{neurons: Columns, groups: Columns}} [neurons]
 * @property {Record<keyof LinkTable, {steps: Int32Array, repeats: Int32Array | null}>} [links]
 * @property {Exact} [exact]
 * @property {TablePage} [cells]
 * @property {Weights} [weights]
 * @property {{keep: number, epochs: Float64Array, curves: Float64Array[], changes: Change[]}} [history]
 * @property {Results} [results]
 * @property {import("./run-types.js").KeptRun[]} [kept]
 * @property {import("./run-types.js").Present} [present]
 * @property {import("./run-types.js").Comparison | null} [comparison]
 * @property {Problem[]} [hints]
 * @property {Presenter} [presenter]
 */
/** @typedef {{lesson: number | null, drawer: string | null}} Presenter For a follower: the step and the tab that are open. */

export {};
