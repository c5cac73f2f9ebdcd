import { computed } from "@preact/signals";

/**
 * A computed value for which an equal result is no change, although each frame brings new objects.
 * @template Value
 * @param {() => Value} compute It gives plain data.
 * @returns {import("@preact/signals").ReadonlySignal<Value>}
 */
export function steady(compute) {
  const text = computed(() => JSON.stringify(compute()));
  return computed(() => JSON.parse(text.value));
}
