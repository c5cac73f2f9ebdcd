"""What one viewer has chosen to look at. It shapes their frames, and never changes the project."""

from dataclasses import dataclass
from typing import Any

from marshmallow import fields, post_load

from sinir.common.arrays import Floats
from sinir.common.problems import LinkKey
from sinir.network.tables import KINDS, Links
from sinir.project.fields import Array, Strict, one_of, text, whole


@dataclass(frozen=True, eq=False)
class View:
    neuron: int | None = None  # The selected neuron or link, whose exact value is sent.
    link: LinkKey | None = None
    axes: tuple[int, int] | None = None  # The two inputs to plot. None: the first two, or the principal components.
    probe: list[Any] | None = None  # A value for each input column, to try the network on.
    picture: str | None = None  # The kind of picture to draw. None: the first that applies.
    row: int | None = None  # The pattern under the pointer.
    pad: Floats | None = None  # The inputs that were painted.
    layer: str | None = None  # What a map's cells show, or which of several targets.
    cells: tuple[int, int] | None = None  # The first row and column of the table that are in view.
    runs: bool = False  # Whether the Runs tab is open.
    lesson: int | None = None  # The lesson's step, unless it is folded away. This and the next are for followers.
    drawer: str | None = None  # The tab that is open.

    @property
    def link_key(self) -> int | None:
        """As in `Links.key`."""
        if self.link is None:
            return None
        source, target, kind = self.link
        return int(Links.of(source=source, target=target, kind=kind).key[0])


class ViewSchema(Strict):
    neuron = whole(allow_none=True)
    link = fields.Tuple((whole(), whole(), one_of(KINDS)), allow_none=True)
    axes = fields.Tuple((whole(), whole()), allow_none=True)
    probe = fields.List(fields.Raw(allow_none=True), allow_none=True)
    picture = text(allow_none=True)
    row = whole(allow_none=True)
    pad = Array(allow_none=True)
    layer = text(allow_none=True)
    cells = fields.Tuple((whole(), whole()), allow_none=True)
    runs = fields.Boolean()
    lesson = whole(allow_none=True)
    drawer = text(allow_none=True)

    @post_load
    def _view(self, parts: dict[str, Any], **_: Any) -> View:
        return View(**parts)
