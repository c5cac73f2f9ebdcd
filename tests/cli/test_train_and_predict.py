import csv
import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import sinir
from sinir.cli.main import main
from sinir.data.table import Table
from sinir.data.writing import to_csv
from sinir.project.examples import EXAMPLES
from sinir.project.file import to_bytes
from sinir.project.templates import TEMPLATES
from tests.made_up_tables import pets


@pytest.fixture(autouse=True)
def in_a_folder_with_pets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pets.csv").write_text(to_csv(pets()))


def run(command, status=0):
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def train(options):
    return json.loads(run(f"train {options} -o net.json --json").stdout)


def predict(text, options=""):
    Path("new.csv").write_text(text)
    result = run(f"predict net.json new.csv {options}")
    return list(csv.reader(result.stdout.splitlines())), result.stderr


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_trains_to_its_goal(name):
    Path("example.json").write_bytes(to_bytes(EXAMPLES[name].project()))
    facts = train("example.json")
    assert facts["goal_met"] is True and facts["epochs"] >= 1 and facts["metric"] and facts["error"] >= 0
    if name == "perceptron-xor":
        assert facts["hint"]["kind"] == "inseparable" and "Hint: One layer" in run("train example.json").stdout
    else:
        assert facts["hint"] is None


@pytest.mark.parametrize("model", TEMPLATES)
def test_every_model_trains_on_a_table_and_predicts_it(model):
    bits = "a,b,c,y\n0,0,1,no\n0,1,1,no\n1,0,0,yes\n1,1,0,yes\n"
    text = "x,y\n0,0\n0,1\n1,1\n1,0\n0.5,1.5\n" if model == "hopfield-tank" else bits
    Path("rows.csv").write_text(text)
    assert "epoch" in run(f"train rows.csv --model {model} -o net.json").stdout
    header, *rows = predict(text)[0]
    assert header[-1].startswith("predicted") and len(rows) == text.count("\n") - 1
    if TEMPLATES[model].rule.needs_targets and model != "mcculloch-pitts":
        assert [row[-1] for row in rows] == ["no", "no", "yes", "yes"]


def test_a_table_is_scored_on_unseen_rows_and_stays_out_of_the_file():
    facts = train("pets.csv")
    assert (facts["metric"], facts["score"], facts["scored_on"], facts["rows"]["test"]) == ("accuracy", 1, "test", 12)
    assert "goal_met" not in facts and json.loads(Path("net.json").read_text())["data"] is None
    assert "no data to train on" in run("train net.json", 1).output
    assert train("pets.csv --with-rows") == facts
    assert "would lose its rows" in run("train net.json -o net.json", 1).output
    crossed = train("pets.csv --target 1 --folds 3 --seed 4")
    assert (crossed["metric"], crossed["score"]) == ("r2", pytest.approx(np.mean(crossed["folds"])))


def test_columns_are_matched_by_name_and_extra_ones_are_kept():
    train("pets.csv")
    rows, notes = predict("Note;COAT;Length_;Mass\n=A1;long;50;-1,5\nb;bald;50;51\n")
    assert rows == [
        ["Note", "COAT", "Length_", "Mass", "predicted kind"],
        ["'=A1", "long", "50", "-1.5", "cat"],
        ["b", "bald", "50", "51", "cow"],
    ]
    assert "'bald'" in notes
    Path("new.csv").write_text("coat,length\nlong,50\n")
    assert "lacks the column 'mass'" in run("predict net.json new.csv", 1).output


def test_a_file_without_a_header_may_lack_its_first_column_the_target():
    Path("rows.csv").write_text("".join(f"{2 * x},{x},{x % 3}\n" for x in range(0, 30, 2)))
    train("rows.csv --target 1")
    assert predict("10,1\n20,2\n")[0][2][-1] == predict("0,10,1\n0,20,2\n")[0][2][-1]
    assert float(predict("10,1\n20,2\n")[0][2][-1]) == pytest.approx(40, abs=2)


def test_a_missing_mark_from_training_still_holds():
    train("pets.csv --missing -200")
    rows = predict("mass,length,coat\n-200,50,long\n,50,long\n10,50,long\n")[0]
    assert [row[-1] for row in rows[1:]] == ["dog", "dog", "cat"]


def test_a_series_is_predicted_from_its_own_past_and_forecast():
    series = 100 + 10 * np.sin(np.arange(305) / 3)
    Path("rows.csv").write_text(to_csv(Table.of({"y": series[:300]})))
    assert train("rows.csv --lags 4")["score"] > 0.99
    answers = [row[-1] for row in predict(Path("rows.csv").read_text(), "--ahead 5")[0][1:]]
    assert answers[:4] == [""] * 4 and list(map(float, answers[4:])) == pytest.approx(series[4:], abs=1.5)


def test_a_network_trained_on_arrays_takes_columns_in_order():
    net = sinir.mlp([2, 3, 1])
    net.save("net.json")
    assert float(predict("a,b\n1,2\n")[0][1][-1]) == net.predict([1, 2])[0, 0]


@pytest.mark.parametrize("rule", ["backprop", "rprop", "levenberg-marquardt", "lvq"])
def test_set_chooses_the_rule(rule):
    facts = train(f"pets.csv --set rule={rule} --hidden 6")
    assert (facts["rule"], facts["score"]) == (rule.replace("-", "_"), 1)


def test_set_reaches_the_rule_the_run_and_the_split():
    facts = train("pets.csv --set rate=.02 --set epochs=3 --set test=0.5 --set decay=none --set shuffle=False")
    project = sinir.load("net.json").project
    assert (facts["epochs"], facts["rows"]["test"]) == (3, 30)
    assert (project.rule.rate, project.rule.decay, project.options.shuffle) == (0.02, "none", False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--target weight", "no column 'weight'. It has 'mass'"),
        ("--task regress", "holds text"),
        ("--target day", "dates"),
        ("--lags 60", "61 rows"),
        ("--model forest", "There are: mcculloch-pitts"),
        ("--set speed=1", "rule, rate"),
        ("--set rate=fast", "Rate must be a number"),
        ("--target mass --set rule=backprop --set rate=1000", "too high"),
        ("-o pets.csv", "would lose its rows"),
    ],
)
def test_a_bad_option_is_named(options, message):
    assert message in run(f"train pets.csv {options}", 1).output


def test_another_programs_network_trains_on_from_its_own_weights():
    inputs = np.random.RandomState(0).uniform(100, 110, (30, 2))
    net = sinir.mlp([2, 3, 1], output="linear")
    net.layers[1].weights = np.tile([0.1, -0.1], (3, 1))
    net.export("old.net")
    Path("rows.csv").write_text(
        to_csv(Table.of({"a": inputs[:, 0], "b": inputs[:, 1], "y": net.predict(inputs)[:, 0]}))
    )
    facts = train("rows.csv --network old.net --set epochs=1")
    assert facts["error"] < 1e-20 and "may have learnt from these rows" in facts["notes"][-1]


def test_ctrl_c_saves_what_was_learnt_beside_the_finished_network(monkeypatch):
    def interrupted(going, *_):
        going.advance(going.end_of_epochs(2))
        raise KeyboardInterrupt

    Path("net.json").write_text("finished")
    monkeypatch.setattr("sinir.api.watching.watched", interrupted)
    run("train pets.csv -o net.json", status=1)
    assert sinir.load("unfinished-net.json").project.run.epoch == 2 and Path("net.json").read_text() == "finished"
