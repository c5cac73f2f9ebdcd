"""The lessons say what the engine does, and a stranger's lesson can do no harm."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import sinir
from sinir import SinirError
from sinir.comparing.momentum import momentum_plans
from sinir.comparing.trial import run_trial
from sinir.guides import GUIDES
from sinir.live.view import View
from sinir.live.working import for_the_page
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, from_document, to_bytes
from sinir.project.hints import hint_for
from tests.made_up_tables import pets


def pressed(project, index):
    """As the page does it."""
    project = apply_edits(project, [{"do": "follow_guide", "step": index}])
    if "step" in project.guide[index].commands:
        run = project.resumed()
        run.advance(run.presented + 1)
        return project.after(run)
    return project.trained() if "train" in project.guide[index].commands else project


class Reader:
    def __init__(self, name):
        self.project, self.index = GUIDES[f"lesson-{name}"].project(), -1

    def reads(self, words):
        """Goes on to the step that says so, pressing every button, and gives the project as it then is."""
        while self.index < 0 or words not in self.project.guide[self.index].text.replace("\u00a0", " "):
            self.index += 1
            self.project = pressed(self.project, self.index)
        return self.project


def answers(project):
    return project.predictions.ravel().tolist()


def weights(project):
    """The links', then the biases of all but the inputs."""
    graph = project.graph
    return [*graph.links.weight, *np.delete(graph.neurons.bias, graph.inputs)]


@pytest.mark.parametrize("name", GUIDES)
def test_a_lesson_survives_saving_and_its_buttons_work_in_any_order(name):
    project = from_bytes(to_bytes(GUIDES[name].project()))
    assert project.guide == GUIDES[name].project().guide and not project.problems
    for index in (*range(len(project.guide)), *reversed(range(len(project.guide)))):
        project = apply_edits(project, [{"do": "follow_guide", "step": index}])
        assert not project.problems
        assert set(project.guide[index].neurons) <= set(project.graph.neurons.id)


def test_the_neuron_lesson():
    reader = Reader("neuron")
    assert weights(reader.reads("net = 1·x₁ + 1·x₂ − 1.5")) == [1, 1, -1.5]
    assert answers(reader.reads("computes AND")) == [0, 0, 0, 1]
    assert answers(reader.reads("now compute OR")) == [0, 1, 1, 1]
    assert reader.reads("until all four rows are right").scores.training["accuracy"] < 1
    assert answers(reader.reads("Weights of −1 and a bias of 1.5")) == [1, 1, 1, 0]
    assert answers(reader.reads("0.82 at (0, 0)"))[0] == approx(0.82, abs=0.005)


def test_the_perceptron_lesson():
    reader = Reader("perceptron")
    assert answers(reader.reads("two of the four rows are wrong")) == [0, 1, 1, 1]
    assert weights(reader.reads("nothing moves")) == [0.4, 0.8, -0.2]
    assert weights(reader.reads("falls to 0.6 and the bias to −0.4")) == approx([0.4, 0.6, -0.4])
    run = reader.reads("The fourth has no mistake").run
    assert (run.epoch, run.stop) == (4, "settled")
    assert reader.reads("never reaches 0").run.history.errors[0].min() > 0
    assert answers(reader.reads("the output is their AND")) == [0, 1, 1, 0]


def test_the_backpropagation_lesson():
    reader = Reader("backpropagation")
    project = reader.reads("(1, 1) with the target 0")
    working = for_the_page(project, View(), digits=6)
    found = {f"working:{step['title']}": step["lines"][-1]["value"] for step in working["steps"]}
    assert project.guide[0].points_at in found
    for words, value in [("+ 0 = 0", 0), ("= 0.125", 0.125), ("δ = −0.125", -0.125), ("= −0.0625", -0.0625)]:
        assert found[reader.reads(words).guide[reader.index].points_at] == value
    assert found[reader.reads("takes 2 to 1.9375").guide[reader.index].points_at] == 1.9375
    assert found["working:δ of h2"] > 0
    assert answers(reader.reads("is 0.425 in place of 0.5"))[0] == approx(0.425, abs=0.0005)
    run = reader.reads("about 1,700 epochs").run
    assert run.stop == "goal" and run.epoch == approx(1700, abs=50)


