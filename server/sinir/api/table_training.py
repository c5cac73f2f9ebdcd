"""Networks that learn from a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sinir.api.network import Network
from sinir.api.tables import as_table, with_targets
from sinir.data.dataset import Preparation
from sinir.data.encoding import Encoding
from sinir.project.facts import table_digest
from sinir.project.fitting import fitted
from sinir.project.own_table import data_as_before, with_table
from sinir.project.privacy import has_own_rows
from sinir.project.project import Project
from sinir.project.table_defaults import prepared
from sinir.rules import Rule
from sinir.training.options import Options

ROLES = ("ignore", "use", "task", "lags")


def network_for(
    table: Any, target: Any = None, model: str = "mlp", hidden: int | Sequence[int] = (), seed: int = 0, **roles: Any
) -> Network:
    """A network that holds the table, with settings that suit it. `train(network)` is all that is left to do.

    `roles` are `ignore` and `use` (columns), `task` ("classify" or "regress") and `lags`.
    """
    table, targets = with_targets(as_table(table), target)
    sizes = [hidden] if isinstance(hidden, int) else hidden
    return Network.of(with_table(Project(options=Options(seed=seed)), table, targets, model, sizes, **_listed(roles)))


def holding(project: Project, rule: Rule, table: Any, target: Any, options: Options, given: dict[str, Any]) -> Project:
    """The project with the table as its data. `given` are `ROLES` and the settings of `Preparation`.

    A network that has learnt from such columns keeps its encoding, since its weights mean nothing under another.
    """
    table, targets = with_targets(as_table(table), target)
    old, roles = project.encoding, _listed({name: given[name] for name in ROLES if name in given})
    data = data_as_before(project, rule, table, targets, options.seed, roles)
    data = prepared(data, rule, project.graph.is_recurrent, stops_early=bool(options.patience))
    held = project.data if has_own_rows(project) else None
    preparation = held.preparation if held and len(held.table) == len(table) else data.preparation
    if options.patience and not preparation.validation:
        preparation = replace(preparation, validation=data.preparation.validation)
    settings = {name: given[name] for name in Preparation.declared() if name in given}
    data = replace(data, preparation=preparation.changed(settings))
    if old and project.run and _outline(old) == _outline(data.encoding_for(project.graph)):
        kept = replace(project, data=data)
        has_same_test = held and np.array_equal(held.parts.test, data.parts.test)
        is_same = has_same_test and table_digest(kept) == table_digest(project)
        return kept if is_same else replace(kept, imported_scaling=old)  # Its score then says what it may have seen.
    fresh = replace(project.reset(), data=data)
    encoded = fresh.encoded_anew()
    return encoded if not replace(encoded, rule=rule, options=options).problems else fitted(fresh).encoded_anew()


def _listed(roles: dict[str, Any]) -> dict[str, Any]:
    lone = {name: [roles[name]] for name in ("ignore", "use") if isinstance(roles.get(name), str | int)}
    return roles | lone


def _outline(encoding: Encoding) -> list[set[tuple[str, bool]]]:
    return [{(code.name, bool(code.classes)) for code in codes} for codes in (encoding.inputs, encoding.targets)]
