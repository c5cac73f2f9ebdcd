"""Learns from a batch a tile of patterns at a time, and on several cores if it is large.

The crew first shares out the tile's patterns, to find their δ. It then shares out strips of the weights, to sum their
gradient over the patterns in order and, at the end of a batch, to update them.
"""

from sinir.common.arrays import Floats, Ints
from sinir.network.compiling import inline, kernel
from sinir.network.crew import claim, claim_next, crew_size, meet, together
from sinir.network.machine import Machine
from sinir.network.passes import Signals, take_inputs
from sinir.network.plan import Plan
from sinir.network.records import entry
from sinir.network.tables import SUM
from sinir.network.tiles import PART, Offsets, add_gradient, backward_tile, forward_tile
from sinir.network.vectors import item, lanes
from sinir.rules.gradient.family import blame_outputs
from sinir.rules.gradient.updates import Kept, Terms, pace_of, update
from sinir.rules.lesson import ENDS_BATCH, LEARN, Lesson
from sinir.rules.presenting import fetch_ahead, score

LARGEST_TILE, TILE_SIGNALS = 256, 1 << 16  # In patterns, and in patterns times slots.
STRIP = 1024  # Weights, roughly.


def can_be_tiled(machine: Machine) -> bool:
    return not len(machine.plan.delayed) and bool((machine.plan.blocks["combine"] == SUM).all())


def learn_in_tiles(machine: Machine, lesson: Lesson, rates: Floats, kept: Kept, terms: Terms, batch: int) -> None:
    count, weights = len(lesson.rows), len(machine.weights)
    patterns = min(batch, count, LARGEST_TILE, max(TILE_SIGNALS // machine.plan.slots // PART, 2) * PART)
    counts = float(kept.summed[0]), float(kept.updates[0])
    # Every block is a round of claims, so many thin ones are not worth sharing.
    members = crew_size(count * weights, 2 * patterns * weights // max(len(machine.plan.blocks), 2))
    tile, starts = machine.tile(patterns, PART * members if members > 1 else min(patterns, PART))
    together(
        members, PART * weights, _learn, machine.plan, machine.weights, tile, starts, lesson, rates, kept, terms, counts
    )


@kernel
def _learn(
    board: Ints,
    member: int,
    plan: Plan,
    weights: Floats,
    tile: Signals,
    starts: Offsets,
    lesson: Lesson,
    rates: Floats,
    kept: Kept,
    terms: Terms,
    counts: tuple[float, float],
) -> None:
    (summed, updates), cues, first, tasks = counts, lesson.cues, 0, 0
    while first < len(cues):
        end, learns = first + 1, cues[first] & LEARN
        while (
            end < min(first + len(starts), len(cues))
            and cues[end - 1] & ENDS_BATCH == 0
            and cues[end] & LEARN == learns
        ):
            end += 1
        parts = (end - first + PART - 1) // PART
        part = claim(board, member, tasks, parts)
        while part >= 0:
            own = _signals_of(tile, part * PART * plan.slots, member * PART * plan.slots)
            start = first + part * PART
            _find_deltas(plan, weights, own, starts[: min(PART, end - start)], lesson, start, terms.cross_entropy)
            part = claim_next(board, member, tasks, parts)
        tasks += parts
        meet(board, member, tasks)
        if learns:
            summed, ends_batch = summed + (end - first), cues[end - 1] & ENDS_BATCH != 0
            pace = pace_of(terms, rates[end - 1], summed, updates + 1)
            for index in range(len(plan.blocks)):
                block = entry(plan.blocks, index)
                height = block.rows if block.width == 1 else (STRIP // block.width // 8 + 1) * 8
                strips = (block.rows + height - 1) // height
                strip = claim(board, member, tasks, strips)
                while strip >= 0:
                    top, bottom = strip * height, min((strip + 1) * height, block.rows)
                    add_gradient(plan, block, tile, starts[: end - first], top, bottom, kept.descent)
                    if ends_batch:
                        at = block.first_weight + top * block.width
                        update(
                            plan,
                            weights,
                            kept,
                            terms,
                            pace,
                            at - at % lanes(weights),
                            at + (bottom - top) * block.width,
                        )
                    strip = claim_next(board, member, tasks, strips)
                tasks += strips
            meet(board, member, tasks)
            if ends_batch:
                summed, updates = 0.0, updates + 1
        first = end
    if not member:
        kept.summed[0], kept.updates[0] = summed, updates


@inline
def _signals_of(tile: Signals, part: int, member: int) -> Signals:
    """A part's outputs and δ, from slot `part` on. The rest do not outlast it, and reuse the room from `member` on."""
    net, slope, error, direct = tile.net[member:], tile.slope[member:], tile.error[member:], tile.direct[member:]
    return Signals(net, tile.out[part:], slope, error, direct, tile.delta[part:], tile.initial)


@inline
def _find_deltas(
    plan: Plan, weights: Floats, tile: Signals, starts: Offsets, lesson: Lesson, first: int, cross_entropy: bool
) -> None:
    """For the presentations from `first` on. Those that are only measured get no further than their error."""
    learns = lesson.cues[first] & LEARN
    for place in range(len(starts)):
        fetch_ahead(lesson, first + place)
        take_inputs(plan, tile.out, lesson.inputs, item(lesson.rows, first, place), int(item(starts, 0, place)))
    forward_tile(plan, weights, tile, starts)
    for place in range(len(starts)):
        at = int(item(starts, 0, place))
        score(plan, tile.out, lesson, first + place, at)
        if learns:
            blame_outputs(plan, tile, lesson.targets, item(lesson.rows, first, place), cross_entropy, at)
    if learns:
        backward_tile(plan, weights, tile, starts)
