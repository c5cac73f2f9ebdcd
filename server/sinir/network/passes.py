"""The forward pass and the backward pass, for one pattern."""

from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats
from sinir.network.activations import LOGISTIC, TANH, activate, squash
from sinir.network.combining import combine_otherwise, differentiate_otherwise
from sinir.network.compiling import inline, rare
from sinir.network.distances import winner_of
from sinir.network.exponential import exp
from sinir.network.plan import FIRST_INPUT, Block, Plan
from sinir.network.records import by_reference, entry
from sinir.network.striding import strides
from sinir.network.sums import add_outer_product, pass_back_sums, weighted_sums
from sinir.network.tables import DISTANCE, NONE, SOFTMAX, SUM
from sinir.network.vectors import (
    filled_like,
    item,
    lanes,
    load,
    load_first,
    load_wide,
    only_first,
    prefetch,
    store,
    total,
)

STEEPNESS, THRESHOLD, SCALE, OFFSET = range(4)  # The rows of Plan.shaping.


@by_reference
class Signals(NamedTuple):
    """What the passes compute, with an entry for each slot."""

    net: Floats
    out: Floats
    slope: Floats  # dy/dnet.
    error: Floats  # −∂E/∂y. The backward pass uses it up, and leaves the computed neurons' at zero.
    direct: Floats  # A part of δ that the loss gives at once, without going through the slope.
    delta: Floats  # δ = −∂E/∂net.
    initial: Floats  # The outputs before a sequence's first step.


@inline
def start_sequence(plan: Plan, signals: Signals) -> None:
    for slot in plan.delayed:
        signals.out[slot] = signals.initial[slot]


@inline
def forward(plan: Plan, weights: Floats, signals: Signals, inputs: Floats, row: int, summed: int) -> None:
    """Presents `inputs[row]`, and fills in every neuron's net input, output and slope.

    The first `summed` blocks have their net inputs already.
    """
    take_inputs(plan, signals.out, inputs, row, 0)
    for index in range(len(plan.blocks)):
        block = entry(plan.blocks, index)
        if index >= summed:
            combine_inputs(plan, block, weights, signals.out, signals.net)
        fire(plan, block, signals, 0, 1)


@inline
def take_inputs(plan: Plan, out: Floats, inputs: Floats, row: int, at: int) -> None:
    """Puts the row, and what the delayed links carry, into their slots. Here and below, the signals start from `at`."""
    for index in range(len(plan.delayed)):
        out[np.uint64(at + plan.first_delayed + index)] = item(out, at, item(plan.delayed, 0, index))
    columns = inputs.shape[-1]
    whole = columns - columns % lanes(out)
    wide = columns - columns % (4 * lanes(out))
    for column in strides(0, wide, 4 * lanes(out)):
        store(out, at + FIRST_INPUT + column, load_wide(inputs, row * columns + column))
    for column in strides(wide, whole, lanes(out)):
        store(out, at + FIRST_INPUT + column, load(inputs, row * columns + column))
    if whole < columns:
        store(out, at + FIRST_INPUT + whole, load_first(inputs, row * columns + whole, columns - whole))


@inline
def fetch_row(inputs: Floats, row: int) -> None:
    """Starts to bring it from memory."""
    columns = inputs.shape[1]
    for column in strides(0, min(columns, 16 * lanes(inputs)), 2 * lanes(inputs)):
        prefetch(inputs, row * columns + column)


@inline
def size_of_inputs(plan: Plan, out: Floats, at: int) -> float:
    """At least their sum of squares, and not finite if one of them is not."""
    squares = filled_like(load_wide(out, 0), 0.0)
    for slot in strides(at + FIRST_INPUT, at + plan.first_delayed, 4 * lanes(out)):
        squares += load_wide(out, slot) * load_wide(out, slot)
    return float(total(squares))


@inline
def combine_inputs(plan: Plan, block: Block, weights: Floats, out: Floats, net: Floats) -> None:
    if block.combine == SUM:
        weighted_sums(plan, block, weights, out, net)
    else:
        combine_otherwise(plan, block, weights, out, net)


@inline
def fire(plan: Plan, block: Block, signals: Signals, first: int, end: int) -> None:
    """From a block's net inputs to its outputs and slopes, for the signals that start from `first` up to `end`."""
    if block.activation == LOGISTIC and not block.shaped:
        _squash_all(plan, block, signals, first, end, False)
    elif block.activation == TANH and not block.shaped:
        _squash_all(plan, block, signals, first, end, True)
    else:
        for at in strides(first, end, plan.slots):
            _fire_one(plan, block, signals, at)


