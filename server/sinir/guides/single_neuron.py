"""Lessons on what one neuron computes, and what it can learn."""

from sinir.common.problems import Edit
from sinir.guides.guided import Guided, data, neuron, pace, rule, training
from sinir.project.examples import EXAMPLES
from sinir.project.guide import GuideStep as Step


def _gate(name: str, first: float, second: float, bias: float, model: str = "mcculloch-pitts") -> list[Edit]:
    """One neuron, whatever the reader has drawn meanwhile."""
    template = {"do": "use_template", "model": model}
    return [data(name), template, training(shuffle=False), *neuron(3, {1: first, 2: second}, bias)]


def _set_output(**values: object) -> Edit:
    return {"do": "set_neurons", "ids": [3], "values": values}


def _untrained(name: str, speed: int) -> list[Edit]:
    return [*_gate(name, 0.4, 0.8, -0.2, "perceptron"), rule(rate=0.2), training(epochs=40), pace(speed, "pattern")]


_NEURON = Guided(
    name="lesson-neuron",
    title="A neuron",
    about="Weights, a bias and an activation.",
    start=EXAMPLES["perceptron-and"].project,
    edits=[*_gate("and", 1, 1, -1.5), pace(60)],
    steps=[
        Step(
            "A weighted sum",
            "The marked neuron multiplies each input by the weight on its link, and adds its bias b. Here that is "
            "net = 1·x₁ + 1·x₂ − 1.5. It then fires, giving 1, if net is 0 or more. Otherwise it gives 0.",
            neurons=[3],
        ),
        Step(
            "Try it",
            "Which inputs make it fire? Decide first, then tick x₁ and x₂ below. One input alone gives "
            "net = −0.5, and both give 0.5. So this neuron computes AND.",
            points_at="drawer:Try it",
            neurons=[1, 2],
        ),
        Step(
            "A neuron draws a line",
            "The picture shows the answer to every pair of inputs, and the four dots are the rows of AND. The answer "
            "changes where net = 0, which is the straight line x₁ + x₂ = 1.5. Only (1, 1) lies beyond it.",
            points_at="picture:Plane",
        ),
        Step(
            "The bias moves the line",
            "Raise the bias to −0.5, and one input is enough to fire. The line slides towards (0, 0) without "
            "turning, and the same weights now compute OR.",
            points_at="picture:Plane",
            button="Make it OR",
            edits=_gate("or", 1, 1, -0.5),
        ),
        Step(
            "Your turn",
            "NAND fires unless both inputs are on. Press the button, then click a weight or the bias on "
            "the canvas and type a number, until all four rows are right. A negative weight holds the neuron back.",
            points_at="rows",
            button="Ask for NAND",
            edits=[data("nand")],
        ),
        Step(
            "One answer of many",
            "Weights of −1 and a bias of 1.5 give AND's line with its sides swapped. Any line that cuts (1, 1) off "
            "from the other three does as well, so your numbers may differ.",
            points_at="picture:Plane",
            button="Show that answer",
            edits=_gate("nand", -1, -1, 1.5),
        ),
        Step(
            "A softer step",
            "The logistic function, 1 / (1 + e^−net), gives a share in place of a yes or no: 0.5 on the line, and "
            "0.82 at (0, 0), where net = 1.5. Now a small change in a weight makes a small change in the answer. "
            "Backpropagation, in lesson 3, depends on that.",
            points_at="picture:Plane",
            button="Make it logistic",
            edits=[*_gate("nand", -1, -1, 1.5), rule("backprop", rate=1), _set_output(activation="logistic")],
        ),
    ],
)

_OR_AND_NAND = {"id": [4, 5], "label": ["OR", "NAND"], "activation": "step", "x": 220, "y": [-66, 66]}

_PERCEPTRON = Guided(
    name="lesson-perceptron",
    title="The perceptron and XOR",
    about="Learning from mistakes, and its limit.",
    start=EXAMPLES["perceptron-and"].project,
    edits=_untrained("and", speed=3),
    steps=[
        Step(
            "A line in the wrong place",
            "This neuron should compute AND, but its weights are 0.4 and 0.8 and its bias is −0.2. It fires for "
            "(0, 1) and (1, 0) too, so two of the four rows are wrong. The perceptron rule mends that by itself.",
            points_at="rows",
        ),
        Step(
            "The rule",
            "Show it a row, and compare its answer y with the target t. Each weight then changes by η·(t − y)·x, and "
            "the bias by η·(t − y). The rate η is 0.2. The first row, (0, 0), is already right, so t − y = 0 and "
            "nothing moves.",
            points_at="setting:rate",
            button="Show the first row",
            edits=_untrained("and", speed=3),
            commands=["step"],
        ),
        Step(
            "A mistake moves the line",
            "The second row is (0, 1), with t = 0. But net = 0.8 − 0.2, so y = 1 and t − y = −1. Which numbers "
            "will change? The weight of x₂ falls to 0.6 and the bias to −0.4. The weight of x₁ stays, as x₁ was 0 and "
            "played no part.",
            neurons=[2, 3],
            button="Show the next row",
            commands=["step"],
        ),
        Step(
            "It comes to rest",
            "An epoch is one pass through the rows. The fourth has no mistake, so training stops. Whenever some line "
            "separates the rows, this rule finds one in a finite number of steps. Drag the timeline to see it again.",
            points_at="picture:Plane",
            button="Train",
            commands=["train"],
        ),
        Step(
            "Now XOR",
            "XOR is true when the inputs differ, so its true rows lie on one diagonal and its false rows on the "
            "other. Watch the line: each correction spoils another row, and the error never reaches 0.",
            points_at="picture:Plane",
            button="Train on XOR",
            edits=_untrained("xor", speed=12),
            commands=["train"],
        ),
        Step(
            "No weights can do it",
            "The true rows need w₁ + b ≥ 0 and w₂ + b ≥ 0. Added up, that is w₁ + w₂ + 2b ≥ 0. The false rows need "
            "b < 0 and w₁ + w₂ + b < 0. Added up, that is w₁ + w₂ + 2b < 0. Both cannot hold, however long it trains.",
            points_at="error",
        ),
        Step(
            "Two lines can",
            "Put two neurons in between. One computes OR and the other NAND, and the output is their AND: the band "
            "between two lines. These weights were set by hand, as the perceptron rule has no targets for hidden "
            "neurons. Learning them is the next lesson.",
            points_at="picture:Plane",
            neurons=[4, 5],
            button="Add the two neurons",
            edits=[
                *_gate("xor", 0, 0, 0),
                _set_output(x=440),
                {"do": "adjust", "action": "remove", "bundles": [{"targets": [3]}]},
                {"do": "add_neurons", "neurons": _OR_AND_NAND},
                {"do": "connect", "sources": [1, 2], "targets": [4, 5]},
                {"do": "connect", "sources": [4, 5], "targets": [3]},
                *neuron(4, {1: 1, 2: 1}, -0.5),
                *neuron(5, {1: -1, 2: -1}, 1.5),
                *neuron(3, {4: 1, 5: 1}, -1.5),
            ],
            commands=["fit"],
        ),
    ],
)

GUIDES = [_NEURON, _PERCEPTRON]
