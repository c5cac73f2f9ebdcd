"""Compiles a graph to dense blocks, the form that kernels work on.

Every value that flows has a *slot* in one array: first the constant 1 and its padding, then the inputs, then last
step's outputs for the delayed links, then the neurons. A *block* is a run of slots for neurons of one level that
compute alike. Its weights are a matrix with a row for each slot that feeds it and a column for each neuron, padded to
whole vectors. The first row belongs to the constant 1, so it holds the biases. Missing links are zeros that never
learn.

A lone neuron that sums a whole layer would leave all but one lane idle. Its block has a width of 1, and kernels take
their vectors down the column instead, on into the zeros that pad the layer.
"""

import math
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.problems import SinirError
from sinir.network.activations import ACTIVATIONS, parse_points
from sinir.network.graph import Graph
from sinir.network.records import by_reference
from sinir.network.tables import COMBINES, COMPETITIONS, NONE, SUM, WINNER
from sinir.network.vectors import REGISTER_BYTES

MOST_DENSE_WEIGHTS = 30_000_000
ONE = 0  # The slot of the constant 1.
FIRST_INPUT = REGISTER_BYTES // 4  # On a vector's boundary, in either precision.
PRECISIONS = ("float64", "float32")
OVERHANG = 3  # Vectors of padding after the last slot and the last weight, for loads that are wider than they need be.

Block = Any  # One record of BLOCK.
_BLOCK_FIELDS = (
    "first_slot",
    "size",  # Neurons.
    "width",  # The size, rounded up to whole vectors; or 1.
    "first_row",  # Into Plan.sources.
    "rows",
    "given_rows",  # The leading rows whose slots are not computed in this step, and so take no error.
    "first_weight",
    "masked",  # Whether some of its weights are missing or frozen.
    "sparse",  # Whether some of its weights are missing.
    "shaped",  # Whether some of its neurons have a steepness, threshold, scale or offset of their own.
    "combine",
    "activation",
    "competition",
    "first_extra",  # Into Plan.extras.
    "end_extra",
)
BLOCK = np.dtype([(name, np.int64) for name in _BLOCK_FIELDS])


@by_reference
class Plan(NamedTuple):
    blocks: NDArray[np.void]
    sources: NDArray[np.uint64]  # The slot behind each row of each block.
    outputs: NDArray[np.uint64]  # The slot of each output neuron.
    delayed: NDArray[np.uint64]  # The slots whose values are carried to the next step, where they go in order…
    first_delayed: int  # …from this slot on.
    slots: int  # How many there are.
    stretches: (
        Ints  # Outputs that lie side by side: the first one's slot, its place among the outputs, and their count.
    )
    linked: Floats  # For each weight, 1 if it exists.
    trainable: Floats  # For each weight, 1 if it exists and is not frozen.
    decaying: Floats  # For each weight, 1 if it is trainable and not a bias.
    shaping: Floats  # Four rows with a column for each slot: steepness, threshold, scale and offset.
    extras: Floats  # The activations' own parameters.
    is_rare: Literal[True] | None  # Whether a block does not sum, or has a winner. Kernels are compiled for each case.
    is_lone: bool  # Whether it is one plain neuron that sums all the inputs, with no weight frozen.


@dataclass(frozen=True)
class Layout:
    """A plan, and where the graph's neurons and parameters lie in it."""

    plan: Plan
    slots: Ints  # For each neuron.
    places: Ints  # For each parameter, its index in the dense weights.
    any_masked: bool  # Of its blocks.


def layout_of(graph: Graph, precision: str = "float64") -> Layout:
    if (key := f"{precision} layout") not in graph.wiring:
        graph.wiring[key] = _lay_out(graph, np.dtype(precision))
    layout: Layout = graph.wiring[key]
    return layout


def aligned_zeros(*shape: int, dtype: DTypeLike = np.float64) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    spare = np.zeros(size + 16, dtype)
    start = -spare.__array_interface__["data"][0] % 64 // spare.itemsize
    return spare[start : start + size].reshape(shape)


def _starts(sizes: Ints) -> Ints:
    return np.cumsum(sizes) - sizes


