"""The ways to combine inputs other than the sum, and their derivatives."""

import math

from sinir.common.arrays import Floats
from sinir.network.compiling import inline, rare
from sinir.network.distances import squared_distances
from sinir.network.plan import Block, Plan
from sinir.network.striding import strides
from sinir.network.tables import DISTANCE, MAXIMUM, MEAN, MINIMUM, PRODUCT, VETO
from sinir.network.vectors import (
    Vector,
    filled_like,
    lanes,
    load,
    store,
    total,
    where,
)

VETOED = -1e30  # A net input below any threshold.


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


@rare
def combine_otherwise(plan: Plan, block: Block, weights: Floats, out: Floats, net: Floats) -> None:
    """net = combine(w, x) + b for each of the block's neurons."""
    combine = block.combine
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


@rare
def differentiate_otherwise(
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
