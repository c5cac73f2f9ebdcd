"""Compiles a rule's kernels, or loads them from disk, while the user is still looking at the page."""

import threading

from sinir.network.plan import layout_of
from sinir.project.project import Project
from sinir.training.rehearsal import compile_bookkeeping

REHEARSED_ROWS = 100

_warmed: set[tuple[object, ...]] = set()  # By all that chooses a kernel.


def warm_up(project: Project) -> None:
    if project.problems:
        return
    rule, plan = project.rule, layout_of(project.graph).plan
    kernels = rule.name, *rule.memory(), rule.batch_size(2) > 1, project.options.precision, plan.is_rare
    if kernels not in _warmed:
        _warmed.add(kernels)
        threading.Thread(target=_rehearse, args=[project], name="sinir-warm-up", daemon=True).start()


def _rehearse(project: Project) -> None:
    run = project.resumed()
    project.rule.predict(project.graph, run.patterns.inputs[:REHEARSED_ROWS])
    run.advance(run.presented + 1)
    compile_bookkeeping()
