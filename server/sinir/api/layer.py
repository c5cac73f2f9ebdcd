"""A view of one layer of a network, for reading and setting its weights as a matrix."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sinir.api.arrays import as_numbers
from sinir.common.arrays import Floats, Ints
from sinir.common.columns import read_only
from sinir.common.problems import SinirError, counted
from sinir.network.editing import layers_of
from sinir.network.graph import Graph


@dataclass(slots=True, repr=False)
class Layer:
    """Its arrays are read-only copies: assign a whole new one to change the network."""

    ids: list[int]
    _get_graph: Callable[[], Graph]
    _set_graph: Callable[[Graph], None]

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Layer of {counted(len(self), 'neuron')}>"

    @property
    def weights(self) -> Floats:
        """A row for each of its neurons, and a column for each neuron of the layers that feed it. 0 for no link."""
        return read_only(self._get_graph().weights_at(self._link_rows()))

    @weights.setter
    def weights(self, weights: Any) -> None:
        graph, links = self._get_graph(), self._link_rows()
        weights = _shaped(weights, "weights", links.shape)
        if len(stray := np.argwhere((links < 0) & (weights != 0))):
            raise SinirError(f"weights{stray[0].tolist()} must be 0, because there is no such link.")
        parameters = graph.parameters
        parameters[links[links >= 0]] = weights[links >= 0]
        self._set_graph(graph.with_parameters(parameters))

    @property
    def biases(self) -> Floats:
        return self._column("bias")

    @biases.setter
    def biases(self, biases: Any) -> None:
        self.set(bias=_shaped(biases, "biases", (len(self),)))

    def set(self, **properties: Any) -> None:
        """Sets neuron properties, such as `activation="tanh"` or `bias_frozen=True`: one value, or one for each."""
        graph = self._get_graph()
        self._set_graph(replace(graph, neurons=graph.neurons.changed(graph.rows_of(self.ids), **properties)))

    def _column(self, name: str) -> Floats:
        graph = self._get_graph()
        return read_only(getattr(graph.neurons, name)[graph.rows_of(self.ids)])

    def _link_rows(self) -> Ints:
        """The row in the link table for each place of the weight matrix, or −1."""
        graph = self._get_graph()
        own = graph.rows_of(self.ids)
        senders = graph.source_rows[graph.links.of_kind("forward") & np.isin(graph.target_rows, own)]
        sources = np.concatenate([own[:0], *(rows for rows in layers_of(graph) if np.isin(rows, senders).any())])
        return graph.link_matrix(own, sources)


def _shaped(values: Any, name: str, shape: tuple[int, ...]) -> Floats:
    array = as_numbers(values, name)
    if array.shape != shape:
        raise SinirError(f"This layer's {name} have the shape {shape}, not {array.shape}.")
    return array
