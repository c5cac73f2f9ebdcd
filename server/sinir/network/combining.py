"""How a block's neurons combine their inputs into a net input, and the derivatives of that."""

import math

import numpy as np

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.plan import ONE, Block, Plan
from sinir.network.striding import strides
from sinir.network.tables import DISTANCE, MAXIMUM, MEAN, MINIMUM, PRODUCT, SUM, VETO
from sinir.network.vectors import (
    Loader,
    Vector,
    filled_like,
    highest,
    item,
    lane_numbers,
    lanes,
    load,
    load_first,
    load_two,
    load_wide,
    load_widest,
    only_first,
    store,
    total,
    where,
)

Four = tuple[int, int, int, int]
BAND = 16  # Rows of a matrix taken together, so that a large one is read nearly in the order in which it lies.
CACHED_WEIGHTS = 4096
VETOED = -1e30  # A net input below any threshold.


@inline
def weighted_sums(plan: Plan, block: Block, weights: Floats, out: Floats, net: Floats) -> None:
    """Each neuron's terms are added in the order of the rows. It may scribble on the net inputs of later blocks."""
    sources, first_row, rows, width = plan.sources, block.first_row, block.rows, block.width
    first_slot, first_weight, step = block.first_slot, block.first_weight, lanes(weights)
    if width == 1:
        first, sums = int(item(sources, first_row, 1)), filled_like(weights, 0.0)
        others, in_pairs = sums, (rows + step - 2) // (2 * step) * (2 * step)  # Two sums need not wait for each other.
        for row in strides(0, in_pairs, 2 * step):
            sums += load(weights, first_weight + 1 + row) * load(out, first + row)
            others += load(weights, first_weight + 1 + row + step) * load(out, first + row + step)
        if in_pairs < rows - 1:
            others += load(weights, first_weight + 1 + in_pairs) * load(out, first + in_pairs)
        sums = sums + others if in_pairs else others
        store(net, first_slot, only_first(filled_like(weights, total(sums) + item(weights, first_weight, 0)), 1))
    elif width == step:
        sums = load(weights, first_weight)
        for row in range(1, rows):
            sums += load(weights, first_weight + row * step) * item(out, 0, item(sources, first_row, row))
        store(net, first_slot, sums)
    else:
        band, widest = _band(block), width - width % (8 * step)
        for top in strides(0, rows, band):
            for lane in strides(0, widest, 8 * step):
                _sum_rows(load_widest, plan, block, weights, out, net, lane, top, min(top + band, rows))
            for lane in strides(widest, width, 4 * step):
                _sum_rows(load_wide, plan, block, weights, out, net, lane, top, min(top + band, rows))


@inline
def _band(block: Block) -> int:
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
def four_squared_distances(
    matrix: Floats, width: int, columns: Four, points: Floats, starts: Four, stride: int, rows: int
) -> tuple[Vector, Vector, Vector, Vector]:
    """‖column − point‖² for two vectors of a flat matrix's columns. Four of those at once keep the CPU busy.

    A point's entries lie `stride` apart. The squares are added in the order of the rows, from 0.
    """
    a = b = c = d = filled_like(load_two(matrix, 0), 0.0)
    at = entry = 0
    while at < rows * width:  # With a `for`, LLVM runs out of registers, which halves the speed.
        a += squared(item(points, starts[0], entry) - load_two(matrix, at + columns[0]))
        b += squared(item(points, starts[1], entry) - load_two(matrix, at + columns[1]))
        c += squared(item(points, starts[2], entry) - load_two(matrix, at + columns[2]))
        d += squared(item(points, starts[3], entry) - load_two(matrix, at + columns[3]))
        at, entry = at + width, entry + stride
    return a, b, c, d


@inline
def squared(gap: Vector) -> Vector:
    return gap * gap


@inline
def four_from(first: int, step: int, last: int) -> Four:
    """None beyond the last: doing that one again is quicker than making an exception."""
    return min(first, last), min(first + step, last), min(first + 2 * step, last), min(first + 3 * step, last)


@inline
def squared_distances(matrix: Floats, width: int, x: Floats, sums: Floats) -> None:
    """‖column − x‖² for each column of a flat matrix that has a row for each entry of x. It may scribble after them."""
    step = 2 * lanes(matrix)
    for first in strides(0, width, 4 * step):
        columns = four_from(first, step, max(width - step, 0))
        for index, squares in enumerate(four_squared_distances(matrix, width, columns, x, (0, 0, 0, 0), 1, len(x))):
            store(sums, columns[index], squares)


@inline
def winner_of(scores: Floats, least_wins: bool) -> int:
    """Ties go to the lowest index."""
    sign, step = -1.0 if least_wins else 1.0, lanes(scores)
    best, units, winners = filled_like(scores, sign * scores[0]), lane_numbers(scores), filled_like(scores, 0.0)
    for first in strides(0, len(scores), step):
        rivals = sign * (
            load(scores, first) if first + step <= len(scores) else load_first(scores, first, len(scores) - first)
        )
        rivals = where(units < len(scores), rivals, -math.inf)
        best, winners, units = max(best, rivals), where(rivals > best, units, winners), units + step
    return int(-highest(where(best < highest(best), -math.inf, -winners)))


