"""ONNX models of feed-forward and prototype networks.

They take and give float32, as is usual, but compute in float64, so that thresholds and ties fall as in Sinir.
"""

import ast
import math
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from sinir.common.problems import SinirError
from sinir.data.encoding import Code
from sinir.exchange.computation import Computation, Stage, is_label, placed, printable
from sinir.network.activations import ACTIVATIONS, TOLERANCE
from sinir.network.combining import VETOED
from sinir.rules import Hopfield, HopfieldTank
from sinir.rules.competing.resonance import ResonanceRule

OPSET, ML_OPSET, IR_VERSION = 17, 3, 8


class _Builder:
    """Tensors are known by their names. Any other operand becomes a constant."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *operands: Any, **attributes: Any) -> str:
        names = [operand if isinstance(operand, str) else self.constant(operand) for operand in operands]
        output = attributes.pop("output", f"{operator.lower()}_{len(self.nodes)}")
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return str(output)

    def constant(self, values: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(values), name := f"constant_{len(self.constants)}"))
        return name

    def columns(self, matrix: str, places: Any) -> str:
        return self("Gather", matrix, np.asarray(places, np.int64), axis=1)

    def joined(self, parts: list[str], **attributes: Any) -> str:
        return self("Concat", *parts, axis=1, **attributes)

    def shaped(self, value: str, factor: Any = 1.0, offset: Any = 0.0) -> str:
        value = value if np.all(factor == 1) else self("Mul", value, np.asarray(factor, np.float64))
        return self("Add", value, np.asarray(offset, np.float64)) if np.any(offset) else value

    def number(self, flags: str) -> str:
        return self("Cast", flags, to=TensorProto.DOUBLE)


def write(computation: Computation) -> bytes:
    _check(computation)
    op, inputs = _Builder(), computation.inputs
    values = _encoded(op, computation)
    for stage in computation.stages:
        values = op.joined([values, _computed(op, computation, stage, values)])
    activations = op.columns(values, computation.places[computation.graph.outputs])
    op("Cast", activations, to=TensorProto.FLOAT, output="activations")
    _decode(op, computation.answers, activations)
    texts, labels = sum(bool(code.classes) for code in inputs), sum(map(is_label, computation.answers))
    graph = helper.make_graph(
        op.nodes,
        "network",
        _ends(numbers=len(inputs) - texts, texts=texts),
        _ends(outputs=len(computation.answers) - labels, labels=labels, activations=len(computation.graph.outputs)),
        op.constants,
        doc_string="\n".join([printable(computation.project.title), *_legend(computation)]),
    )
    opsets = [helper.make_opsetid("", OPSET)] + [helper.make_opsetid("ai.onnx.ml", ML_OPSET)] * bool(texts)
    model = helper.make_model(graph, producer_name="Sinir", opset_imports=opsets, ir_version=IR_VERSION)
    return bytes(model.SerializeToString())


def usage(computation: Computation) -> str:
    _check(computation)
    numbers = [code.fill for code in computation.inputs if not code.classes]
    texts = [code.classes[0] for code in computation.inputs if code.classes]
    row = "[" + ", ".join(f"{each:.3g}" for each in numbers) + "]" if len(numbers) <= 40 else f"[0] * {len(numbers)}"
    feeds = [f'"numbers": np.array([{row}], np.float32)'] * bool(numbers)
    feeds += [f'"texts": np.array([{texts!r}], object)'] * bool(texts)
    lines = ["import numpy as np", "import onnxruntime", "", *(f"# {line}" for line in _legend(computation))]
    lines += ['session = onnxruntime.InferenceSession("network.onnx")']
    return "\n".join([*lines, f"print(session.run(None, {{{', '.join(feeds)}}})[0])", ""])


def _check(computation: Computation) -> None:
    if isinstance(computation.rule, Hopfield | HopfieldTank | ResonanceRule) or len(computation.carried):
        cause = "has delayed links" if len(computation.carried) else f"is of the kind {computation.rule.title}"
        raise SinirError(
            f"The ONNX export is for feed-forward and prototype networks, and this one {cause}. "
            "Export it as Python, JavaScript or C."
        )


def _legend(computation: Computation) -> list[str]:
    inputs, answers = computation.inputs, computation.answers
    ends = {
        "numbers": [code.name + " (days since 1970)" * code.is_date for code in inputs if not code.classes],
        "texts": [code.name for code in inputs if code.classes],
        "outputs": [code.name for code in answers if not is_label(code)],
        "labels": [code.name for code in answers if is_label(code)],
    }
    return [
        f"{end}: {', '.join(map(printable, names[:40]))}{', …' * (len(names) > 40)}"
        for end, names in ends.items()
        if names
    ]


def _ends(**widths: int) -> list[ValueInfoProto]:
    kinds = {"texts": TensorProto.STRING, "labels": TensorProto.STRING}
    return [
        helper.make_tensor_value_info(name, kinds.get(name, TensorProto.FLOAT), ["rows", width])
        for name, width in widths.items()
        if width
    ]


def _encoded(op: _Builder, computation: Computation) -> str:
    numeric = [(first, code) for _, first, code in placed(computation.inputs) if not code.classes]
    classed = [(first, code) for _, first, code in placed(computation.inputs) if code.classes]
    parts, places = [], [first for first, _ in numeric]
    if numeric:
        fill, scale, offset = np.array([(code.fill, code.scale, code.offset) for _, code in numeric], np.float64).T
        numbers = op.number("numbers")
        if computation.fills_missing:
            missing = op("IsNaN", "numbers")
            for mark in computation.missing_marks:
                missing = op("Or", missing, op("Equal", "numbers", np.float32(mark)))
            numbers = op("Where", missing, fill, numbers)
        parts.append(op.shaped(numbers, scale, offset))
    for column, (first, code) in enumerate(classed):
        cases = (str.lower, str.upper, str.title, str)
        known = {case(label): index for case in cases for index, label in enumerate(code.classes)}
        keys = {"keys_strings": list(map(_utf8, known)), "values_int64s": list(known.values())}
        found = op("LabelEncoder", op.columns("texts", column), domain="ai.onnx.ml", default_int64=-1, **keys)
        # The last row, which is the one for -1, is what a missing cell gives.
        parts.append(op("Gather", code.encode(np.array([*code.classes, None], object)), found))
        places += range(first, first + len(code.labels))
    return op.columns(op.joined(parts), np.argsort(places)) if classed else parts[0]


def _computed(op: _Builder, computation: Computation, stage: Stage, values: str) -> str:
    neurons = computation.graph.neurons.take(stage.rows)
    z = op.shaped(op.shaped(_combined(op, stage, values), offset=neurons.bias - neurons.threshold), neurons.steepness)
    if stage.competition == "softmax":
        return op("Softmax", z, axis=1)
    if stage.competition == "winner":
        winner = op("ArgMin" if stage.combine == "distance" else "ArgMax", z, axis=1)
        return op.number(op("Equal", winner, np.arange(len(stage.rows))))
    return op.shaped(_activated(op, stage, z), neurons.scale, neurons.offset)


def _combined(op: _Builder, stage: Stage, values: str) -> str:
    sources, weights, linked = stage.sources, stage.weights, stage.linked
    if not len(sources):
        sources, weights, linked = np.zeros(1, np.int64), np.zeros((len(weights), 1)), np.zeros((len(weights), 1), bool)
    x = op.columns(values, sources)
    if stage.combine == "distance":
        # ‖x − w‖² = ‖x‖² − 2x·w + ‖w‖², from the prototypes' middle, so that little cancels.
        middle = np.round(weights.sum(axis=0) / linked.sum(axis=0).clip(min=1))
        x, weights = op.shaped(x, offset=-middle), (weights - middle) * linked
        lengths = op("MatMul", op("Mul", x, x), (linked[:1] if linked.all() else linked).T.astype(np.float64))
        squares = op.shaped(op("Add", lengths, op("MatMul", x, -2 * weights.T)), offset=(weights**2).sum(axis=1))
        return op("Sqrt", op("Max", squares, 0.0))
    if stage.combine in ("sum", "mean", "veto"):
        counts = linked.sum(axis=1).clip(min=1) if stage.combine == "mean" else 1
        sums = op("MatMul", x, weights.T / counts)
        if stage.combine != "veto":
            return sums
        inhibitors = op("MatMul", op.number(op("Greater", x, 0.0)), (weights.T < 0).astype(np.float64))
        return op("Where", op("Greater", inhibitors, 0.0), VETOED, sums)
    neutral = {"min": math.inf, "max": -math.inf, "product": 1.0}[stage.combine]
    absent = np.where(linked.any(axis=1, keepdims=True) | (stage.combine == "product"), neutral, 0.0)
    terms = op("Where", linked, op("Mul", op("Unsqueeze", x, [1]), weights), absent)
    if stage.combine != "product":
        return op(f"Reduce{stage.combine.title()}", terms, axes=[2], keepdims=0)
    product = op("Gather", terms, 0, axis=2)  # Not every runtime has ReduceProd for float64.
    for source in range(1, len(sources)):
        product = op("Mul", product, op("Gather", terms, source, axis=2))
    return product


def _activated(op: _Builder, stage: Stage, z: str) -> str:
    def above(level: float) -> str:
        return op.number(op("GreaterOrEqual", z, level))

    match stage.activation, stage.extras:
        case "linear", _:
            return z
        case "logistic" | "tanh" | "relu" | "sine" as name, _:
            return op({"logistic": "Sigmoid", "tanh": "Tanh", "relu": "Relu", "sine": "Sin"}[name], z)
        case "cosine", _:
            return _called(op, "cos", z)
        case "leaky_relu", [leak]:
            return op("Where", op("Greater", z, 0.0), z, op("Mul", z, leak))
        case "step", _:
            return above(-TOLERANCE)
        case "sign", [band]:
            return op("Add", op("Add", above(band + TOLERANCE if band else -TOLERANCE), above(-band - TOLERANCE)), -1.0)
        case "piecewise", points:
            xs, ys = np.array(points[::2]), np.array(points[1::2])
            spans = op("Min", op("Max", op("Unsqueeze", z, [2]), xs[:-1]), xs[1:])
            rises = op("Mul", op("Sub", spans, xs[:-1]), np.diff(ys) / np.diff(xs))
            return op("Add", op("ReduceSum", rises, [2], keepdims=0), ys[0])
    return _of_formula(op, ast.parse(str(ACTIVATIONS[stage.activation].formula), mode="eval").body, z)


def _of_formula(op: _Builder, node: ast.expr, z: str) -> str:
    match node:
        case ast.Name(id="z"):
            return z
        case ast.Constant(value=float(number)):
            return op.constant(number)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return op("Neg", _of_formula(op, operand, z))
        case ast.BinOp(left=left, op=operator, right=right):
            return op(type(operator).__name__[:3], _of_formula(op, left, z), _of_formula(op, right, z))  # Mult is Mul.
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return _called(op, name, *(_of_formula(op, each, z) for each in arguments))
    raise NotImplementedError(ast.unparse(node))


def _called(op: _Builder, function: str, *operands: str) -> str:
    if function == "cos":  # Not every runtime has Cos for float64.
        return op("Sin", op("Add", *operands, math.pi / 2))
    return op(function.title(), *operands)


def _decode(op: _Builder, codes: tuple[Code, ...], activations: str) -> None:
    scales, offsets = np.array([(code.scale, code.offset) for code in codes for _ in code.labels], np.float64).T
    plain = op.shaped(op.shaped(activations, offset=-offsets), 1 / scales)
    outputs, labels = list[str](), list[str]()
    for _, first, code in placed(codes) if any(code.classes for code in codes) else ():
        answer = op.columns(plain, range(first, first + len(code.labels)))
        if code.classes:
            is_second = op("Cast", op("Greater", answer, 0.5), to=TensorProto.INT64) if code.one_neuron else ""
            classes = (
                np.array(list(map(_utf8, code.classes)), object) if is_label(code) else np.array(code.classes, float)
            )
            answer = op("Gather", classes, is_second or op("ArgMax", answer, axis=1))
        (labels if is_label(code) else outputs).append(answer)
    if labels:
        op.joined(labels, output="labels")
    if outputs or not labels:
        op("Cast", op.joined(outputs or [plain]), to=TensorProto.FLOAT, output="outputs")


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")
