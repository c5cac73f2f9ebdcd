"""Gives a project other data, or a table of the user's own, and makes its network follow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sinir.common.problems import SinirError, quoted
from sinir.data.dataset import Dataset
from sinir.data.encoding import labels_of
from sinir.data.roles import Name, column_named, suggested_data
from sinir.data.table import Table, is_missing
from sinir.network.builders import layer_function
from sinir.project.fitting import fitted
from sinir.project.privacy import has_own_rows, starts_on_rows
from sinir.project.project import Project
from sinir.project.table_defaults import follows_gradient, gives_probabilities, prepared, takes_rows_as_they_are
from sinir.project.templates import TEMPLATES, from_template, output_for
from sinir.rules import LVQ, Delta, Perceptron, Rule
from sinir.rules.gradient.descent import Descent


def with_table(
    project: Project,
    table: Table,
    targets: Sequence[Name] | None = None,
    model: str = "mlp",
    hidden: Sequence[int] = (),
    **roles: Any,
) -> Project:
    """The project with this table, and a new network and settings that suit it. `roles` go to `suggested_data`."""
    if model not in TEMPLATES:
        raise SinirError(f"There is no model {quoted(model)}. There are: {', '.join(TEMPLATES)}.")
    data = _data_for(TEMPLATES[model].rule, table, targets, project.options.seed, **roles)
    return from_template(replace(project, data=data, speed=Project.speed, step=Project.step), model, hidden)


def with_table_for_its_network(project: Project, table: Table, targets: Sequence[Name] | None, **roles: Any) -> Project:
    """Weights that were learnt elsewhere stay, with the scaling that they expect, if the columns are the ones for them.

    They are those of another program, or of a project that was saved without its rows.
    """
    graph, old = project.graph, project.encoding
    data = data_as_before(project, project.rule, table, targets, project.options.seed, roles)
    data = prepared(data, project.rule, graph.is_recurrent, stops_early=bool(project.options.patience))
    if not data.problem:
        new = data.encoding_for(graph)
        labels = labels_of(new.inputs), labels_of(new.targets)
        if old and project.run and not project.data and labels == (labels_of(old.inputs), labels_of(old.targets)):
            project = replace(project, run=None, imported_scaling=old)
        kept = replace(project.reset(), data=data).encoded_anew()
        takes_any_targets = isinstance(project.rule, LVQ) or not project.rule.needs_targets
        fits = len(labels[0]) == len(graph.inputs) and (takes_any_targets or len(labels[1]) == len(graph.outputs))
        if kept.imported_scaling and fits:
            return kept
    return with_roles(replace(project, imported_scaling=None), data).encoded_anew()


def data_as_before(
    project: Project, rule: Rule, table: Table, targets: Sequence[Name] | None, seed: int, roles: dict[str, Any]
) -> Dataset:
    """Columns that the network knows keep their order, and their roles unless others are given."""
    old, targets = project.encoding, targets and [column_named(table, name) for name in targets]
    if old and set(old.columns) == set(table.columns) and old.columns != tuple(table.columns):
        table = replace(table, columns={name: table.columns[name] for name in old.columns})
    if old and targets is None and all(code.name in table.columns for code in old.targets):
        targets = [code.name for code in old.targets]
    return _data_for(rule, table, targets, seed, **(roles or _roles_in(project, table, targets)))


def _roles_in(project: Project, table: Table, targets: Sequence[Name] | None) -> dict[str, Any]:
    """What the table's columns are for, where the network knows them already or has an input for each."""
    old, chosen = project.encoding, [column_named(table, name) for name in targets or table.targets]
    if old and chosen == [code.name for code in old.targets] and set(old.columns) == set(table.columns):
        used, tasks = {code.name for code in old.inputs}, {bool(code.classes) for code in old.targets}
        return {
            "use": [name for name in old.columns if name in used],
            "ignore": [name for name in old.columns if name not in used and name not in chosen],
            "task": None if len(tasks) != 1 else "classify" if tasks.pop() else "regress",
            "lags": old.lags,
        }
    others = [name for name in table.columns if name not in chosen]
    return {"use": others} if project.imported_scaling and chosen and len(others) == len(project.graph.inputs) else {}


