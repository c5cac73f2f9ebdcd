"""A guide: the steps of a lesson for a person, kept in the project. (A `Lesson` is what a rule learns from.)"""

from dataclasses import dataclass, field

from sinir.common.problems import Edit


@dataclass(frozen=True)
class GuideStep:
    title: str = ""
    text: str = ""
    points_at: str = ""  # A part of the page. static/panels/lesson/guide-reach.js names them, and the commands.
    neurons: list[int] = field(default_factory=list)
    button: str = ""  # Its label. It makes the edits, opens the drawer's tab, and then gives the commands.
    edits: list[Edit] = field(default_factory=list)
    drawer: str = ""
    commands: list[str] = field(default_factory=list)
