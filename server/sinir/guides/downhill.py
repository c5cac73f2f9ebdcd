"""Lessons on following the gradient."""

from sinir.comparing.momentum import xor_start
from sinir.guides.guided import RESET, Guided, neuron, pace, rule, training
from sinir.project.guide import GuideStep as Step

_BACKPROPAGATION = Guided(
    name="lesson-backpropagation",
    title="Backpropagation by hand",
    about="One update, with no need of a calculator.",
    start=xor_start,
    edits=[
        training(presentations=None, epochs=3000, goal=0.001, window=None),
        *neuron(3, {1: 1, 2: -1}, 0),
        *neuron(4, {1: 0.5, 2: 0.5}, -1),
        *neuron(5, {3: 2, 4: -1}, -0.5),
    ],
    steps=[
        Step(
            "One pattern",
            "This network is to learn XOR. We follow its first row, (1, 1) with the target 0, forwards to an answer "
            "and then backwards to a change in every weight. The sums appear below.",
            points_at="working:Present the pattern",
            button="Start afresh",
            edits=[RESET],
        ),
        Step(
            "Forwards",
            "h₁ has net = 1·1 − 1·1 + 0 = 0, and the logistic function of 0 is 0.5. The weights were chosen so that "
            "h₂ and then y₁ come to 0.5 too. Press Next in the working to check that.",
            points_at="working:Net input of h1",
        ),
        Step(
            "The error",
            "The answer is 0.5 and should be 0, so E = ½·(t − y)² = 0.125. For each weight we now ask: which way, "
            "and how strongly, would it move E?",
            points_at="working:The error",
        ),
        Step(
            "The output's blame",
            "A neuron's δ is how fast E falls as its net input rises. At the output, it is the miss, −0.5, times the "
            "slope y·(1 − y) = 0.25. So δ = −0.125: this net input should be lower.",
            points_at="working:δ of y1",
        ),
        Step(
            "Blame flows back",
            "h₁ has no target, but it reaches the output through a weight of 2. So it takes the output's δ, times "
            "that weight, times its own slope: −0.125·2·0.25 = −0.0625. That is backpropagation.",
            points_at="working:δ of h1",
        ),
        Step(
            "Each weight moves",
            "A weight changes by the rate, times the δ at its end, times the signal at its start. From h₁ to the "
            "output, that is 1·(−0.125)·0.5, which takes 2 to 1.9375. A bias is a weight whose signal is 1.",
            points_at="working:Weight from h1 to y1",
        ),
        Step(
            "Your turn",
            "Work out the δ of h₂, whose weight to the output is −1. Why is its sign not that of h₁? Then go on "
            "through the weights. Sinir checks each answer.",
            points_at="working:δ of h1",
            button="Ask me",
            commands=["practise", "workingOn"],
        ),
        Step(
            "Did it help?",
            "After all nine changes, the answer to (1, 1) is 0.425 in place of 0.5. It is only a nudge, and the other "
            "rows will pull other ways.",
            points_at="rows",
            button="Make the update",
            edits=[RESET, pace(5, "pattern")],
            commands=["step"],
        ),
        Step(
            "Again and again",
            "Training is these same sums, row after row. After about 1,700 epochs the error is down to 0.001, and the "
            "hidden neurons have found two lines that nobody gave them.",
            points_at="picture:Plane",
            button="Train",
            edits=[RESET, pace(300)],
            commands=["train"],
        ),
    ],
)

_MOMENTUM = Guided(
    name="lesson-momentum",
    title="Momentum",
    about="Crossing flat ground, and whether that is luck.",
    start=xor_start,
    edits=[training(presentations=None, epochs=250, goal=None, window=None)],
    steps=[
        Step(
            "Flat ground",
            "Plain backpropagation gets 250 epochs to learn XOR. It starts where the error is almost flat, so it "
            "only creeps. The error ends at 0.268, which is no better than always answering 0.5.",
            points_at="error",
            button="Train without momentum",
            edits=[rule(momentum=0), RESET, pace(100)],
            commands=["train"],
        ),
        Step(
            "A ball that rolls",
            "With momentum α, each change repeats a share of the last: Δw = η·δ·x + α·(the last Δw). Pushes that "
            "agree add up, to as much as 1 / (1 − α) times one push: ten times, at α = 0.9. Pushes that alternate "
            "mostly cancel.",
            points_at="setting:momentum",
            button="Keep this curve",
            commands=["keepRun"],
        ),
        Step(
            "The same start, with momentum",
            "The weights, the rate and the order of the rows are as before. With α = 0.9, the error is below 0.01 "
            "after 110 epochs. Without it, that takes 1,117.",
            points_at="error",
            button="Train with momentum",
            edits=[rule(momentum=0.9), RESET, pace(100)],
            commands=["train"],
        ),
        Step(
            "Too much",
            "At α = 1.1, each change is more than repeated, so the weights grow without end. Every neuron is driven to "
            "0 or 1, where it has no slope left to learn by, and the error sticks at 0.5.",
            points_at="error",
            button="Try α = 1.1",
            edits=[rule(momentum=1.1), RESET, pace(100)],
            commands=["train"],
        ),
        Step(
            "Was it luck?",
            "One start proves little, so try 100 random ones. Count a success if the error gets below 0.01 within 250 "
            "epochs, which is 1,000 patterns. With α = 0.9, 76 succeed. Without momentum, none do.",
            button="Run the experiment",
            edits=[rule(momentum=0.9), RESET],
            commands=["momentum"],
        ),
    ],
)

GUIDES = [_BACKPROPAGATION, _MOMENTUM]