def _data_for(rule: Rule, table: Table, targets: Sequence[Name] | None, seed: int, **roles: Any) -> Dataset:
    data = suggested_data(
        table, targets, supervised=rule.needs_targets, keeps_constants=takes_rows_as_they_are(rule), **roles
    )
    return replace(data, preparation=replace(data.preparation, split_seed=seed))


def with_data(project: Project, data: Dataset) -> Project:
    """Other rows start the run again, or rows that it has learnt from could end up judging it.

    Prototypes that started on the old rows start on the new, so that no row lives on in them unnoticed.
    """
    graph, changed = project.graph, replace(project.reset() if project.data else project, data=data)
    is_drawn_anew = starts_on_rows(project)
    if project.data:
        project.data.release()
    is_wired = (len(graph.inputs) and len(graph.outputs)) or graph.links.of_kind("symmetric").any()
    changed = fitted(changed) if is_wired else changed
    return changed.encoded_anew().with_new_weights() if is_drawn_anew else changed


def with_corrected_data(project: Project, data: Dataset) -> Project:
    """The run goes on if the same rows learn and are held out, and the neurons' numbers mean what they did.

    Memories and prototypes cannot unlearn a row, so they start again.
    """
    old, run, rule = project.data, project.run, project.rule
    can_unlearn = follows_gradient(rule) or isinstance(rule, Delta | Perceptron)
    if old and run and can_unlearn and not data.problem and all(map(np.array_equal, old.parts, data.parts)):
        changed = replace(project, data=data, run=replace(run, best=None)).encoded_anew()
        is_close = project.encoding and changed.encoding and changed.encoding.is_close_to(project.encoding)
        if is_close and _held_out_cells_changed(old, data) <= 1:
            old.release()
            return changed
    return with_data(project, data)


def _held_out_cells_changed(old: Dataset, new: Dataset) -> int:
    """More than one can be a learnt row that has moved there, as when the table is pasted in another order."""
    rows = np.concatenate([old.parts.validation, old.parts.test])
    pairs = ([each.table.column(name)[rows] for each in (old, new)] for name in (*old.input_names, *old.targets))
    return sum(int(((before != after) & ~(is_missing(before) & is_missing(after))).sum()) for before, after in pairs)


def with_roles(project: Project, data: Dataset) -> Project:
    """For other targets or inputs. A network that is still its model's default is made anew, with its settings.

    Any other keeps its hidden layers and its rule, and gets inputs and outputs to suit.
    """
    model = _default_model(project)
    if model and not data.problem and (data.targets or not project.rule.needs_targets):
        return from_template(replace(project, data=data), model)
    changed = with_data(project, data)
    if data.problem:
        return changed
    if data.targets and follows_gradient(project.rule):
        before = project.encoding and output_for(project.encoding)
        if (output := output_for(data.encoding_for(changed.graph))) != before:
            changed = _with_outputs(changed, output)
    return changed.encoded_anew().with_new_weights()


def _default_model(project: Project) -> str | None:
    def recipe(each: Project) -> tuple[Any, ...]:
        graph = each.graph
        wiring = graph.links.key.tobytes(), graph.trainable.tobytes(), graph.neurons.activation.tolist()
        return each.rule, each.options, each.data and each.data.preparation, wiring

    for model, template in TEMPLATES.items() if has_own_rows(project) else ():
        if template.rule_for_tables.name == project.rule.name and template.is_recurrent == project.graph.is_recurrent:
            try:
                if recipe(from_template(project, model)) == recipe(project):
                    return model
            except SinirError:
                continue
    return None


def _with_outputs(project: Project, output: str) -> Project:
    graph = project.graph
    groups = np.flatnonzero(np.isin(graph.groups.id, graph.neurons.group[graph.outputs]))
    is_one_layer = len(groups) == 1 and np.array_equal(graph.members(graph.groups.id[groups[0]]), graph.outputs)
    group, neurons = layer_function("logistic" if output == "softmax" and not is_one_layer else output)
    layers = graph.groups.changed(groups, **{"competition": "none"} | group) if is_one_layer else graph.groups
    project = replace(
        project, graph=replace(graph, neurons=graph.neurons.changed(graph.outputs, **neurons), groups=layers)
    )
    if isinstance(project.rule, Descent) and not gives_probabilities(project):
        return replace(project, rule=replace(project.rule, loss="squared"))
    return project
