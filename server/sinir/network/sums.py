"""Blocks whose neurons sum their inputs: the net inputs, and the derivatives of those."""

import numpy as np

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.plan import ONE, Block, Plan
from sinir.network.striding import four_from, strides
from sinir.network.vectors import (
    Loader,
    Vector,
    filled_like,
    four_totals,
    item,
    lanes,
    load,
    load_first,
    load_two,
    load_wide,
    load_widest,
    only_first,
    store,
    total,
)

BAND = 16  # Rows of a matrix taken together, so that a large one is read nearly in the order in which it lies.
CACHED_WEIGHTS = 4096


@inline
def weighted_sums(plan: Plan, block: Block, weights: Floats, out: Floats, net: Floats) -> None:
    """Each neuron's terms are added in the order of the rows. It may scribble on the net inputs of later blocks."""
    sources, first_row, rows, width = plan.sources, block.first_row, block.rows, block.width
    first_slot, first_weight, step = block.first_slot, block.first_weight, lanes(weights)
    if width == 1:
        sum_down_column(block, weights, out, int(item(sources, first_row, 1)), True, net)
    elif width == step:
        sums = load(weights, first_weight)
        for row in range(1, rows):
            sums += load(weights, first_weight + row * step) * item(out, 0, item(sources, first_row, row))
        store(net, first_slot, sums)
    else:
        band, widest = band_of(block), width - width % (8 * step)
        for top in strides(0, rows, band):
            for lane in strides(0, widest, 8 * step):
                _sum_rows(load_widest, plan, block, weights, out, net, lane, top, min(top + band, rows))
            for lane in strides(widest, width, 4 * step):
                _sum_rows(load_wide, plan, block, weights, out, net, lane, top, min(top + band, rows))


@inline
def sum_down_column(block: Block, weights: Floats, x: Floats, first: int, is_padded: bool, net: Floats) -> None:
    """For a block that has a width of 1, whose inputs lie in `x` from `first` on."""
    count, column, step = block.rows - 1, block.first_weight + 1, lanes(weights)
    sums = others = filled_like(weights, 0.0)  # Two sums need not wait for each other.
    in_pairs, whole = count & -2 * step, count & -step
    for row in strides(0, in_pairs, 2 * step):
        sums += load(weights, column + row) * load(x, first + row)
        others += load(weights, column + row + step) * load(x, first + row + step)
    if in_pairs < whole:
        sums += load(weights, column + in_pairs) * load(x, first + in_pairs)
    if whole < count:
        others += load(weights, column + whole) * _inputs_at(x, first + whole, count - whole, is_padded)
    summed = total(sums + others if whole else others) + item(weights, block.first_weight, 0)
    store(net, block.first_slot, only_first(filled_like(weights, summed), 1))


@inline
def _inputs_at(x: Floats, first: int, count: int, is_padded: bool) -> Vector:
    """A vector of which only `count` numbers are inputs."""
    return load(x, first) if is_padded else load_first(x, first, count)


@inline
def band_of(block: Block) -> int:
    """A matrix that fits the nearest cache is taken whole."""
    return int(BAND if block.rows * block.width > CACHED_WEIGHTS else block.rows)


@inline
def _sum_rows(
    fetch: Loader, plan: Plan, block: Block, weights: Floats, out: Floats, net: Floats, lane: int, top: int, bottom: int
) -> None:
    first_row, column, width = block.first_row, block.first_weight + lane, block.width
    sums = fetch(net, block.first_slot + lane) if top else fetch(weights, column)
    for row in strides(max(top, 1), bottom, 1):
        sums += fetch(weights, column + row * width) * item(out, 0, item(plan.sources, first_row, row))
    store(net, block.first_slot + lane, sums)


