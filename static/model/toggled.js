/** @type {<Item>(list: Item[], items: Item[]) => Item[]} With the items that it lacks, and without those that it has. */
export const toggled = (list, items) => [...new Set(list).symmetricDifference(new Set(items))];
