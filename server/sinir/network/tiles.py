"""The passes for a tile of patterns at once, while the weights stand still.

A tile's signals lie one pattern after another, and `starts` says where each begins. Every sum takes its terms in the
same order whatever the tile's size, so a batch gives the same numbers wherever it is cut.
"""

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.network.compiling import inline, kernel
from sinir.network.crew import claim, claim_next, meet
from sinir.network.passes import (
    Signals,
    combine_inputs,
    fetch_row,
    find_deltas,
    fire,
    size_of_inputs,
    start_sequence,
    take_inputs,
)
from sinir.network.plan import Block, Plan
from sinir.network.records import entry
from sinir.network.striding import Four, four_from, strides
from sinir.network.sums import BAND, add_down_column, pass_back_sums
from sinir.network.tables import SUM
from sinir.network.vectors import Loader, Vector, item, lanes, load, load_two, store, where

PART = 16  # The patterns that go through the network together.
MOST_TILES = 32  # In one task of predicting. Claiming one costs nearly as much as a small network's tile.
DEPTH = 64  # The terms of a sum that are added at a time, so that their vectors stay in the cache.

Offsets = NDArray[np.uint64]
Matrix = tuple[Floats, int, int]  # An array, where the matrix starts, and the step between rows.


@inline
def add_products(sums: Matrix, numbers: Floats, outer: Offsets, inner: Offsets, vectors: Matrix, width: int) -> None:
    """sums[i] += Σₖ numbers[outer[i] + inner[k]] · vectors[k], for rows of this width."""
    step = lanes(numbers)
    in_threes = max(width - (0, 4 * step, 2 * step)[width // step % 3], 0)  # A lone vector would leave the CPU waiting.
    for top in strides(0, len(inner), DEPTH):
        some, rows = inner[top : top + DEPTH], (vectors[0], vectors[1] + top * vectors[2], vectors[2])
        for first in strides(0, len(outer), 4):
            for lane in strides(0, in_threes, 3 * step):
                _add_to_four_rows(load_two, sums, numbers, outer, some, rows, first, lane, True)
            for lane in strides(in_threes, width - step, 2 * step):
                _add_to_four_rows(load_two, sums, numbers, outer, some, rows, first, lane, False)
            if width == step:
                _add_to_four_rows(load, sums, numbers, outer, some, rows, first, 0, False)


@inline
def _add_to_four_rows(
    fetch: Loader,
    sums: Matrix,
    numbers: Floats,
    outer: Offsets,
    inner: Offsets,
    vectors: Matrix,
    first: int,
    lane: int,
    has_third: bool,
) -> None:
    """The sums stay in registers: what `fetch` takes of each row, and perhaps a third vector."""
    (into, start, stride), (terms, at, step), third = sums, vectors, 2 * lanes(numbers) if has_third else 0
    i, j, k, m = four_from(first, 1, len(outer) - 1)
    from_a, from_b, from_c, from_d = item(outer, 0, i), item(outer, 0, j), item(outer, 0, k), item(outer, 0, m)
    i, j, k, m = four_from(start + lane + first * stride, stride, start + lane + (len(outer) - 1) * stride)
    a, b, c, d = fetch(into, i), fetch(into, j), fetch(into, k), fetch(into, m)
    e, f, g, h = load(into, i + third), load(into, j + third), load(into, k + third), load(into, m + third)
    for index in range(len(inner)):
        place, offset = at + lane + index * step, item(inner, 0, index)
        vector, more = fetch(terms, place), load(terms, place + third)
        p, q = item(numbers, from_a, offset), item(numbers, from_b, offset)
        r, s = item(numbers, from_c, offset), item(numbers, from_d, offset)
        a, e, b, f = a + vector * p, e + more * p, b + vector * q, f + more * q
        c, g, d, h = c + vector * r, g + more * r, d + vector * s, h + more * s
    _store_four(into, (i, j, k, m), 0, a, b, c, d)
    if has_third:
        _store_four(into, (i, j, k, m), third, e, f, g, h)


@inline
def _store_four(into: Floats, places: Four, lane: int, a: Vector, b: Vector, c: Vector, d: Vector) -> None:
    store(into, places[0] + lane, a)
    store(into, places[1] + lane, b)
    store(into, places[2] + lane, c)
    store(into, places[3] + lane, d)


@inline
def forward_tile(plan: Plan, weights: Floats, tile: Signals, starts: Offsets) -> None:
    """What `forward` does, for patterns whose inputs have been taken."""
    first, slots = int(item(starts, 0, 0)), plan.slots
    end = first + len(starts) * slots
    for index in range(len(plan.blocks)):
        block = entry(plan.blocks, index)
        first_slot, first_weight, width = block.first_slot, block.first_weight, block.width
        if block.combine == SUM and width > 1 and len(starts) > 1:
            for at in strides(first + first_slot, end, slots):
                for lane in strides(0, width, lanes(weights)):
                    store(tile.net, at + lane, load(weights, first_weight + lane))
            sources = plan.sources[block.first_row + 1 : block.first_row + block.rows]
            nets, rows = (tile.net, first + first_slot, slots), (weights, first_weight + width, width)
            add_products(nets, tile.out, starts, sources, rows, width)
        else:
            for at in strides(first, end, slots):
                combine_inputs(plan, block, weights, tile.out[at:], tile.net[at:])
        fire(plan, block, tile, first, end)


@inline
def backward_tile(plan: Plan, weights: Floats, tile: Signals, starts: Offsets) -> None:
    """Carries the errors back through blocks that all sum, and leaves every δ."""
    first, slots = int(item(starts, 0, 0)), plan.slots
    end = first + len(starts) * slots
    for index in range(len(plan.blocks) - 1, -1, -1):
        block = entry(plan.blocks, index)
        for at in strides(first, end, slots):
            find_deltas(block, tile, at)
        band = block.rows if block.width == 1 else BAND * (128 // block.width + 1)
        for top in strides(block.given_rows, block.rows, band):
            for at in strides(first, end, slots):
                pass_back_sums(plan, block, weights, tile.delta, tile.error, top, min(top + band, block.rows), at)


@inline
def add_gradient(plan: Plan, block: Block, tile: Signals, starts: Offsets, top: int, bottom: int, sink: Floats) -> None:
    """Adds every pattern's δ·x to the places in `sink` of these rows of weights, if they may learn."""
    width, first = block.width, block.first_weight + top * block.width
    if width == 1:
        for at in strides(0, len(starts) * plan.slots, plan.slots):
            add_down_column(plan, block, tile.out, at, sink, item(tile.delta, at, block.first_slot))
        return
    sources = plan.sources[block.first_row + top : block.first_row + bottom]
    add_products((sink, first, width), tile.out, sources, starts, (tile.delta, block.first_slot, plan.slots), width)
    for at in strides(first, first + len(sources) * width * block.masked, lanes(sink)):
        store(sink, at, where(load(plan.trainable, at), load(sink, at), 0.0))


@kernel
def respond(
    board: Ints,
    member: int,
    plan: Plan,
    weights: Floats,
    tile: Signals,
    starts: Offsets,
    inputs: Floats,
    resets: Flags,
    slots: Ints,
    responses: Floats,
    sizes: Floats,
) -> None:
    """Fills `responses` with the outputs at `slots` for each row of `inputs`.

    Each member has a row of `starts`, and adds up the `size_of_inputs` in its entry of `sizes`.
    """
    own, count = starts[member], starts.shape[1]
    share = count * min(len(inputs) // (count * 8 * len(starts)) + 1, MOST_TILES)
    tasks = (len(inputs) + share - 1) // share
    task = claim(board, member, 0, tasks)
    while task >= 0:
        size = 0.0
        for first in strides(task * share, min((task + 1) * share, len(inputs)), count):
            end = min(first + count, len(inputs))
            if len(plan.delayed) and resets[first]:
                start_sequence(plan, tile)
            for row in range(first, end):
                take_inputs(plan, tile.out, inputs, row, int(item(own, 0, row - first)))
            forward_tile(plan, weights, tile, own[: end - first])
            for row in range(first, end):
                at = int(item(own, 0, row - first))
                fetch_row(inputs, min(row + count, len(inputs) - 1))
                size += size_of_inputs(plan, tile.out, at)
                for column in range(len(slots)):
                    responses[np.uint64(row), np.uint64(column)] = item(tile.out, at, item(slots, 0, column))
        sizes[member] += size
        task = claim_next(board, member, 0, tasks)
    meet(board, member, tasks)
