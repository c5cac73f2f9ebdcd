"""onnxruntime, on graphs in float32. Sinir's own export computes in float64, which is slower."""

import numpy as np
import onnxruntime
from onnx import numpy_helper, parser

from tests.bench.contest import variants


def _timed(job, stopwatch, threads, graph, **constants):
    model = parser.parse_model(f'<ir_version: 8, opset_import: ["" : 17]> peer {graph}')
    model.graph.initializer.extend(numpy_helper.from_array(value, name) for name, value in constants.items())
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session, feed = onnxruntime.InferenceSession(model.SerializeToString(), options), {"x": job.rows("float32")[0]}
    session.run(["y"], feed)  # The first run makes its plans, and claims memory.
    with stopwatch:
        for _ in range(job.repeats):
            [outputs] = session.run(["y"], feed)
    return outputs


def run(job, stopwatch, precision, threads):
    (w1, b1), (w2, b2) = job.layers(precision)
    graph = "(float[N, I] x) => (float[N, O] y) {a = Gemm(x, w1, b1) h = Sigmoid(a) z = Gemm(h, w2, b2) y = Sigmoid(z)}"
    return _timed(job, stopwatch, threads, graph, w1=w1, b1=b1, w2=w2, b2=b2)


def winners(job, stopwatch, precision, threads):
    [(weights, _)] = job.layers(precision)
    graph = "(float[N, I] x) => (int64[N] y) {scores = Gemm(x, w, b) y = ArgMax<axis = 1, keepdims = 0>(scores)}"
    return _timed(job, stopwatch, threads, graph, w=weights, b=-np.square(weights).sum(axis=0) / 2)


RUN, WINNERS = (variants("onnxruntime", each, ["float32"], threads=(1, 2)) for each in (run, winners))
