"""FANN's float and double builds, through ctypes."""

import ctypes
import ctypes.util
import tempfile
from contextlib import contextmanager
from ctypes import POINTER, c_float, c_int, c_uint, c_void_p
from functools import cache
from pathlib import Path

import numpy as np

from sinir.rules import Delta, Rprop
from tests.bench.contest import AbsentError, variants

LINEAR_ERROR, INCREMENTAL, RPROP = 0, 0, 2


class Rows(ctypes.Structure):
    """struct fann_train_data"""

    _fields_ = (
        *(("error", c_int), ("log", c_void_p), ("message", c_void_p)),
        *(("rows", c_uint), ("columns", c_uint), ("outputs", c_uint)),
        *(("inputs", POINTER(c_void_p)), ("targets", POINTER(c_void_p))),
    )


@cache
def _library(precision):
    name = {"float32": "floatfann", "float64": "doublefann"}[precision]
    if not (path := ctypes.util.find_library(name)):
        raise AbsentError(f"no lib{name}")
    library = ctypes.CDLL(path)
    library.fann_create_from_file.restype = c_void_p
    library.fann_create_train.restype = POINTER(Rows)
    library.fann_run.restype = POINTER(np.ctypeslib.as_ctypes_type(precision))
    return library


@cache
def _exported(net):
    return net.export(to="fann")


@contextmanager
def _loaded(job, precision):
    """The library, its copies of the network and the rows, and a function that gives one row's outputs."""
    library, (inputs, targets), width = _library(precision), job.rows(precision), len(job.net.layers[-1])
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "start.net")).write_bytes(_exported(job.net))
        net = c_void_p(library.fann_create_from_file(bytes(path)))
    rows = library.fann_create_train(len(inputs), inputs.shape[1], width)
    ctypes.memmove(rows.contents.inputs[0], inputs.ctypes.data, inputs.nbytes)
    if targets is not None:
        ctypes.memmove(rows.contents.targets[0], targets.ctypes.data, targets.nbytes)
    yield library, net, rows, lambda row: library.fann_run(net, row.tobytes())[:width]
    library.fann_destroy_train(rows)
    library.fann_destroy(net)


def train(job, stopwatch, precision, threads):
    with _loaded(job, precision) as (library, net, rows, run):
        library.fann_set_train_error_function(net, LINEAR_ERROR)
        if isinstance(job.rule, Delta):  # The export scales a linear unit's weights, to evade FANN's clipping.
            real, [(weights, biases)] = np.ctypeslib.as_ctypes_type(precision), job.layers()
            library.fann_set_activation_steepness_output(net, real(1))
            for source, weight in enumerate(np.append(weights, biases)):
                library.fann_set_weight(net, source, len(weights) + 1, real(weight))
        if isinstance(job.rule, Rprop):
            library.fann_set_training_algorithm(net, RPROP)
            library.fann_set_rprop_delta_zero(net, c_float(job.rule.first_step))
        else:
            library.fann_set_training_algorithm(net, INCREMENTAL)
            library.fann_set_learning_rate(net, c_float(job.rule.rate))
        with stopwatch:
            library.fann_train_on_data(net, rows, job.repeats, 0, c_float(job.goal or -1))
        return job.squared_error([run(row) for row in job.rows(precision)[0]])


def predict(job, stopwatch, precision, threads):
    """Many rows go through FANN's own loop, which keeps no outputs. They are fetched after the clock has stopped."""
    inputs = job.rows(precision)[0]
    with _loaded(job, precision) as (library, net, rows, run):
        with stopwatch:
            for _ in range(job.repeats):
                run(inputs) if len(inputs) == 1 else library.fann_test_data(net, rows)
        return np.array([run(row) for row in inputs])


TRAIN, RUN = variants("FANN", train), variants("FANN", predict)
