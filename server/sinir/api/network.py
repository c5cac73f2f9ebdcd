"""The network that a Python program holds."""

import os
import secrets
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sinir.api.arrays import as_numbers, as_rows
from sinir.api.labels import typed
from sinir.api.layer import Layer
from sinir.api.shortcut import Shortcut
from sinir.api.tables import as_table, is_table
from sinir.common.arrays import Floats
from sinir.common.problems import Fix, SinirError, counted
from sinir.data.encoding import Code, encode
from sinir.data.matching import matched
from sinir.data.roles import notes_on
from sinir.data.table import Table
from sinir.exchange.exporting import format_for
from sinir.exchange.svg import picture
from sinir.network import editing
from sinir.network.builders import layer_function
from sinir.network.graph import Graph
from sinir.project import judging
from sinir.project.edits import apply_edits
from sinir.project.file import to_bytes
from sinir.project.fitting import with_new_parameters_drawn
from sinir.project.predicting import Prediction, predict_table
from sinir.project.privacy import has_own_rows, without_other_tables, without_rows
from sinir.project.project import Project
from sinir.rules import LVQ
from sinir.training.options import Options
from sinir.training.run import float32_problems, precision_of

Ends = int | Layer | Iterable[int]
_LAYER_PROPERTIES = ("competition", "layout", "columns", "slices")


