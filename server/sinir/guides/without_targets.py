"""Lessons on networks that learn without targets."""

from sinir.guides.guided import RESET, Guided, data, pace, rule
from sinir.project.examples import EXAMPLES
from sinir.project.guide import GuideStep as Step

_FRESH_MAP = {"do": "new_weights", "seed": 0}

_MAPS = Guided(
    name="lesson-maps",
    title="Maps",
    about="How neighbours put a grid in order.",
    start=EXAMPLES["som-square"].project,
    edits=[pace(50)],
    steps=[
        Step(
            "Weights as places",
            "Each of these 100 units has two weights, so it can be drawn as a point among the data. Lines join the "
            "units that are neighbours in the 10 × 10 grid. The weights start at random, so the grid is a tangle. "
            "There are no targets: only points.",
            points_at="picture:Plane",
        ),
        Step(
            "The winner moves",
            "For each point x, the nearest unit wins, and moves a little towards it: Δw = η·(x − w). With a radius "
            "of 0, no other unit moves. The units settle among the points, but the tangle stays.",
            points_at="picture:Plane",
            button="Train with radius 0",
            edits=[data("square"), rule(radius=0), _FRESH_MAP],
            commands=["train"],
        ),
        Step(
            "Its neighbours follow",
            "Now the winner's neighbours in the grid move too, and the nearer they are, the more. The radius starts "
            "at 4 units and shrinks to 0.5. While it is wide, the grid pulls together and sorts itself out. As it "
            "narrows, the grid spreads over the square.",
            points_at="picture:Plane",
            button="Train with radius 4",
            edits=[data("square"), rule(radius=4, final_radius=0.5), _FRESH_MAP],
            commands=["train"],
        ),
        Step(
            "Two ways to be wrong",
            "The quantisation error is how far a point is from its winner: under 0.07 in both runs. The topographic "
            "error is the share of points whose two nearest units are not neighbours. It was over 90% with radius 0, "
            "and is now 0. That order is what makes it a map.",
            points_at="scores",
        ),
        Step(
            "Why the radius must shrink",
            "What if the radius stays at 4? Guess, and then try. The map is in order, but every unit is pulled "
            "towards the points of many others. So it huddles in the middle, and the quantisation error is about 0.3.",
            points_at="picture:Plane",
            button="Keep the radius at 4",
            edits=[data("square"), rule(radius=4, final_radius=4), _FRESH_MAP],
            commands=["train"],
        ),
        Step(
            "Three numbers on a flat map",
            "The data can have more dimensions than the grid. Give each unit three weights, for red, green and blue, "
            "and paint it in that colour. The speckle turns into patches, with like colours side by side. A map lays "
            "out a table of many columns in the same way.",
            points_at="picture:Map",
            button="Map some colours",
            edits=[data("colours"), rule(radius=4, final_radius=0.5), _FRESH_MAP],
            commands=["train"],
        ),
    ],
)

_MEMORIES = Guided(
    name="lesson-memories",
    title="Memories",
    about="A Hopfield net recalls a whole from a part.",
    start=EXAMPLES["hopfield-letters"].project,
    steps=[
        Step(
            "A unit for each pixel",
            "Each of these 35 units is a pixel, either on (+1) or off (−1). Every pair of units shares one weight, "
            "595 in all, and they start at 0. There are no inputs and outputs apart: the state of the units is both "
            "the question and the answer.",
            points_at="picture:Recall",
        ),
        Step(
            "Storing takes one look",
            "To store a picture, add 1 to the weight between two pixels that agree in it, and take 1 from the weight "
            "between two that differ. After A, C, T and X, a weight of 4 means that its two pixels agree in all four "
            "letters, and −4 that they never do.",
            button="Store four letters",
            edits=[data("letters", letters="ACTX"), RESET, pace(3, "pattern")],
            commands=["train"],
        ),
        Step(
            "Recall",
            "Pick a letter on the right, and press Add noise, or paint on it. Then press Play. One unit at a time "
            "adds up the others' states, each times its weight, and takes the sign of that sum. The pixels that are "
            "right outvote the few that are wrong.",
            points_at="picture:Recall",
        ),
        Step(
            "Always downhill",
            "The curve is the energy: −Σ w·sᵢ·sⱼ over all pairs. A unit flips only if that lowers it, so recall must "
            "come to rest, in a valley. Storing dug a valley at each letter. Add noise again and again, and you may "
            "end in another letter, in a negative, or in a blend that nobody stored.",
            points_at="picture:Recall",
        ),
        Step(
            "Each letter is stable",
            "Here each letter is beside the state that the network settles in when it starts from that letter. All "
            "four stay as they are. But they share the same 595 weights, so each one disturbs the others a little.",
            points_at="picture:Memories",
        ),
        Step(
            "Too many, too alike",
            "A net of N units holds about 0.14·N random pictures, which is five here, and fewer if they look alike. "
            "Store A to G, and the valleys run together: even a perfect copy drifts away. A new memory has damaged "
            "the old ones.",
            points_at="picture:Memories",
            button="Store seven letters",
            edits=[data("letters", letters="A-G"), RESET, pace(3, "pattern")],
            commands=["train"],
        ),
    ],
)

GUIDES = [_MAPS, _MEMORIES]
