"""Sends one browser its frames.

At most one frame is on its way at a time, and the next is built from the newest state when that one is acknowledged.
So a slow browser skips frames, costs no memory, and still ends on the final state.
"""

import math
import operator
import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from sinir.data.encoding import Encoding
from sinir.live import comparing_frames, frames
from sinir.live.adviser import Adviser
from sinir.live.autosave import Autosave
from sinir.live.lab import Lab
from sinir.live.painter import Painter
from sinir.live.scheduler import BRIEF_SECONDS, Scheduler
from sinir.live.session import Session
from sinir.live.table import page_of
from sinir.live.view import View
from sinir.live.warmup import warm_up
from sinir.project.project import KeptRun
from sinir.training.history import History

Send = Callable[[str, bytes, Callable[..., None]], None]  # The frame's JSON, its arrays, and what to call on its ack.


class Viewer:
    def __init__(self, session: Session, autosave: Autosave, lab: Lab, scheduler: Scheduler, send: Send) -> None:
        self.session, self.lab = session, lab
        self._autosave, self._scheduler, self._send = autosave, scheduler, send
        self._view = View()
        self._painter = Painter(scheduler, self.wake)
        self._adviser = Adviser(scheduler, lambda: session.state, self.wake)
        self._lock = threading.Lock()
        self._busy = self._behind = self._closed = self._is_routine = False
        self._cost = math.inf  # Of the last frame, without its results.
        self._sources: dict[str, tuple[Any, ...]] = {}  # What each part that the browser holds was made from.
        self._history = History()
        self._kept: tuple[KeptRun, ...] | None = None
        session.listeners.add(self.wake)

    def look(self, view: View) -> None:
        self._view = view
        self.wake()

    def wake(self) -> None:
        self._wake(is_routine=self._scheduler.is_in_brief_lane)

    def close(self) -> None:
        self._closed = True
        self.session.listeners.discard(self.wake)

    def _wake(self, is_routine: bool) -> None:
        with self._lock:
            if self._busy or self._closed:
                self._behind, self._is_routine = True, self._is_routine and is_routine
                return
            self._busy, self._behind, self._is_routine = True, False, True
        if is_routine and self._cost < BRIEF_SECONDS:
            self._scheduler.in_a_burst(self._send_frame)
        else:
            self._scheduler.later(0, self._send_frame)

    def _acknowledged(self, *_: Any) -> None:
        with self._lock:
            self._busy, behind = False, self._behind
        if behind:
            self._wake(self._is_routine)

    def _send_frame(self) -> None:
        state, view, began = self.session.state, self._view, time.thread_time()
        project, graph, links = state.project, state.project.graph, state.project.graph.links
        frame: dict[str, Any] = {"status": frames.status(self.session, state, self._autosave.status_of(state))}
        frame["status"] |= {"notice": self._autosave.notice, "savedRevision": self._autosave.saved_revision}
        if self._is_new("document", state.revision, project.rule, project.options, project.data, graph.wiring):
            frame["document"] = frames.document(project)
            if self._is_new("columns", project.data, project.encoding):
                frame["document"] |= frames.columns(project)
            warm_up(project)
        if self._is_new("neurons", graph.wiring, graph.neurons.x, graph.neurons.y, graph.neurons.label):
            frame["neurons"] = frames.neurons(graph)
        if self._is_new("links", links.source, links.target, links.kind, links.frozen):
            frame["links"] = frames.links(links)
        if self._is_new("weights", links.weight, graph.neurons.bias):
            frame["weights"] = frames.weights(graph)
        if view.cells and project.data and self._is_new("cells", project.data.table, *view.cells):
            frame["cells"] = page_of(project.data.table, *view.cells)
        if self._is_new("exact", view, project if view.link or view.neuron is not None else None):
            frame["exact"] = frames.exact(graph, view)
        if self._is_new("history", project.run):
            history = project.run.history if project.run else History()
            frame["history"], self._history = frames.history(project, history, self._history), history
        if self._kept != project.kept_runs:
            self._kept = project.kept_runs
            frame["kept"] = [comparing_frames.kept(run) for run in project.kept_runs]
        if view.runs and self._is_new("present", state.revision, project.rule, project.options, graph.wiring):
            frame["present"] = comparing_frames.present(project)
        if self.session.is_stand_in and self._is_new("presenter", view):
            frame["presenter"] = {"lesson": view.lesson, "drawer": view.drawer}
        if self._is_new("comparison", report := self.lab.report):
            frame["comparison"] = report
        self._cost = time.thread_time() - began
        if (results := self._painter.latest(project, view, state.playing)) and self._is_new("results", results):
            frame["results"] = results
        if self._is_new("hints", hint := self._adviser.latest(state)):
            frame["hints"] = [asdict(hint)] if hint else []
        self._send(*frames.pack(frame), self._acknowledged)

    def _is_new(self, part: str, *sources: Any) -> bool:
        held = self._sources.get(part)
        self._sources[part] = sources
        if held is None:
            return True
        return any(map(operator.is_not, held, sources)) and any(map(_differ, held, sources))


def _differ(a: Any, b: Any) -> bool:
    return a is not b and (not isinstance(a, (int, Encoding)) or a != b)