class Network:
    """Neurons and links in any wiring. `seed` decides the weights that are not given."""

    def __init__(self, seed: int = 0) -> None:
        self.project = Project(options=Options(seed=seed))
        self.given: set[int] = set()  # The neurons whose incoming weights have been assigned.
        self.files_with_rows: set[Path] = set()  # Those that it was loaded from, or saved to.
        self._shortcut = Shortcut(self.project)

    @classmethod
    def of(cls, project: Project) -> "Network":
        network = cls()
        network.project = project
        return network

    def __repr__(self) -> str:
        return f"<Network of {counted(len(self.graph.neurons), 'neuron')} and {counted(len(self.graph.links), 'link')}>"

    @property
    def graph(self) -> Graph:
        return self.project.graph

    @property
    def layers(self) -> list[Layer]:
        """The groups in order, or the graph's levels where it has none."""
        return [self._layer(self.graph.neurons.id[rows]) for rows in editing.layers_of(self.graph)]

    def add_neuron(self, role: str = "hidden", **properties: Any) -> int:
        """Adds a neuron, and returns its id. docs/project-file.md lists the properties."""
        column = {"input": 0, "output": 2}.get(role, 1) * editing.LAYER_GAP
        place = {"x": column, "y": np.count_nonzero(self.graph.neurons.x == column) * editing.NEURON_GAP}
        graph, ids = editing.add_neurons(self.graph, 1, role=role, **(place | properties))
        self._set_graph(graph)
        return int(ids[0])

    def add_layer(
        self, size: int, role: str = "hidden", activation: str = "logistic", name: str = "", **properties: Any
    ) -> Layer:
        """`properties` are the neurons', or the layer's own: `competition`, `layout`, `columns` and `slices`."""
        group, function = layer_function(activation)
        group |= {key: properties.pop(key) for key in _LAYER_PROPERTIES if key in properties}
        graph, ids = editing.add_layer(self.graph, size, {"name": name, **group}, role=role, **function, **properties)
        self._set_graph(graph)
        return self._layer(ids)

    def connect(
        self, source: Ends, target: Ends, weight: Any = None, frozen: bool = False, kind: str = "forward"
    ) -> None:
        """Links every source to every target. `weight` is one number, or a row for each target; by default random."""
        sources, targets = _ids(source), _ids(target)
        links = editing.all_to_all(sources, targets, kind=kind)
        graph = with_new_parameters_drawn(self.project, editing.add_links(self.graph, links)).graph
        values: dict[str, Any] = {"frozen": frozen}
        if weight is not None:
            weights = as_numbers(weight, "weight")
            if weights.ndim == 2 and weights.shape != (len(targets), len(sources)):
                raise SinirError(f"These weights need the shape {len(targets), len(sources)}, not {weights.shape}.")
            values["weight"] = weights.ravel() if weights.ndim else float(weights)
        self._set_graph(replace(graph, links=graph.links.changed(editing.link_rows(graph, links), **values)))

    def apply(self, fix: Fix) -> None:
        """Makes the changes of a hint's fix, or a refusal's. `train` without a rule then uses the changed one."""
        self.project = apply_edits(self.project, fix.edits)

    def predict(self, inputs: Any, precision: str = "float64") -> NDArray[Any]:
        """The outputs for an array with a row for each pattern. For named columns: labels, or numbers in real units.

        Where the outputs compete it gives the winner's index, which is −1 if ART finds no match, or LVQ's label.
        An array is answered in float32 if `precision` says so, and the rule has that.
        """
        if (shortcut := self._shortcut).project is not self.project:
            shortcut = self._shortcut = Shortcut(self.project)
        answer = None if self.project.encoding else shortcut.answer(inputs, precision)
        return self._checked_answer(inputs, precision) if answer is None else answer

    def _checked_answer(self, inputs: Any, precision: str) -> NDArray[Any]:
        project, encoding = self.project, self.project.encoding
        if precision != "float64":
            precision = precision_of(project.rule, Options(precision=precision))
        if encoding and is_table(inputs):
            columns = list(self._prediction(inputs).answers.values())
            if len({column.dtype for column in columns}) > 1:
                columns = [column.astype(object) for column in columns]
            return columns[0] if len(columns) == 1 else np.column_stack(columns)
        rows = self.encoded(inputs, "X", precision)
        for problem in float32_problems(rows, self.graph.parameters) if precision == "float32" else ():
            raise SinirError(problem.message)
        if len(rows) > 1 or (outputs := self._shortcut.answer(rows, precision)) is None:
            outputs = project.rule.predict(self.graph, rows.astype(precision, copy=False))
        if isinstance(project.rule, LVQ):
            return typed(outputs, self.graph)
        return _unscaled(encoding.targets, outputs) if encoding and project.rule.needs_targets else outputs

    def measure(self, inputs: Any) -> dict[str, float]:
        """The rule's own scores on these rows, such as a map's quantisation and topographic error."""
        encoding = self.project.encoding
        if encoding and is_table(inputs):
            rows = encode(encoding.inputs, matched(as_table(inputs, encoding), encoding)[0])
            return self.project.rule.measures(self.graph, rows)
        return self.project.rule.measures(self.graph, self.encoded(inputs, "X"))

    @property
    def notes(self) -> list[str]:
        """What was left out of its table, set aside or filled in."""
        return notes_on(self.project.data) if self.project.data else []

    def judge(self, worst: int = 10) -> judging.Judgement:
        """Scores on its table's test rows, beside a naive baseline, with the `worst` of those rows."""
        return judging.judge(self.project, worst)

    def importances(self) -> list[judging.Importance]:
        """Which of its table's columns matter, the most first."""
        return judging.importances(self.project)

    def cross_validate(self, folds: int = 5) -> judging.CrossValidation:
        """Trains a fresh copy for each fold of its table. The network itself stays as it is."""
        return judging.cross_validate(self.project, folds)

    def _prediction(self, inputs: Any) -> Prediction:
        prediction = predict_table(self.project, as_table(inputs, self.project.encoding))
        for note in prediction.notes:
            warnings.warn(note, stacklevel=4)
        return prediction

    def encoded(self, values: Any, name: Literal["X", "y"], precision: str = "float64") -> Floats:
        """An array as the neurons take it: as given, unless the network came with scaled columns."""
        values = np.column_stack(list(values.columns.values())) if isinstance(values, Table) else values
        rows = as_rows(values, name, len(self.graph.inputs if name == "X" else self.graph.outputs), precision)
        if not (encoding := self.project.encoding):
            return rows
        scales, offsets = _scaling(encoding.inputs if name == "X" else encoding.targets)
        return rows * scales + offsets if rows.shape[1] == len(scales) else rows

    def save(self, path: str | os.PathLike[str], with_rows: bool | None = None) -> None:
        """Writes the project file. Your table goes in only `with_rows`, and arrays that it was trained on never do."""
        file = Path(path).resolve()
        if with_rows is None and file in self.files_with_rows:
            raise SinirError(
                f"Saving over {path} would lose its rows. Give with_rows=True, or False to leave them out."
            )
        _write(Path(path), to_bytes((without_other_tables if with_rows else without_rows)(self.project)))
        (self.files_with_rows.add if with_rows and has_own_rows(self.project) else self.files_with_rows.discard)(file)

    def export(self, path: str | os.PathLike[str] | None = None, to: str | None = None) -> bytes:
        """The network as "python", "js", "c", "onnx", "fann", "sompak" or "equations", or as the path's suffix says.

        Returns the content, and writes it if there is a path.
        """
        content = format_for(to, Path(path or "").suffix).content(self.project)
        if path is not None:
            _write(Path(path), content)
        return content

    def _repr_svg_(self) -> str:
        return picture(self.graph)

    def _layer(self, ids: Any) -> Layer:
        def set_graph(graph: Graph) -> None:
            if graph.wiring is self.graph.wiring:  # Only weights were assigned, if perhaps the same ones.
                self.given.update(ids.tolist())
            self._set_graph(graph)

        return Layer(ids.tolist(), lambda: self.graph, set_graph)

    def _set_graph(self, graph: Graph) -> None:
        """A change by hand ends the run so far, so that old momentum does not push on new weights."""
        self.project = replace(self.project, graph=graph, run=None)


def _write(target: Path, content: bytes) -> None:
    """A full disk must not cost the file that is already there."""
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        partial.write_bytes(content)
        partial.replace(target)
    except OSError as error:
        error.filename = str(target)
        raise
    finally:
        partial.unlink(missing_ok=True)


def _ids(ends: Ends) -> list[int]:
    return ends.ids if isinstance(ends, Layer) else list(ends) if isinstance(ends, Iterable) else [ends]


def _scaling(codes: tuple[Code, ...]) -> tuple[Floats, Floats]:
    """Each neuron's scale and offset. Class neurons are left as they are."""
    pairs = [(1, 0) if code.classes else (code.scale, code.offset) for code in codes for _ in code.labels]
    scales, offsets = np.reshape(pairs, (-1, 2)).T
    return scales, offsets


def _unscaled(codes: tuple[Code, ...], outputs: NDArray[Any]) -> NDArray[Any]:
    scales, offsets = _scaling(codes)
    return (outputs - offsets) / scales if outputs.shape[1:] == scales.shape else outputs