def _lay_out(graph: Graph, dtype: np.dtype[Any]) -> Layout:
    lanes = REGISTER_BYTES // dtype.itemsize

    def whole_vectors(count: Any) -> Any:
        return -(-count // lanes) * lanes

    neurons, links = graph.neurons, graph.links
    delayed = links.of_kind("delayed")
    carried, carried_index = np.unique(graph.source_rows[delayed], return_inverse=True)
    first_delayed = FIRST_INPUT + whole_vectors(len(graph.inputs))
    first_computed = whole_vectors(first_delayed + len(carried))

    blocks, members, extras = _form_blocks(graph)
    blocks["width"] = whole_vectors(blocks["size"])
    blocks["first_slot"] = first_computed + _starts(blocks["width"])
    slot_count = first_computed + int(blocks["width"].sum()) + OVERHANG * lanes
    slots, block_of = np.zeros(len(neurons), np.int64), np.zeros(len(neurons), np.int64)
    slots[graph.inputs] = FIRST_INPUT + np.arange(len(graph.inputs))
    for index, rows in enumerate(members):
        slots[rows], block_of[rows] = blocks["first_slot"][index] + np.arange(len(rows)), index

    # A bias is one more link, from the constant 1.
    from_slot = np.concatenate([slots[graph.source_rows], np.full(len(neurons), ONE)])
    from_slot[np.flatnonzero(delayed)] = first_delayed + carried_index
    in_blocks = np.concatenate([delayed | links.of_kind("forward"), neurons.role != "input"])
    receivers = np.concatenate([graph.target_rows, np.arange(len(neurons))])[in_blocks]
    block = block_of[receivers]
    row_keys, row = np.unique(block * slot_count + from_slot[in_blocks], return_inverse=True)
    row_block, sources = np.divmod(row_keys, slot_count)

    def count_by_block(indices: Ints) -> Ints:
        return np.bincount(indices, minlength=len(blocks))

    blocks["rows"] = count_by_block(row_block)
    blocks["given_rows"] = count_by_block(row_block[sources < first_computed])
    blocks["first_row"] = _starts(blocks["rows"])
    in_use = np.concatenate([slots, first_delayed + np.arange(len(carried)), [slot_count]])
    blocks["width"][_are_columns(blocks, sources, np.sort(in_use), lanes)] = 1
    lengths = np.where(
        blocks["width"] == 1, whole_vectors(blocks["rows"] - 1) + lanes, blocks["rows"] * blocks["width"]
    )
    blocks["first_weight"] = _starts(lengths) + (lanes - 1) * (blocks["width"] == 1)  # A column aligns after its bias.
    blocks["sparse"] = count_by_block(block) < blocks["rows"] * blocks["size"]
    blocks["masked"] = count_by_block(block[graph.trainable[in_blocks]]) < blocks["rows"] * blocks["size"]
    in_matrices = int(lengths.sum())
    if in_matrices > MOST_DENSE_WEIGHTS:
        raise SinirError(
            f"As whole matrices, this wiring has {in_matrices:,} weights. The limit is {MOST_DENSE_WEIGHTS:,}."
        )

    # Symmetric and top-down links, which only their own rules use, follow the matrices.
    places = in_matrices + np.cumsum(~in_blocks) - 1
    lane = slots[receivers] - blocks["first_slot"][block]
    places[in_blocks] = (
        blocks["first_weight"][block] + (row - blocks["first_row"][block]) * blocks["width"][block] + lane
    )
    weight_count = whole_vectors(in_matrices + int((~in_blocks).sum())) + OVERHANG * lanes
    linked, trainable, decaying = aligned_zeros(3, weight_count, dtype=dtype)
    linked[places], trainable[places], decaying[places[: len(links)]] = 1, graph.trainable, ~links.frozen
    shaping = aligned_zeros(4, slot_count, dtype=dtype)
    shaping[:, slots] = neurons.steepness, neurons.threshold, neurons.scale, neurons.offset

    is_shaped = (neurons.steepness != 1) | (neurons.threshold != 0) | (neurons.scale != 1) | (neurons.offset != 0)
    blocks["shaped"] = count_by_block(block_of[is_shaped & (neurons.role != "input")]) > 0

    # Unsigned indices spare kernels the test for a negative one.
    feeding, outputs, kept = (each.astype(np.uint64) for each in (sources, slots[graph.outputs], slots[carried]))
    plan = Plan(
        blocks,
        feeding,
        outputs,
        kept,
        first_delayed,
        slot_count,
        _stretches(slots[graph.outputs]),
        linked,
        trainable,
        decaying,
        shaping,
        extras,
        True if np.any((blocks["combine"] != SUM) | (blocks["competition"] == WINNER)) else None,
        not len(carried)
        and blocks[["width", "rows", "masked", "shaped"]].tolist() == [(1, 1 + len(graph.inputs), 0, 0)],
    )
    return Layout(plan, slots, places, bool(blocks["masked"].any()))


def _stretches(slots: Ints) -> Ints:
    """In the order of the slots, so that a vector which overhangs one stretch is written over by the next."""
    firsts = np.flatnonzero(np.diff(slots, prepend=-2) != 1)
    stretches = np.column_stack([slots[firsts], firsts, np.diff(firsts, append=len(slots))])
    return stretches[np.argsort(stretches[:, 0])].ravel()


def _are_columns(blocks: NDArray[np.void], sources: Ints, in_use: Ints, lanes: int) -> Flags:
    """Which blocks are one summing neuron, fed by slots that lie side by side and are followed by padding."""
    count, last = blocks["rows"] - 1, sources[blocks["first_row"] + blocks["rows"] - 1]
    is_stretch = last - sources[blocks["first_row"] + (count > 0)] == count - 1
    is_padded = in_use[np.searchsorted(in_use, last + 1)] > last + -count % lanes
    is_lone_sum = (blocks["size"] == 1) & (blocks["combine"] == SUM) & (blocks["competition"] == NONE)
    return np.asarray(is_lone_sum & is_stretch & is_padded)


def _form_blocks(graph: Graph) -> tuple[NDArray[np.void], list[list[int]], Floats]:
    """The blocks with what they compute, each one's neurons, and the activations' own parameters."""
    neurons = graph.neurons
    alike: dict[tuple[Any, ...], list[int]] = {}
    for row in np.flatnonzero(neurons.role != "input").tolist():
        competition, activation = graph.competition[row], neurons.activation[row]
        if competition == "none":
            extra = ACTIVATIONS[activation].extra
            function = (activation, getattr(neurons, extra)[row] if extra else 0.0)
        else:
            function = ("linear", neurons.group[row])
        alike.setdefault((graph.levels[row], neurons.combine[row], competition, *function), []).append(row)

    ordered = sorted(alike.items(), key=lambda item: item[0][0])
    blocks, extras = np.zeros(len(ordered), BLOCK), list[float]()
    for block, ((_, combine, competition, activation, extra), rows) in zip(blocks, ordered, strict=True):
        block["size"] = len(rows)
        block["combine"] = list(COMBINES).index(combine)
        block["activation"] = list(ACTIVATIONS).index(activation)
        block["competition"] = COMPETITIONS.index(competition)
        block["first_extra"] = len(extras)
        extras += parse_points(extra) if isinstance(extra, str) else [extra]
        block["end_extra"] = len(extras)
    return blocks, [rows for _, rows in ordered], np.array(extras, dtype=np.float64)
