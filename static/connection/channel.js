/**
 * One project's socket. It sends commands one at a time and in order, and keeps each change until it is saved.
 *
 * After a break, the server's receipts say which changes it has. The rest are sent again if the project is as the page
 * left it. If not, they wait for the user's word.
 */

import { signal } from "@preact/signals";
import { io } from "socket.io-client";
import { build, guest, limits } from "../model/start.js";
import { keep } from "./outbox.js";
import { renumber } from "./renumbering.js";
import { unpack } from "./unpack.js";

/** @import { Frame, Problem, Status, VisitedLink } from "../model/types.js" */
/** @import { Change, Outbox } from "./outbox.js" */
/** @typedef {{id: string, revision: number, problem?: Problem, isGone?: boolean, mayPass?: boolean}} Answer */
/** @typedef {Answer & {receipts?: Record<string, number>, isPresented?: boolean, isOutdated?: boolean, link?: VisitedLink}} Opened */
/** @typedef {{event: string, message: Record<string, any>, change?: Change, isLate?: boolean, done: (answer: Answer) => void}} Request */
/** @typedef {{channel: Channel, cause?: string}} Hold Without a cause: the project was changed elsewhere. */

const CHANGES = ["edit", "paste", "undo", "redo"];
const WITH_REVISION = ["edit", "paste"];
const RETRY_MILLISECONDS = 2000;

/** @type {import("@preact/signals").Signal<Hold[]>} The channels whose changes wait for the user's word. */
export const holds = signal([]);

export class Channel {
  /** @type {Request[]} */
  #queue = [];
  #isOpen = false;
  #isAwaited = false; // The first of the queue is on its way.
  #number = 0;
  /** @type {Status | undefined} */
  #status;
  /** @type {Frame["neurons"]} */
  #tables;
  isKept = true; // False if the browser has no room for the outbox.
  wasDiscarded = false;
  socket = io({
    transports: ["websocket"],
    query: guest ? { guest } : {},
    forceNew: true,
    autoConnect: false,
    reconnectionDelay: 300,
    reconnectionDelayMax: RETRY_MILLISECONDS,
  });