@inline
def _squash_all(plan: Plan, block: Block, signals: Signals, first: int, end: int, is_tanh: bool) -> None:
    """The commonest case. An exponential is one long chain, so four vectors take little longer than one."""
    step, last = lanes(signals.out), block.first_slot + block.size
    narrow = last - (block.size & (4 * step - 1))
    for at in strides(first, end, plan.slots):
        for slot in strides(at + block.first_slot, at + narrow, 4 * step):
            ys, slopes = squash(load_wide(signals.net, slot), is_tanh)
            store(signals.out, slot, ys)
            store(signals.slope, slot, slopes)
        for slot in strides(at + narrow, at + last, step):
            y, slope = squash(load(signals.net, slot), is_tanh)
            store(signals.out, slot, only_first(y, at + last - slot))  # A column reads the padding.
            store(signals.slope, slot, slope)


@inline
def _fire_one(plan: Plan, block: Block, signals: Signals, at: int) -> None:
    out, shaping, slots, last = signals.out, plan.shaping, plan.slots, block.first_slot + block.size
    for slot in strides(block.first_slot, last, lanes(out)):
        z = load(signals.net, at + slot)
        if block.shaped:
            z = load(shaping, STEEPNESS * slots + slot) * (z - load(shaping, THRESHOLD * slots + slot))
        y, slope = activate(block.activation, z, plan.extras, block.first_extra, block.end_extra)
        if block.shaped:
            slope *= load(shaping, STEEPNESS * slots + slot)
            if block.competition == NONE:
                scale = load(shaping, SCALE * slots + slot)
                y, slope = scale * y + load(shaping, OFFSET * slots + slot), scale * slope
        store(out, at + slot, only_first(y, last - slot))
        store(signals.slope, at + slot, slope)
    if block.competition == SOFTMAX:
        _softmax(out, at + block.first_slot, at + last)
    elif block.competition != NONE:
        _crown_winner(plan, block, out, at + block.first_slot)


@rare
def _crown_winner(plan: Plan, block: Block, out: Floats, first: int) -> None:
    """Turns a group's z into 1 for the winner and 0 for the rest. Of distances, the least wins."""
    winner = first + winner_of(out[first : first + block.size], block.combine == DISTANCE)
    for slot in range(first, first + block.size):
        out[slot] = slot == winner


@inline
def _softmax(out: Floats, first: int, end: int) -> None:
    highest, sums = item(out, first, 0), filled_like(out, 0.0)
    for slot in range(first + 1, end):
        highest = item(out, slot, 0) if item(out, slot, 0) > highest else highest
    for slot in strides(first, end, lanes(out)):
        powers = only_first(exp(load(out, slot) - highest), end - slot)
        store(out, slot, powers)
        sums += powers
    for slot in strides(first, end, lanes(out)):
        store(out, slot, load(out, slot) / total(sums))


@inline
def backward(
    plan: Plan, weights: Floats, signals: Signals, sink: Floats, rate: float, through_time: bool, left: int
) -> None:
    """Carries `signals.error` back, and adds rate · (−∂E/∂w) to `sink`, which may be the weights themselves.

    A block's error is passed back before its weights move. `through_time` also gives the delayed slots their error.
    The first `left` blocks get no further than their δ.
    """
    out, error, delta = signals.out, signals.error, signals.delta
    for index in range(len(plan.blocks) - 1, -1, -1):
        block = entry(plan.blocks, index)
        find_deltas(block, signals, 0)
        if index < left:
            continue
        if block.combine == SUM:
            pass_back_sums(plan, block, weights, delta, error, 1 if through_time else block.given_rows, block.rows, 0)
            add_outer_product(plan, block, out, delta, sink, rate)
        else:
            differentiate_otherwise(plan, block, weights, out, delta, error, sink, rate)


@inline
def find_deltas(block: Block, signals: Signals, at: int) -> None:
    """From a block's errors to its δ. In a softmax ∂yᵢ/∂zⱼ = yᵢ([i = j] − yⱼ), so zⱼ gets yⱼ(eⱼ − Σ eᵢyᵢ)."""
    out, error, is_softmax = signals.out, signals.error, block.competition == SOFTMAX
    first, end, expected = at + block.first_slot, at + block.first_slot + block.size, filled_like(out, 0.0)
    for slot in strides(first, end if is_softmax else first, lanes(out)):
        expected += load(error, slot) * load(out, slot)
    for slot in strides(first, end, lanes(out)):
        errors = load(out, slot) * (load(error, slot) - total(expected)) if is_softmax else load(error, slot)
        store(signals.delta, slot, errors * load(signals.slope, slot) + load(signals.direct, slot))
        store(error, slot, filled_like(out, 0.0))
