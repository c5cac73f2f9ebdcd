"""Exported Python, JavaScript and C, run for real, against the engine."""

import ctypes
import json
import runpy
import shutil
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import sinir
from sinir.exchange.computation import Computation, is_label
from sinir.exchange.exporting import FORMATS
from sinir.rules import Hebb
from tests.exchange.cases import assert_answers, cases

GCC = ["gcc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]


def run(command, folder):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def saved(folder, language, name="network", project=None):
    path = folder / (name + FORMATS[language].suffix)
    path.write_bytes(FORMATS[language].content(project or cases()[name].project))
    return path


def check(name, answers, activations):
    case = cases()[name]
    assert_answers([each if isinstance(each, list) else [each] for each in answers], case.answers, 1e-9)
    if case.activations is not None:
        assert_allclose(activations, case.activations, rtol=1e-9, atol=1e-9, err_msg=name)


def test_python(tmp_path):
    for name, case in cases().items():
        module = runpy.run_path(saved(tmp_path, "python", name))
        results = []
        for function in ("predict", "activations"):
            state = [module["initial_state"]()] if case.project.graph.is_recurrent else []
            results.append([module[function](row, *state) for row in case.rows])
        check(name, *results)


def test_javascript(tmp_path):
    rows = {saved(tmp_path, "js", name).name: case.rows for name, case in cases().items()}
    script = f"""
    for (const [file, rows] of Object.entries({json.dumps(rows)})) {{
      const network = await import("./" + file);
      const named = (row) => Object.fromEntries(row.map((cell, at) => [network.INPUTS[at], cell]));
      const [first, second] = [network.initialState?.(), network.initialState?.()];
      const answers = rows.map((row) => network.predict(named(row), first));
      console.log(JSON.stringify([answers, rows.map((row) => network.activations(row, second))]));
    }}"""
    (tmp_path / "main.mjs").write_text(script)
    for name, line in zip(cases(), run(["node", "main.mjs"], tmp_path).strip().split("\n"), strict=True):
        check(name, *json.loads(line))


def _c_row(codes, row):
    cells = [
        (code, np.array([cell], object if isinstance(cell, str) else float))
        for code, cell in zip(codes, row, strict=True)
    ]
    numbers = [0 if code.classes else code.numbers(cell)[0] for code, cell in cells]
    texts = [cell.encode() if isinstance(cell, str) else None for cell in row]
    arrays = [(ctypes.c_double * len(row))(*numbers)] * any(not code.classes for code in codes)
    return arrays + [(ctypes.c_char_p * len(row))(*texts)] * any(code.classes for code in codes)


def test_c(tmp_path):
    functions = ("predict", "activations", "reset")
    for place, name in enumerate(cases()):
        renamed = "".join(f"#define sinir_{function} {function}_{place}\n" for function in functions)
        (tmp_path / f"{place}.c").write_text(f'{renamed}#include "{saved(tmp_path, "c", name).name}"\n')
    run([*GCC, "-shared", "-fPIC", *(f"{place}.c" for place in range(len(cases()))), "-o", "all.so", "-lm"], tmp_path)
    library = ctypes.CDLL(tmp_path / "all.so")
    for place, (name, case) in enumerate(cases().items()):
        computation, answers, activations = Computation(case.project), [], []
        kinds = [is_label(code) for code in computation.answers]
        states = [[(ctypes.c_double * 100)()] * case.project.graph.is_recurrent for _ in range(2)]
        for state in filter(None, states):
            library[f"reset_{place}"](*state)
        for row in case.rows:
            outputs, labels = (ctypes.c_double * len(kinds))(), (ctypes.c_char_p * len(kinds))()
            results, values = [outputs] * (not all(kinds)) + [labels] * any(kinds), (ctypes.c_double * 1000)()
            assert library[f"predict_{place}"](*_c_row(computation.inputs, row), *states[0], *results) == 0
            assert library[f"activations_{place}"](*_c_row(computation.inputs, row), *states[1], values) == 0
            answers.append([labels[at].decode() if is_text else outputs[at] for at, is_text in enumerate(kinds)])
            activations.append(values[: sum(len(code.labels) for code in computation.answers)])
        check(name, answers, activations)


@pytest.mark.parametrize("name", ["table", "random-3", "probes"])
def test_the_usage_snippets_run_and_agree(tmp_path, name):
    project = cases()[name].project
    for language in ("python", "js", "c"):
        saved(tmp_path, language, project=project)
        (tmp_path / f"main{FORMATS[language].suffix}").write_text(FORMATS[language].usage(project), "utf-8")
    run([*GCC, "-O2", "main.c", "-lm"], tmp_path)
    first = run([str(tmp_path / "a.out")], tmp_path).strip()
    assert first
    for command in ([sys.executable, "-X", "utf8", "main.py"], ["node", "main.mjs"]):
        assert first[:4].replace("\\", "") in run(command, tmp_path)


@pytest.mark.parametrize(
    ("net", "row"), [(sinir.mlp([2, 1]), [1]), (sinir.mlp([2, 1]), [1, None]), (sinir.art1(2, 2), [0.5, 1])]
)
def test_exported_code_refuses_what_the_engine_refuses(tmp_path, net, row):
    with pytest.raises(ValueError, match=r"needs 2 values|missing|only 0 and 1"):
        runpy.run_path(saved(tmp_path, "python", project=net.project))["predict"](row)


def test_a_large_layer_is_a_loop_over_arrays():
    small, large = (FORMATS["c"].content(sinir.mlp([size, size, 3]).project).decode() for size in (4, 90))
    assert small[small.index("static int respond") :].count("\n") == large[large.index("static int respond") :].count(
        "\n"
    )


def test_a_rule_without_targets_answers_with_its_outputs_and_not_the_tables_labels(tmp_path):
    net = sinir.network_for({"x": [1, 5, 3, 4], "kind": ["a", "b", "a", "b"]}, "kind", "adaline")
    sinir.train(net, rule=Hebb(supervised=False), epochs=1)
    module = runpy.run_path(saved(tmp_path, "python", project=net.project))
    assert module["predict"]({"x": 2}) == pytest.approx(net.predict({"x": 2})[0])
