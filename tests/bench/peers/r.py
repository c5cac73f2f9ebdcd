"""R's packages kohonen, class and nnet, in one R process that times itself."""

import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from tests.bench.contest import AbsentError, Entrant


@cache
def _process():
    if not shutil.which("R"):
        raise AbsentError("no R")
    return subprocess.Popen(["R", "--no-echo", "--vanilla"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _ask(code):
    print(code, file=_process().stdin, flush=True)
    return np.array(_process().stdout.readline().split(), float)


def _timed(stopwatch, package, call, result, **matrices):
    """The numbers of `result`, which may refer to the call's value as `fit`."""
    if not _ask(f"cat(as.integer(suppressMessages(require({package}))), '\\n')")[0]:
        raise AbsentError(f"no R package {package}")
    with tempfile.TemporaryDirectory() as folder:
        lines = ["set.seed(1)"]
        for name, matrix in matrices.items():
            np.asarray(matrix, np.float64).T.tofile(path := Path(folder, name))
            lines.append(f"{name} <- matrix(readBin('{path.as_posix()}', 'double', {matrix.size}), {len(matrix)})")
        lines.append(f"began <- Sys.time(); fit <- {call}; took <- as.double(Sys.time() - began, units = 'secs')")
        numbers = _ask("\n".join([*lines, f"cat(sprintf('%.17g', c(took, {result})), '\\n')"]))
    stopwatch.seconds = numbers[0]
    return numbers[1:]


def kohonen(job, stopwatch, precision, threads):
    """On a rectangular grid it counts a diagonal step as 1, so its neighbourhoods are a little wider."""
    rule, start = job.rule, job.net.layers[1].weights
    call = (
        f"supersom(x, somgrid(20, 20, '{rule.grid(job.net.graph).layout}', '{rule.neighbourhood}'), {job.repeats}, "
        f"alpha = c({rule.rate}, {rule.rate / 10}), radius = c({rule.radius}, {rule.final_radius}), init = start, "
        f"mode = '{'online' if rule.batch == 1 else 'pbatch'}', keep.data = FALSE)"
    )
    codes = _timed(stopwatch, "kohonen", call, "t(fit$codes[[1]])", x=job.inputs, start=start)
    return job.quantisation_error(codes.reshape(start.shape))


def lvq1(job, stopwatch, precision, threads):
    start, graph = job.net.layers[1].weights, job.net.graph
    classes = graph.neurons.class_label[graph.outputs].astype(int)
    call = f"lvq1(x, y, list(x = start, cl = classes), {job.repeats * len(job.inputs)}, {job.rule.rate})"
    codes = _timed(stopwatch, "class", call, "t(fit$x)", x=job.inputs, y=job.targets, start=start, classes=classes)
    return np.mean(classes[job.nearest(codes.reshape(start.shape))] == job.targets)


def nnet(job, stopwatch, precision, threads):
    """By BFGS, which is its only method."""
    start = np.concatenate([np.vstack([biases, weights]).T.ravel() for weights, biases in job.layers()])
    call = (
        f"nnet(x, y, size = {len(job.net.layers[1])}, Wts = start, linout = TRUE, maxit = {job.repeats}, "
        f"abstol = {job.goal * job.targets.size}, trace = FALSE)"
    )
    return job.squared_error(_timed(stopwatch, "nnet", call, "fitted(fit)", x=job.inputs, y=job.targets, start=start))


KOHONEN, LVQ1, NNET = [Entrant("R kohonen", kohonen)], [Entrant("R class", lvq1)], [Entrant("R nnet", nnet)]
