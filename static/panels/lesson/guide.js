/** The lesson, above the canvas: one step at a time. */

import { computed, untracked } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "../../controls/buttons.js";
import { html } from "../../controls/html.js";
import { Icon } from "../../controls/icons.js";
import { COMMANDS } from "../../model/commands.js";
import { goTo, isFolded, isWriting, place, startWriting, step, steps } from "../../model/guide.js";
import { results } from "../../model/state.js";
import { isFollowing, offers } from "../../model/visit.js";
import { working } from "../../model/working.js";
import { effectsOf, partNamed, press } from "./guide-reach.js";
import { StepForm, StepTools } from "./guide-writing.js";

/** The panels are then below the lesson, and scrolling to one would take its text away. */
const IS_STACKED = matchMedia("(width < 900px)");
/** Some parts come and go with the pictures and the working. */
const changingParts = computed(() => String([results.value?.pictures?.map(({ title }) => title), !working.value]));

export function Guide() {
  const [index, count, shown] = [place.value, steps.value.length, step.value];
  if (!count || (isFollowing && !shown)) return null;
  const isWritten = isWriting.value && shown;
  return html`
    <section class="guide" aria-label="Lesson">
      <div class="guide-bar">
        <${Icon} name="lesson" /><span class="guide-place" data-testid="lesson-place">${index + 1} of ${count}</span>
        ${isWritten ? html`<${StepTools} />` : html`<h2>${steps.value[index].title}</h2>`}
        ${!isFollowing && !isWritten && html`<${ReadersTools} isShown=${!!shown} />`}
        ${!isFollowing && shown && html`<${BackAndNext} />`}
      </div>
      ${isWritten ? html`<${StepForm} key=${index} index=${index} step=${shown} />` : shown && html`<${Words} />`}
      ${shown && html`<${Pointer} key="${index} ${shown.points_at}" name=${shown.points_at} />`}
    </section>
  `;
}

/** @param {{isShown: boolean}} props */
function ReadersTools({ isShown }) {
  return html`
    ${isShown && offers("writeLesson") && html`<${IconButton} title="Edit the lesson" icon="write" run=${startWriting} />`}
    <${IconButton} title=${isShown ? "Fold the lesson away" : "Show the lesson"} icon="down" aria-expanded=${isShown} run=${() => (isFolded.value = isShown)} />
  `;
}

function BackAndNext() {
  const index = place.value;
  const isLast = index === steps.value.length - 1;
  return html`
    <button class="button" aria-label="Back one step" disabled=${!index} onClick=${() => goTo(index - 1)}>Back</button>
    ${
      isLast && !isWriting.value && offers("examples")
        ? html`<button class="button" onClick=${COMMANDS.examples.run}>More lessons</button>`
        : html`<button class="button" aria-label="Next step" disabled=${isLast} onClick=${() => goTo(index + 1)}>Next</button>`
    }
  `;
}

function Words() {
  const shown = steps.value[place.value];
  const effects = !isFollowing && effectsOf(shown);
  return html`
    <div class="guide-words">
      <p tabindex="0" aria-live="polite" data-testid="lesson-text">${shown.text}</p>
      ${effects && html`<button class="button primary" data-testid="lesson-button" title=${effects} onClick=${() => press(shown, place.value)}>${shown.button || "Do it"}</button>`}
    </div>
  `;
}

/** @param {{name: string}} props Opens a part of the page once, and keeps a ring around it. */
function Pointer({ name }) {
  const present = changingParts.value;
  const part = untracked(() => partNamed(name));
  useEffect(() => void (isFollowing || part?.open?.()), [part?.name]);
  useEffect(() => {
    /** @type {Element | null | undefined} */
    let element;
    const waiting = requestAnimationFrame(() => {
      element = part?.find();
      element?.setAttribute("data-pointed-at", "");
      if (!IS_STACKED.matches) element?.scrollIntoView({ block: "nearest" });
    });
    return () => {
      cancelAnimationFrame(waiting);
      element?.removeAttribute("data-pointed-at");
    };
  }, [part?.name, present]);
  return null;
}
