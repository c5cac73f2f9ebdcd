"""Sums the next pattern while the first block's weights pass through the registers to be updated.

That block is usually most of a network, and this reads it once for each pattern in place of twice. The numbers are the
same as those of `add_outer_product` followed by `weighted_sums`.
"""

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.passes import Signals
from sinir.network.plan import FIRST_INPUT, ONE, Block, Plan
from sinir.network.records import entry
from sinir.network.striding import strides
from sinir.network.sums import band_of
from sinir.network.tables import SUM
from sinir.network.vectors import Loader, item, lanes, load, load_wide, store
from sinir.rules.lesson import Lesson


@inline
def can_look_ahead(plan: Plan, lesson: Lesson) -> bool:
    """Whether the first block is wide, and learns from all the inputs and nothing else."""
    block = entry(plan.blocks, 0)
    is_whole = block.rows == 1 + lesson.inputs.shape[1] and not len(plan.delayed) and not block.masked
    return bool(is_whole and block.combine == SUM and block.width >= 4 * lanes(lesson.inputs))


@inline
def update_and_sum(plan: Plan, weights: Floats, signals: Signals, rate: float, lesson: Lesson, step: int) -> None:
    """`step` is the next presentation, whose net inputs are left in the signals."""
    block, inputs = entry(plan.blocks, 0), lesson.inputs
    start, wide = item(lesson.rows, 0, step) * inputs.shape[1], block.width & -4 * lanes(weights)
    for top in strides(0, block.rows, band_of(block)):
        rows = top, min(top + band_of(block), block.rows)
        for lane in strides(0, wide, 4 * lanes(weights)):
            _through_rows(load_wide, block, weights, signals, rate, inputs, start, lane, rows)
        for lane in strides(wide, block.width, lanes(weights)):
            _through_rows(load, block, weights, signals, rate, inputs, start, lane, rows)


@inline
def _through_rows(
    fetch: Loader,
    block: Block,
    weights: Floats,
    signals: Signals,
    rate: float,
    inputs: Floats,
    start: int,
    lane: int,
    rows: tuple[int, int],
) -> None:
    (top, bottom), slot, column = rows, block.first_slot + lane, block.first_weight + lane
    changes, sums = rate * fetch(signals.delta, slot), fetch(signals.net, slot)
    if not top:
        sums = fetch(weights, column) + changes * item(signals.out, ONE, 0)
        store(weights, column, sums)
    for row in strides(max(top, 1), bottom, 1):
        at = column + row * block.width
        updated = fetch(weights, at) + changes * item(signals.out, FIRST_INPUT, row - 1)
        store(weights, at, updated)
        sums += updated * item(inputs, start, row - 1)
    store(signals.net, slot, sums)
