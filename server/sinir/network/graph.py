"""A network as a value: neurons, links and groups, checked when it is made and never changed after."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints, Texts
from sinir.common.columns import read_only
from sinir.common.limits import LIMITS
from sinir.common.problems import Problem, SinirError
from sinir.common.values import altered
from sinir.network.activations import ACTIVATIONS, parse_points
from sinir.network.levels import UNREACHED, find_cycle, find_levels
from sinir.network.tables import NO_GROUP, Groups, Links, Neurons, find

LETTERS = {"input": "x", "hidden": "h", "context": "c", "output": "y"}


@dataclass(frozen=True, eq=False)
class Graph:
    neurons: Neurons = field(default_factory=Neurons.of)
    links: Links = field(default_factory=Links.of)
    groups: Groups = field(default_factory=Groups.of)
    # The same object in graphs that differ only in their parameters, so that work on the wiring can be kept.
    wiring: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        check_size(len(self.neurons), len(self.links))
        self._check_neurons()
        self._check_links()
        self._check_for_cycles()

    @cached_property
    def source_rows(self) -> Ints:
        return self.rows_of(self.links.source)

    @cached_property
    def target_rows(self) -> Ints:
        return self.rows_of(self.links.target)

    @cached_property
    def inputs(self) -> Ints:
        """The rows of the input neurons, in the order in which they take a pattern's columns."""
        return np.flatnonzero(self.neurons.role == "input")

    @cached_property
    def outputs(self) -> Ints:
        return np.flatnonzero(self.neurons.role == "output")

    @cached_property
    def competition(self) -> Texts:
        """Each neuron's group's competition."""
        of_group = np.append(self.groups.competition, "none")[find(self.groups.id, self.neurons.group)]
        return np.where(self.neurons.role == "input", "none", of_group)

    @cached_property
    def levels(self) -> Ints:
        """Each neuron's place in the forward pass. Inputs are level 0, and neurons that compete share a level."""
        node, sources, targets = self._forward_edges()
        return find_levels((self.neurons.role != "input").astype(np.int64), sources, targets)[node]

    @property
    def parameters(self) -> Floats:
        """Every link's weight, then every neuron's bias."""
        return np.concatenate([self.links.weight, self.neurons.bias])

    @cached_property
    def parameter_keys(self) -> Ints:
        """What each parameter belongs to, in a form that edits do not change."""
        return np.concatenate([self.links.key, -1 - self.neurons.id])

    @cached_property
    def trainable(self) -> Flags:
        return ~np.concatenate([self.links.frozen, self.neurons.bias_frozen | (self.neurons.role == "input")])

    @cached_property
    def is_recurrent(self) -> bool:
        return bool(self.links.of_kind("delayed").any())

    def with_parameters(self, parameters: Floats) -> Self:
        """The same wiring with other weights and biases. Quick, because the wiring needs no second check."""
        parameters, count = read_only(parameters.copy()), len(self.links)
        weights, biases = parameters[:count], parameters[count:]
        return altered(self, links=altered(self.links, weight=weights), neurons=altered(self.neurons, bias=biases))

    def with_looks(self, neurons: Neurons) -> Self:
        """The same network with its neurons moved or named otherwise. Quick, for the same reason."""
        return altered(self, neurons=neurons)

    def rows_of(self, ids: Any) -> Ints:
        ids = np.asarray(ids, dtype=np.int64)
        rows = find(self.neurons.id, ids)
        if (rows < 0).any():
            raise SinirError(f"There is no neuron with the id {ids[rows < 0][0]}.")
        return rows

    def members(self, group: int) -> Ints:
        return np.flatnonzero(self.neurons.group == group)

    def link_matrix(self, neurons: Ints, others: Ints, kind: str = "forward", outgoing: bool = False) -> Ints:
        """The row of the link into each neuron from each of the others, or the other way round; −1 for none."""
        near, far = (self.source_rows, self.target_rows) if outgoing else (self.target_rows, self.source_rows)
        every = np.arange(len(self.neurons))
        neuron, other = find(neurons, every)[near], find(others, every)[far]
        links = np.flatnonzero(self.links.of_kind(kind) & (neuron >= 0) & (other >= 0))
        matrix = np.full((len(neurons), len(others)), -1)
        matrix[neuron[links], other[links]] = links
        return matrix

    def weights_at(self, links: Ints) -> Floats:
        """The weights of a `link_matrix`, with 0 for no link."""
        if links.min(initial=0) >= 0:
            return self.links.weight.take(links)
        return np.append(self.links.weight, 0.0)[links]

    def weight_matrix(self, neurons: Ints, sources: Ints) -> Floats:
        return self.weights_at(self.link_matrix(neurons, sources))

    def output_range(self, row: int) -> tuple[float, float]:
        """The lowest and highest value that a neuron can give."""
        neurons = self.neurons
        activation = ACTIVATIONS[neurons.activation[row]]
        if self.competition[row] != "none":
            return 0.0, 1.0
        ends = parse_points(neurons.points[row])[1::2] if activation.extra == "points" else []
        scale, offset = float(neurons.scale[row]), float(neurons.offset[row])
        ends = [scale * end + offset if scale else offset for end in ends or (activation.low, activation.high)]
        return min(ends), max(ends)

    @cached_property
    def numbers(self) -> Ints:
        """Each neuron's place among those of its role, from 1."""
        roles, numbers = self.neurons.role, np.zeros(len(self.neurons), np.int64)
        for role in LETTERS:
            numbers[roles == role] = np.arange(1, np.count_nonzero(roles == role) + 1)
        return numbers

    def symbol(self, row: int) -> str:
        """As in formulas: h1 is the first hidden neuron."""
        return f"{LETTERS[self.neurons.role[row]]}{self.numbers[row]}"

    def name(self, row: int) -> str:
        return str(self.neurons.label[row] or f"{self.neurons.role[row]} neuron {self.symbol(row)}")

    def names(self, rows: Iterable[int]) -> str:
        """A few neurons' names as part of a sentence."""
        rows = list(rows)
        names = [self.name(row) for row in rows[:3]] + [f"{len(rows) - 3:,} more"] * (len(rows) > 3)
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

    def ids(self, rows: Ints | Flags) -> tuple[int, ...]:
        return tuple(self.neurons.id[rows].tolist())

    def _forward_edges(self) -> tuple[Ints, Ints, Ints]:
        """Each neuron's node, and the forward links between nodes. A competing group is one node."""
        node = np.arange(len(self.neurons))
        competing = np.flatnonzero(self.competition != "none")
        _, first, group = np.unique(self.neurons.group[competing], return_index=True, return_inverse=True)
        node[competing] = competing[first][group]
        forward = self.links.of_kind("forward")
        return node, node[self.source_rows[forward]], node[self.target_rows[forward]]

    def _check_neurons(self) -> None:
        for table in (self.neurons, self.groups):
            if (twin := _repeated(table.id)) is not None:
                raise SinirError(f"Two {table.noun}s have the id {table.id[twin]}.")
        if NO_GROUP in self.groups.id or 0 in self.groups.columns or 0 in self.groups.slices:
            raise SinirError("A group's id, columns and slices must be 1 or more.")
        if len(lost := np.setdiff1d(self.neurons.group, [NO_GROUP, *self.groups.id])):
            raise SinirError(f"There is no group with the id {lost[0]}.")
        for points in set(self.neurons.points):
            parse_points(points)
        if (self.neurons.band < 0).any():
            raise SinirError("A neuron's undecided band cannot be negative.")
        competing = self.competition != "none"
        ways = set(zip(self.neurons.group[competing], self.neurons.combine[competing], strict=True))
        if len(ways) > len({group for group, _ in ways}):
            raise SinirError("Neurons that compete in one group must all combine their inputs in the same way.")

    def _check_links(self) -> None:
        links, sources, targets = self.links, self.source_rows, self.target_rows
        if (twin := _repeated(links.key)) is not None:
            raise SinirError(f"There is already a link from {self.name(sources[twin])} to {self.name(targets[twin])}.")
        into_input = (self.neurons.role == "input")[targets] & (links.of_kind("forward") | links.of_kind("delayed"))
        if into_input.any():
            names = self.names(np.unique(targets[into_input]))
            message = f"A link leads into {names}, but an input takes its value from the data alone."
            raise SinirError(Problem(message, self.ids(np.unique(targets[into_input])), links.named(into_input)))

    def _check_for_cycles(self) -> None:
        if UNREACHED in self.levels:
            _, sources, targets = self._forward_edges()
            cycle = np.flatnonzero(self.links.of_kind("forward"))[find_cycle(self.levels, sources, targets)]
            rows = self.source_rows[cycle]
            path = " → ".join(self.name(row) for row in [*rows[:8], self.target_rows[cycle[-1]]])
            inside_group = "" if rows[0] == self.target_rows[cycle[-1]] else ", as neurons that compete act together"
            message = f"The links {path} form a cycle{inside_group}. A cycle needs a delayed link."
            raise CycleError(Problem(message, self.ids(rows), self.links.named(cycle)))


class CycleError(SinirError):
    pass


def check_size(neurons: int, links: int) -> None:
    if neurons > LIMITS.neurons or links > LIMITS.links:
        raise SinirError(f"A network can have at most {LIMITS.neurons:,} neurons and {LIMITS.links:,} links.")


def _repeated(keys: Ints) -> int | None:
    if np.diff(np.sort(keys)).all():
        return None
    order = np.argsort(keys, kind="stable")
    twins = order[1:][np.diff(keys[order]) == 0]
    return int(twins[0])
