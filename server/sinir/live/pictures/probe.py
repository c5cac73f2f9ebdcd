"""The network's answer to one row that the viewer types in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.problems import SinirError
from sinir.data.encoding import Code, encode, labels_of
from sinir.data.table import Table
from sinir.live.frames import rounded
from sinir.live.view import View
from sinir.network.machine import Machine
from sinir.project.project import Project


def answer(project: Project, view: View) -> dict[str, Any] | None:
    """Every neuron's output, and the answer in the data's own terms."""
    graph, encoding = project.graph, project.encoding
    codes = encoding.inputs if encoding else tuple(Code(str(row)) for row in graph.inputs)
    if not view.probe or len(view.probe) != len(codes):
        return None
    try:
        inputs = encode(codes, Table.of({code.name: [value] for code, value in zip(codes, view.probe, strict=True)}))
        outputs = Machine(graph).respond(inputs, np.arange(len(graph.neurons)))
        answers = _answers(project, project.rule.predict(graph, inputs))
    except SinirError as error:
        return {"problem": str(error)}
    return {
        "ids": graph.neurons.id,
        "outputs": rounded(outputs[0]),
        "answers": [
            [name, each if isinstance(each, str) else float(np.nan_to_num(each))] for name, each in answers.items()
        ],
    }


def _answers(project: Project, prediction: NDArray[Any]) -> dict[str, Any]:
    graph, encoding = project.graph, project.encoding
    if prediction.ndim == 1:
        [found] = prediction
        if project.rule.needs_targets:
            return {"class": found}
        return {"winner": f"{graph.symbol(int(graph.outputs[found]))} (index {found})" if found >= 0 else "none"}
    if encoding and project.rule.needs_targets and len(labels_of(encoding.targets)) == prediction.shape[1] > 0:
        return {name: values[0] for name, values in encoding.decode(prediction).items()}
    rows = graph.outputs if len(graph.outputs) else graph.inputs
    return {graph.name(row): value for row, value in zip(rows, prediction[0], strict=False)}