@inline
def pass_back_sums(
    plan: Plan, block: Block, weights: Floats, delta: Floats, error: Floats, top: int, bottom: int, at: int
) -> None:
    """Adds Σ δₖwₖ to the error of the slots behind the rows from `top` to `bottom`. The signals start from `at`."""
    sources, first_row, width, first_weight = plan.sources, block.first_row, block.width, block.first_weight
    first_slot, step = at + block.first_slot, lanes(weights)
    if width == 1:
        first, own = at + int(item(sources, first_row, 1)) - 1, item(delta, first_slot, 0)
        for row in strides(top, bottom, step):
            store(error, first + row, load(error, first + row) + own * load(weights, first_weight + row))
        return
    for row in strides(top, bottom, 4):
        i, j, k, m = four_from(row, 1, bottom - 1)
        a = b = c = d = filled_like(weights, 0.0)
        for lane in strides(0, width, step):
            deltas, column = load(delta, first_slot + lane), first_weight + lane
            a, b = a + load(weights, column + i * width) * deltas, b + load(weights, column + j * width) * deltas
            c, d = c + load(weights, column + k * width) * deltas, d + load(weights, column + m * width) * deltas
        p, q = np.uint64(at) + item(sources, first_row, i), np.uint64(at) + item(sources, first_row, j)
        r, s = np.uint64(at) + item(sources, first_row, k), np.uint64(at) + item(sources, first_row, m)
        totals = four_totals(a, b, c, d)
        sums = error[p] + totals[0], error[q] + totals[1], error[r] + totals[2], error[s] + totals[3]
        error[p], error[q], error[r], error[s] = sums


@inline
def add_outer_product(plan: Plan, block: Block, out: Floats, delta: Floats, sink: Floats, rate: float) -> None:
    """Adds rate·δ·x to the place in `sink` of each weight that may learn."""
    sources, first_row, rows, width = plan.sources, block.first_row, block.rows, block.width
    first_slot, first_weight, step = block.first_slot, block.first_weight, lanes(sink)
    if width == 1:
        add_down_column(plan, block, out, 0, sink, rate * item(delta, first_slot, 0))
        return
    if block.masked:
        for row in range(rows):
            x = item(out, 0, item(sources, first_row, row))
            for lane in strides(0, width, step):
                at = first_weight + row * width + lane
                allowed = rate * load(delta, first_slot + lane) * load(plan.trainable, at)
                store(sink, at, load(sink, at) + allowed * x)
        return
    wide_part, paired, band = width - width % (4 * step), width - width % (2 * step), band_of(block)
    for top in strides(0, rows, band):
        bottom = min(top + band, rows)
        for lane in strides(0, wide_part, 4 * step):
            _add_to_rows(
                load_wide, plan, block, out, sink, rate * load_wide(delta, first_slot + lane), lane, top, bottom
            )
        if paired > wide_part:
            _add_to_rows(
                load_two, plan, block, out, sink, rate * load_two(delta, first_slot + wide_part), wide_part, top, bottom
            )
        if width > paired:
            _add_to_rows(load, plan, block, out, sink, rate * load(delta, first_slot + paired), paired, top, bottom)


@inline
def _add_to_rows(
    fetch: Loader,
    plan: Plan,
    block: Block,
    out: Floats,
    sink: Floats,
    changes: Vector,
    lane: int,
    top: int,
    bottom: int,
) -> None:
    first_row, column, width = block.first_row, block.first_weight + lane, block.width
    for row in strides(top, bottom, 1):
        at = column + row * width
        store(sink, at, fetch(sink, at) + changes * item(out, 0, item(plan.sources, first_row, row)))


@inline
def add_down_column(plan: Plan, block: Block, out: Floats, at: int, sink: Floats, factor: float) -> None:
    """Adds factor·x, in a block that has a width of 1. The signals start from `at`."""
    first = at + int(item(plan.sources, block.first_row, 1))
    add_to_column(plan, block, out, first, True, item(out, at, ONE), sink, factor)


@inline
def add_to_column(
    plan: Plan, block: Block, x: Floats, first: int, is_padded: bool, one: float, sink: Floats, factor: float
) -> None:
    """The same for inputs that lie in `x` from `first` on. `one` is the bias's input."""
    bias, count = block.first_weight, block.rows - 1
    sink[np.uint64(bias)] += factor * (one * item(plan.trainable, bias, 0))
    for row in strides(0, count, lanes(sink)):
        place, xs = bias + 1 + row, _inputs_at(x, first + row, count - row, is_padded or count - row >= lanes(sink))
        store(sink, place, load(sink, place) + factor * (xs * load(plan.trainable, place) if block.masked else xs))
