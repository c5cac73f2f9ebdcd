"""Class labels as programs give them. A network keeps them as text, beside the name of their type."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Texts
from sinir.common.problems import SinirError, quoted
from sinir.network.graph import Graph

_READERS: dict[str, Callable[[str], Any]] = {
    "integer": int,
    "float": float,
    "boolean": {"0": False, "1": True}.__getitem__,
}


def as_labels(values: Any, name: str) -> tuple[list[str], str]:
    """The labels as text, and their type. Numbers that are equal have the same text, so 1.0 is the class 1."""
    array = np.asarray(values.tolist() if np.ma.is_masked(values) else values, dtype=object)
    if array.ndim == 0 or array.size != len(array) or not array.size:
        raise SinirError(f"{name} must be a list of class labels, with one label at least.")
    labels = [label.item() if isinstance(label, np.generic) else label for label in array.ravel()]
    for label in labels:
        if not isinstance(label, str | int | float) or label != label or label in ("", np.inf, -np.inf):
            raise SinirError(f"A class label must be text or a finite number, but {name} has {quoted(label)}.")
    kinds = set(map(type, labels))
    if any(issubclass(kind, str) for kind in kinds):
        return list(map(str, labels)), "text"
    texts = [str(int(label)) if label == int(label) else repr(label) for label in labels]
    return texts, "float" if float in kinds else "boolean" if kinds == {bool} else "integer"


def typed(labels: Texts, graph: Graph) -> NDArray[Any]:
    """Predicted labels, in the type in which the prototypes were given theirs."""
    group = graph.groups.id == graph.neurons.group[graph.outputs[0]]
    if (read := _READERS.get(graph.groups.label_type[group][0])) is None:
        return labels
    try:
        values = {label: read(label) for label in set(graph.neurons.class_label[graph.outputs])}
    except (KeyError, ValueError):  # They have been given other labels since.
        return labels
    return np.array([values[label] for label in labels])