@inline
def _fold(plan: Plan, block: Block, weights: Floats, out: Floats, lane: int) -> tuple[Vector, Vector]:
    """A combination other than the sum, without the bias, for one vector of neurons; and a count that it depends on.

    For a product these are the product of the terms that are not zero, and the number that are.
    For a minimum or maximum, the count is the row of the first term to reach it. For a veto, of active inhibitors.
    """
    combine = block.combine
    value, count = filled_like(weights, 1.0 if combine == PRODUCT else 0.0), filled_like(weights, 0.0)
    for row in range(1, block.rows):
        at = block.first_weight + row * block.width + lane
        weight, linked, x = load(weights, at), load(plan.linked, at), out[plan.sources[block.first_row + row]]
        term = weight * x
        if combine == DISTANCE:
            value += linked * (weight - x) * (weight - x)
        elif combine == MEAN:
            value, count = value + term, count + linked
        elif combine == PRODUCT:
            value, count = value * where(term, term, 1.0), count + where(term, 0.0, linked)
        elif combine == VETO:
            value, count = value + term, count + (weight < 0.0) * (term < 0.0)
        else:
            beats = linked * where(count, term < value if combine == MINIMUM else term > value, 1.0)
            value, count = where(beats, term, value), where(beats, row, count)
    return value, count


@inline
def _reads_one_stretch(plan: Plan, block: Block) -> bool:
    """Whether every neuron is linked to the same slots, and those lie side by side."""
    if block.sparse or block.rows == 1:
        return False
    return bool(plan.sources[block.first_row + block.rows - 1] - plan.sources[block.first_row + 1] == block.rows - 2)


@inline
def combine_inputs(plan: Plan, block: Block, weights: Floats, out: Floats, net: Floats) -> None:
    """net = combine(w, x) + b for each of the block's neurons."""
    combine = block.combine
    if combine == SUM:
        weighted_sums(plan, block, weights, out, net)
        return
    is_codebook = combine == DISTANCE and _reads_one_stretch(plan, block)
    if is_codebook:
        first = int(plan.sources[block.first_row + 1])
        x = out[first:][: block.rows - 1]
        squared_distances(weights[block.first_weight + block.width :], block.width, x, net[block.first_slot :])
    for lane in strides(0, block.width, lanes(weights)):
        if is_codebook:
            value, count = load(net, block.first_slot + lane), filled_like(weights, 0.0)
        else:
            value, count = _fold(plan, block, weights, out, lane)
        if combine == DISTANCE:
            value = math.sqrt(value)
        elif combine == MEAN:
            value /= max(count, 1.0)
        elif combine in (PRODUCT, VETO):
            value = where(count, 0.0 if combine == PRODUCT else VETOED, value)
        store(net, block.first_slot + lane, value + load(weights, block.first_weight + lane))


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
        sums = error[p] + total(a), error[q] + total(b), error[r] + total(c), error[s] + total(d)
        error[p], error[q], error[r], error[s] = sums


@inline
def add_outer_product(plan: Plan, block: Block, out: Floats, delta: Floats, sink: Floats, rate: float) -> None:
    """Adds rate·δ·x to the place in `sink` of each weight that may learn."""
    sources, first_row, rows, width, masked = plan.sources, block.first_row, block.rows, block.width, block.masked
    first_slot, first_weight, step = block.first_slot, block.first_weight, lanes(sink)
    if width == 1:
        add_down_column(plan, block, out, 0, sink, rate * item(delta, first_slot, 0))
        return
    wide_part, band = 0 if masked else width - width % (4 * step), _band(block)
    paired = 0 if masked else width - width % (2 * step)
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
        for lane in strides(paired, width, step):
            changes = rate * load(delta, first_slot + lane)
            for row in strides(top, bottom, 1):
                at = first_weight + lane + row * width
                allowed = changes * load(plan.trainable, at) if masked else changes
                store(sink, at, load(sink, at) + allowed * item(out, 0, item(sources, first_row, row)))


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
    first, bias, masked = at + int(item(plan.sources, block.first_row, 1)), block.first_weight, block.masked
    sink[np.uint64(bias)] += factor * item(out, at, ONE) * item(plan.trainable, bias, 0)
    for row in strides(0, block.rows - 1, lanes(sink)):
        place, x = bias + 1 + row, load(out, first + row)
        store(sink, place, load(sink, place) + factor * (x * load(plan.trainable, place) if masked else x))


@inline
def differentiate_others(
    plan: Plan, block: Block, weights: Floats, out: Floats, delta: Floats, error: Floats, sink: Floats, rate: float
) -> None:
    """What `pass_back_sums` and `add_outer_product` do, for a block that does not sum."""
    combine = block.combine
    for lane in strides(0, block.width, lanes(weights)):
        value, count = _fold(plan, block, weights, out, lane)
        deltas = load(delta, block.first_slot + lane)
        at = block.first_weight + lane
        store(sink, at, load(sink, at) + rate * deltas * load(plan.trainable, at))
        for row in range(1, block.rows):
            at, slot = at + block.width, plan.sources[block.first_row + row]
            weight, x = load(weights, at), out[slot]
            if combine == DISTANCE:
                by_weight = where(value, (weight - x) / math.sqrt(value), 0.0)
                by_input = -by_weight
            else:
                term = weight * x
                if combine == MEAN:
                    by_term = 1.0 / max(count, 1.0)
                elif combine in (MINIMUM, MAXIMUM):
                    by_term = where(count - row, 0.0, 1.0)
                else:  # The product of the other terms.
                    by_term = where(term, where(count, 0.0, value / term), where(count - 1.0, 0.0, value))
                by_weight, by_input = by_term * x, by_term * weight
            error[slot] += total(deltas * by_input * load(plan.linked, at))
            store(sink, at, load(sink, at) + rate * deltas * by_weight * load(plan.trainable, at))
