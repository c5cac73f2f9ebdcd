"""What the page needs to know of the engine to build its menus and forms."""

from functools import cache
from typing import Any

from sinir.common.settings import Settings
from sinir.data.dataset import Preparation
from sinir.data.reading import Choices
from sinir.data.sets import DATA_SETS
from sinir.exchange.exporting import FORMATS
from sinir.guides import GUIDES
from sinir.network.activations import ACTIVATIONS
from sinir.network.tables import COMBINES, KINDS, Groups, Neurons
from sinir.project.examples import EXAMPLES
from sinir.project.templates import TEMPLATES
from sinir.rules import RULES
from sinir.training.options import Options


@cache
def catalogue() -> dict[str, Any]:
    return {
        "rules": [
            {
                "name": rule.name,
                "title": rule.title,
                "summary": rule.summary,
                "settings": _form(rule),
            }
            for rule in RULES.values()
        ],
        "dataSets": [
            {"name": each.name, "title": each.title, "about": each.about, "settings": _form(each)}
            for each in DATA_SETS.values()
        ],
        "models": [{"name": name, "title": each.title} for name, each in TEMPLATES.items()],
        "formats": [{"name": each.name, "title": each.title} for each in FORMATS.values()],
        "choices": _form(Choices),
        "training": _form(Options),
        "preparation": _form(Preparation),
        "activations": [{"name": name, "title": each.title, "extra": each.extra} for name, each in ACTIVATIONS.items()],
        "combines": [{"name": name, "title": title} for name, title in COMBINES.items()],
        "linkKinds": KINDS,
        "neuronDefaults": {name: column.default for name, column in Neurons.declared().items()},
        "groupDefaults": {name: column.default for name, column in Groups.declared().items()},
        "guides": [{"name": each.name, "title": each.title, "about": each.about} for each in GUIDES.values()],
        "examples": [
            {"name": each.name, "title": each.title, "model": each.model, "notes": each.notes}
            for each in EXAMPLES.values()
        ],
    }


def _form(settings: type[Settings]) -> list[dict[str, Any]]:
    return [{**vars(each), "name": name, "type": each.type.__name__} for name, each in settings.declared().items()]
