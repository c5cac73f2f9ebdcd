"""The working of a project's next pattern."""

from sinir.data.encoding import labels_of
from sinir.project.project import Project
from sinir.working import Focus, Presentation


def next_presentation(project: Project, focus: Focus) -> Presentation:
    """Raises SinirError if the project cannot train."""
    run, graph, encoding = project.resumed(), project.graph, project.encoding
    names = dict(zip(graph.inputs.tolist(), labels_of(encoding.inputs), strict=False)) if encoding else {}
    if encoding and project.rule.needs_targets:
        names |= dict(zip(graph.outputs.tolist(), labels_of(encoding.targets), strict=False))
    return Presentation(run, focus, names)
