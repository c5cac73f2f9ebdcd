"""How the competing and symmetric rules fare at ten times the size, and at odd sizes."""

import sys
import tracemalloc
import warnings
from time import process_time

import numpy as np

import sinir
from sinir.rules import ART1, ART2, LVQ, Competitive, Counterpropagation, Hopfield, Kohonen
from tests.bench.figures import table

ROWS, INPUTS, UNITS, EPOCHS = 1000, 64, 100, 2
RULES = {
    "Competitive": Competitive(start="samples"),
    "SOM, online": Kohonen(start="samples"),
    "SOM, batch": Kohonen(start="samples", batch="all"),
    "LVQ1": LVQ(start="samples"),
    "Counterpropagation": Counterpropagation(start="samples"),
    "ART1": ART1(vigilance=0.3),
    "ART2, fast": ART2(),
    "Hopfield": Hopfield(),
}


def problem(rule, rows, inputs, units):
    """A network with about inputs × units links, and noisy copies of 20 patterns with their targets."""
    random, side = np.random.RandomState(0), round(units**0.5)
    inputs = round((2 * inputs * units) ** 0.5) if isinstance(rule, Hopfield) else inputs
    kinds = random.randint(20, size=rows)
    patterns = random.uniform(size=(20, inputs))[kinds] + random.uniform(-0.1, 0.1, (rows, inputs))
    build, patterns, targets = {
        "competitive": (lambda: sinir.competitive(inputs, units), patterns, None),
        "kohonen": (lambda: sinir.som(inputs, (side, units // side)), patterns, None),
        "lvq": (lambda: sinir.lvq(inputs, np.arange(units) % 2), patterns, kinds % 2),
        "counterprop": (lambda: sinir.counterprop(inputs, units), patterns, kinds),
        "art1": (lambda: sinir.art1(inputs, units), 1.0 * (patterns > 0.5), None),
        "art2": (lambda: sinir.art2(inputs, units), patterns, None),
        "hopfield": (lambda: sinir.hopfield(inputs), np.sign(patterns - 0.5), None),
    }[rule.name]
    return build(), patterns, targets


def cost(rule, rows=ROWS, inputs=INPUTS, units=UNITS):
    """The least CPU time for a presentation, and the number of links."""
    net, patterns, targets = problem(rule, rows, inputs, units)

    def once():
        fresh, start = sinir.Network.of(net.project), process_time()
        presented = sinir.train(fresh, patterns, targets, rule, EPOCHS).presentations
        return (process_time() - start) / presented

    return min(once() for _ in range(3)), len(net.graph.links)


def added_memory(rule):
    """As a share of the rows and the weights."""
    net, patterns, targets = problem(rule, 50 * ROWS, INPUTS, UNITS)
    tracemalloc.start()
    sinir.train(net, patterns, targets, rule, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / (patterns.nbytes + net.graph.parameters.nbytes)


def row(title, rule):
    seconds, links = cost(rule)
    drawn = np.random.RandomState(0).randint([17, 30], [300, 700], (4, 2)).tolist()
    shapes = [*drawn, (3, 1600), (784, 9), (64, 1024)]
    per_link = {(inputs, units): np.divide(*cost(rule, ROWS, inputs, units)) for inputs, units in shapes}
    worst = max(per_link, key=per_link.get)
    return (
        title,
        f"{seconds / links * 1e9:.2f} ns",
        f"{10 * cost(rule, rows=10 * ROWS)[0] / seconds:.1f}×",
        f"{cost(rule, units=10 * UNITS)[0] / seconds:.1f}×",
        f"{per_link[worst] * 1e9:.2f} ns at {worst[0]} × {worst[1]:,}",
        f"{added_memory(rule):.2f}×",
    )


def main(wanted=()):
    warnings.filterwarnings("ignore", "F2 is full")
    headings = ("Rule", "A link, for a pattern", "Ten times the rows", "Ten times the links", "Worst shape", "Memory")
    table(headings, (row(title, rule) for title, rule in RULES.items() if title.startswith(tuple(wanted) or "")))


if __name__ == "__main__":
    main(sys.argv[1:])
