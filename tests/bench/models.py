"""Every model against its fastest peer. Arguments choose rows by how their names start."""

import argparse
import warnings
from dataclasses import replace

import numpy as np

import sinir
from sinir.rules import ART1, ART2, LVQ, Hopfield, Kohonen
from tests.bench.contest import contest, difference, variants
from tests.bench.figures import duration, table
from tests.bench.workloads import WORKLOADS

HEADINGS = ("Workload", "Fastest peer", "Sinir f64", "Ratio, target", "Sinir f32", "Ratio, target", "JAX", "Results")


def through_the_library(job, stopwatch, precision, threads):
    net, (inputs, targets) = sinir.Network.of(job.net.project), job.rows(precision)
    if job.rule is None:
        for _ in range(3):  # Loads the network, as its peers do before the clock starts.
            net.predict(inputs[:1])
        with stopwatch:
            for _ in range(job.repeats):
                outputs = net.predict(inputs, precision)
        return outputs
    options = {"shuffle": job.shuffle, "goal": job.goal, "precision": precision}
    with stopwatch:
        run = sinir.train(net, inputs, targets, job.rule, job.repeats, **options)
    assert job.goal or run.epochs == job.repeats, "It stopped early, and so did less than its peers."
    if isinstance(job.rule, Kohonen):
        return job.quantisation_error(net.layers[1].weights)
    if isinstance(job.rule, LVQ):
        return np.mean(net.predict(job.inputs) == job.targets)
    if isinstance(job.rule, Hopfield):
        return net.graph.links.weight
    if isinstance(job.rule, ART1 | ART2):
        return job.rule.templates(net.graph)
    return job.squared_error(net.predict(job.inputs))


def row(workload, details):
    job = workload.job()
    in_both = (job.rule or job.net.project.rule).has_float32 and len(job.inputs) > 1
    ours = variants("Sinir", through_the_library, ("float64", "float32")[: 1 + in_both], threads=[2])
    records = contest(job, ours + workload.ceiling, workload.peers)
    if details:
        for entrant, record in records.items():
            result = f"differs by {difference(records[ours[0]].result, record.result):.2%}"
            result += "" if np.ndim(record.result) else f" ({record.result:.4g})"
            times = f"least {duration(min(record.times))}, median {duration(record.seconds)} of {len(record.times)}"
            print(f"    {entrant}: {times}; {result}")

    def fastest(entrants):
        return min((each for each in entrants if each in records), key=lambda each: records[each].seconds, default=None)

    def timed(entrant):
        return f"{entrant}: {duration(records[entrant].seconds)}"

    best = fastest(workload.peers)
    precise = fastest(each for each in workload.peers if each.precision == "float64")
    rivals = [precise if workload.like_for_like else best, best]
    cells = []
    for own, rival, target in zip(ours, rivals, workload.targets, strict=False):
        cells += [
            duration(records[own].seconds),
            rival and verdict(workload, job, records[own], records[rival], target),
        ]
    absent = sorted({f"{each.library} absent" for each in workload.peers if each not in records})
    named = "; ".join([*map(timed, filter(None, dict.fromkeys(rivals))), *absent])
    ceiling = fastest(workload.ceiling)
    ceiling = duration(records[ceiling].seconds) if ceiling else "absent" if workload.ceiling else ""
    results = best and agreement(records[ours[0]].result, records[best].result)
    return [workload.title, named, *[*cells, "", ""][:4], ceiling, results]


def verdict(workload, job, ours, theirs, target):
    ratio = theirs.seconds / ours.seconds
    if job.goal:
        agrees = max(ours.result, theirs.result) <= job.goal * (1 + workload.tolerance)
    else:
        agrees = difference(ours.result, theirs.result) <= workload.tolerance
    outcome = "**results differ**" if not agrees else "met" if ratio >= target else "**missed**"
    return f"{ratio:.{2 if ratio < 10 else 0}f}×, {target}: {outcome}"


def agreement(ours, theirs):
    return f"{1 - difference(ours, theirs):.2%} alike" if np.ndim(ours) else f"{ours:.3g}, {theirs:.3g}"


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Names: {', '.join(WORKLOADS)}.")
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--details", action="store_true", help="list every entrant's times")
    parser.add_argument("--only", help="keep just the peers whose names contain this, and no ceiling")
    chosen = parser.parse_args(arguments)
    workloads = [each for name, each in WORKLOADS.items() if name.startswith(tuple(chosen.names))]
    if not workloads:
        parser.error(parser.epilog)
    if chosen.only is not None:
        workloads = [
            replace(each, ceiling=[], peers=[peer for peer in each.peers if chosen.only in str(peer)])
            for each in workloads
        ]
    warnings.filterwarnings("ignore", "Stochastic Optimizer|Maximum number of iteration")
    table(HEADINGS, (row(each, chosen.details) for each in workloads))


if __name__ == "__main__":
    main(None)