  /**
   * @param {Outbox} outbox
   * @param {object} on
   * @param {(answer: Opened) => void} on.open
   * @param {(frame: Frame, acknowledge: () => void) => void} on.frame
   * @param {(problem: Problem) => void} on.refusal Of a change that nobody awaits any more.
   * @param {(problem?: Problem) => void} [on.away]
   * @param {() => void} [on.empty] When the last change is saved, or given up.
   */
  constructor(outbox, on) {
    this.outbox = outbox;
    this.on = on;
    this.#number = outbox.changes.at(-1)?.number ?? 0;
    this.socket.on("connect", () => this.#open());
    this.socket.on("ended", () => this.#open());
    this.socket.on("disconnect", () => this.#lose());
    this.socket.on("connect_error", ({ message }) => this.#lose(this.socket.active ? undefined : { message }));
    this.socket.on("frame", (header, arrays, acknowledge = () => {}) =>
      this.#take(unpack(header, arrays), acknowledge),
    );
  }

  /** The changes that the server has not made. */
  get unmade() {
    return this.outbox.changes.filter(({ result }) => result === undefined);
  }

  /** @type {(event: string, message: Record<string, any>) => Promise<Answer>} */
  request(event, message) {
    return new Promise((done) => {
      // The server would hang up on it, each time that it was sent again.
      if (new Blob([JSON.stringify(message)]).size > 0.99 * limits.message * 2 ** 20) {
        return done({ ...this.#unchanged(), problem: { message: `One edit can be at most ${limits.message} MB.` } });
      }
      const change = CHANGES.includes(event) ? { event, message, number: ++this.#number } : undefined;
      if (change) this.#keep([...this.outbox.changes, change]);
      this.#queue.push({ event, message, change, done, isLate: !this.#isOpen });
      this.#sendNext();
    });
  }

  /** Sends the changes that were held, onto the project as it is now. */
  goOn() {
    for (const change of this.unmade) change.basis = undefined;
    if (this.#tables)
      renumber(
        this.unmade.flatMap(({ message }) => message.edits ?? []),
        this.#tables,
      );
    this.#open(true);
  }

  discard() {
    const dropped = this.#queue.filter(({ change }) => change);
    this.#queue = this.#queue.filter(({ change }) => !change);
    this.wasDiscarded = true;
    this.#keep([]);
    for (const { done } of dropped) done({ ...this.#unchanged(), revision: -1 });
    this.#open();
  }

  #unchanged() {
    return { id: this.outbox.opening.project, revision: this.outbox.revision };
  }

  #open(isAnyway = false) {
    this.#isOpen = this.#isAwaited = false;
    holds.value = holds.value.filter(({ channel }) => channel !== this);
    if (!this.socket.connected) return;
    this.socket.emit("open", { ...this.outbox.opening, build }, (/** @type {Opened} */ answer) => {
      this.on.open(answer);
      if (answer.isOutdated) return; // The outbox waits for the new page.
      if (answer.mayPass) setTimeout(() => this.#isOpen || this.#open(isAnyway), RETRY_MILLISECONDS);
      else if (answer.problem && this.outbox.changes.length) this.#hold(answer.problem.message);
      if (answer.problem || !answer.receipts) return;
      const isAsLeft = this.#reconcile(answer);
      if (!isAsLeft && !isAnyway) return this.#hold();
      [this.outbox.opening.project, this.outbox.revision, this.#isOpen] = [answer.id, answer.revision, true];
      this.#keep(this.outbox.changes);
      this.#sendNext();
    });
  }

  /**
   * Queues the changes that the server lacks, and settles those whose answers were lost.
   * @param {Opened} answer
   * @returns {boolean} Whether nobody else has changed what they are meant for.
   */
  #reconcile(answer) {
    const { page, changes, opening, revision } = this.outbox;
    const last = answer.receipts?.[page] ?? 0;
    const requestOf = (/** @type {Change} */ change) => this.#queue.find((each) => each.change === change);
    /** @type {Request[]} */
    const lost = [];
    for (const change of changes) {
      change.result = change.number <= last ? Math.min((change.basis ?? 0) + 1, answer.revision) : undefined;
      if (change.result !== undefined) requestOf(change)?.done({ ...answer, revision: change.result });
      else if (!requestOf(change)) {
        lost.push({ ...change, change, done: ({ problem }) => problem && this.on.refusal(problem) });
      }
    }
    // Any other command that was on its way may have been obeyed, but can only repeat a step of training.
    this.#queue = [...lost, ...this.#queue.filter(({ change }) => change?.result === undefined)];
    for (const request of this.#queue) request.isLate = true;
    const expected = this.unmade[0]?.basis ?? Math.max(revision, ...changes.map(({ result = 0 }) => result));
    const isNewDraft = answer.id !== opening.project;
    return !this.unmade.length || isNewDraft || expected === answer.revision;
  }

  #sendNext() {
    if (!this.#isOpen || this.#isAwaited || !this.#queue.length) return;
    this.#isAwaited = true;
    const [request, { page, revision }] = [this.#queue[0], this.outbox];
    const { event, message, change } = request;
    if (change) {
      change.basis = revision;
      this.#keep(this.outbox.changes);
    }
    const more = {
      ...(WITH_REVISION.includes(event) && { revision }),
      ...(change && { receipt: [page, change.number] }),
    };
    this.socket.emit(event, { ...message, ...more }, (/** @type {Answer} */ answer) => this.#answered(request, answer));
  }

  /** @type {(request: Request, answer: Answer) => void} */
  #answered({ change, isLate, done }, answer) {
    this.#isAwaited = false;
    if (change && answer.problem && answer.revision !== change.basis) return this.#hold();
    if (change && answer.mayPass && isLate) return this.#hold(answer.problem?.message);
    this.#queue.shift();
    // Another tab's revision is taken on only where none of this page's changes was meant for an earlier one.
    if (change) change.result = this.outbox.revision = (change.basis ?? 0) + (answer.problem ? 0 : 1);
    if (!this.unmade.length || !(change || isLate))
      this.outbox.revision = Math.max(this.outbox.revision, answer.revision);
    if (change) this.#keep(this.outbox.changes.filter((each) => each !== change || !answer.problem));
    done(answer);
    this.#sendNext();
  }

  /** @type {(frame: Frame, acknowledge: () => void) => void} */
  #take(frame, acknowledge) {
    const { id, saving, savedRevision } = frame.status;
    // From then on, making it again from its example or link would put the later edits onto the wrong network.
    if (saving === "saved" || savedRevision) this.outbox.opening = { project: id };
    this.#status = frame.status;
    this.#tables = frame.neurons ?? this.#tables;
    this.outbox.title = frame.document?.title ?? this.outbox.title;
    if (this.#isOpen && !this.unmade.length)
      this.outbox.revision = Math.max(this.outbox.revision, frame.status.revision);
    this.on.frame(frame, acknowledge);
    if (this.#isOpen && this.outbox.changes.length) this.#keep(this.outbox.changes, true);
  }

  /** @type {(changes: Change[], onlyIfFewer?: boolean) => void} Less those that the server has saved. */
  #keep(changes, onlyIfFewer = false) {
    const { saving, revision = -1, savedRevision = -1 } = this.#status ?? {};
    const safe = saving === "unkept" ? revision : savedRevision;
    this.outbox.changes = changes.filter(({ result = Infinity }) => result > safe);
    if (!onlyIfFewer || this.outbox.changes.length < changes.length) this.isKept = keep(this.outbox);
    if (!this.outbox.changes.length) this.on.empty?.();
  }

  /** @param {string} [cause] */
  #hold(cause) {
    this.#isOpen = false;
    holds.value = [...holds.value, { channel: this, cause }];
  }

  /** @param {Problem} [problem] */
  #lose(problem) {
    this.#isOpen = this.#isAwaited = false;
    this.#status = undefined;
    this.on.away?.(problem);
    // Socket.IO gives up when the server turns it away.
    if (problem) setTimeout(() => this.socket.connect(), RETRY_MILLISECONDS);
  }
}