def test_the_momentum_lesson():
    def first_epoch_below(project):
        return (project.reset().resumed().advance(5000)[0] < 0.01).argmax() + 1

    reader = Reader("momentum")
    plain = reader.reads("ends at 0.268")
    assert plain.run.epoch == 250 and plain.run.history.errors[0, -1] == approx(0.268, abs=0.0005)
    rolling = reader.reads("after 110 epochs. Without it, that takes 1,117")
    assert (first_epoch_below(rolling), first_epoch_below(plain)) == (110, 1117)
    wild = reader.reads("sticks at 0.5")
    assert wild.run.history.errors[0, -1] == approx(0.5) and len(hint_for(wild).neurons) == 3
    reader.reads("76 succeed. Without momentum, none do")
    plan = momentum_plans()[1]
    successes = np.reshape([run_trial(plan.project, each)["success"] for each in plan.variations], (100, -1))
    assert successes.sum(axis=0)[:2].tolist() == [0, 76]


def test_the_map_lesson():
    reader = Reader("maps")
    alone = reader.reads("the tangle stays").scores.training
    together = reader.reads("under 0.07 in both runs").scores.training
    assert max(alone["quantisation_error"], together["quantisation_error"]) < 0.07
    assert alone["topographic_error"] > 0.9 and together["topographic_error"] == 0
    wide = reader.reads("about 0.3").scores.training
    assert wide == approx({"quantisation_error": 0.3, "topographic_error": 0}, abs=0.01)
    assert reader.reads("like colours side by side").scores.training["topographic_error"] < 0.15


def test_the_memory_lesson():
    reader = Reader("memories")
    assert reader.reads("595 in all").graph.links.weight.tolist() == [0] * 595
    project = reader.reads("a weight of 4 means")
    letters, graph = project.patterns.inputs, project.graph
    assert graph.links.weight.tolist() == (letters.T @ letters)[graph.source_rows, graph.target_rows].tolist()

    reader.reads("in a negative, or in a blend")
    ends = project.rule.predict(graph, np.random.RandomState(0).choice([-1.0, 1.0], (100, 35)))
    likeness = ends @ letters.T
    assert (likeness == 35).any() and (likeness == -35).any() and (abs(likeness) < 35).all(axis=1).any()
    assert reader.reads("All four stay").scores.training["stable"] == 1
    assert reader.reads("even a perfect copy drifts away").scores.training["stable"] < 0.3


def with_button(project, *edits):
    return apply_edits(project, [{"do": "set_guide", "steps": [{"edits": list(edits)}]}])


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        *[({"edits": [{"do": name}]}, "can only be") for name in ("set_rows", "describe", "follow_guide", [])],
        ({"edits": [{"do": "reset"}] * 21}, "20 at most"),
        ({"edits": [{"do": "adjust", "value": float("nan")}]}, "finite"),
        ({"text": "x" * 2001}, "'text'"),
        ({"script": "x"}, "not known"),
    ],
)
def test_a_file_with_a_bad_step_is_refused(step, complaint):
    with pytest.raises(SinirError, match=complaint):
        from_document({"format": "sinir", "version": 1, "guide": [step]})


def test_a_button_asks_before_it_replaces_the_readers_rows():
    project = with_button(sinir.network_for(pets()).project, {"do": "set_data", "name": "xor"})
    with pytest.raises(SinirError, match="your own rows") as caught:
        pressed(project, 0)
    assert apply_edits(project, caught.value.problem.fixes[0].edits).data.builtin.name == "xor"


def test_a_button_cannot_make_a_huge_network_or_be_one_that_is_not_there():
    project = with_button(EXAMPLES["xor"].project(), {"do": "resize_group", "id": 2, "by": 10_000})
    with pytest.raises(SinirError, match="20,000 weights"):
        pressed(project, 0)
    with pytest.raises(SinirError, match="no such step"):
        pressed(replace(project, guide=()), 0)
