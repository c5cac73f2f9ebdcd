"""Advances a run.

Kernels only learn: they know nothing of epochs or stopping. The run hands them a lesson, and looks at the errors
afterwards. If it should have stopped on the way, it goes back and presents the lesson again up to that point.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

import numpy as np

from sinir.common.arrays import Floats, Ints, all_finite
from sinir.common.problems import Fix, Problem, SinirError
from sinir.common.values import altered
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import aligned_zeros
from sinir.rules import Rule
from sinir.rules.lesson import NO_GOAL, Lesson, Patterns
from sinir.training.history import CURVES
from sinir.training.options import Options
from sinir.training.state import Best, RunState
from sinir.training.tally import Tally
from sinir.training.timetable import Timetable

LESSON_SECONDS = 0.05  # Also how soon Ctrl-C is noticed.
LARGEST_FLOAT32 = 1e16  # Sums of squares must stay finite.
LONGEST_LESSON = 1 << 16
FIRST_LESSON_WORK = 1 << 20  # Presentations times weights.


def run_problems(graph: Graph, rule: Rule, patterns: Patterns, options: Options) -> list[Problem]:
    problems = list(rule.problems(graph, patterns))
    if options.patience and patterns.training_rows == len(patterns):
        fix = Fix("Train without patience", [{"do": "set_training", "settings": {"patience": None}}])
        message = "Patience watches the validation error, and this data has no validation rows."
        problems.append(Problem(message, fixes=(fix,)))
    if precision_of(rule, options) == "float32":
        problems += float32_problems(patterns.inputs, patterns.targets, graph.parameters)
    return problems


def float32_problems(*arrays: Floats) -> Iterator[Problem]:
    if (largest := max(max(each.max(initial=0), -each.min(initial=0)) for each in arrays)) > LARGEST_FLOAT32:
        fix = Fix("Train in float64", [{"do": "set_training", "settings": {"precision": "float64"}}])
        message = f"A weight or a value in the data has a size of {largest:g}, which is too large for float32."
        yield Problem(message, fixes=(fix,))


def precision_of(rule: Rule, options: Options) -> str:
    return options.precision if rule.has_float32 else "float64"


class Run:
    def __init__(
        self, graph: Graph, rule: Rule, patterns: Patterns, options: Options, state: RunState | None = None
    ) -> None:
        for problem in run_problems(graph, rule, patterns, options):
            raise SinirError(problem)
        self.rule, self.patterns, self.options = rule, patterns, options
        precision = precision_of(rule, options)
        self._machine = machine = Machine(graph, precision)
        taught = rule.taught(graph, patterns).in_precision(precision)
        self._timetable = Timetable(taught, options, rule.batch_size(patterns.training_rows), graph.is_recurrent)
        self._first_lesson_size = max(1, min(FIRST_LESSON_WORK // max(len(machine.weights), 256), LONGEST_LESSON))
        self._lesson_size = self._first_lesson_size
        self._epoch_steps, self._length = len(patterns), options.length(patterns.training_rows)
        self._ends_at_goal = False  # Whether the rule was seen to watch for it.
        self.seconds_learning = 0.0  # Without the cost of cutting the run up, so about what a replay would take.

        state = state or RunState(graph.parameters)
        rows = (patterns.training_rows, len(patterns) - patterns.training_rows)
        if state.rows != rows:
            state = altered(state, rows=rows, position=0, tally=Tally(), best=None)
        self._state = state
        self._memory: dict[str, Floats] = {}
        self._memory_places: dict[str, Ints] = {}
        for name, declared in rule.memory().items():
            size, places = {
                "weight": (len(machine.weights), machine.layout.places),
                "neuron": (len(machine.signals.out), machine.layout.slots),
                "run": (1, np.zeros(1, np.int64)),
            }[declared.per]
            shape = (size,) if declared.depth is None else (declared.depth, size)
            self._memory[name] = aligned_zeros(*shape, dtype="float64" if declared.per == "run" else precision)
            self._memory[name][..., places] = state.memory.get(name, declared.initial)
            self._memory_places[name] = places
        if state.context is not None:
            machine.signals.out[machine.layout.slots] = state.context

    @property
    def graph(self) -> Graph:
        return self._machine.present_graph()

    @property
    def state(self) -> RunState:
        machine = self._machine
        memory = {
            name: values[..., self._memory_places[name]].astype(float, copy=False)
            for name, values in self._memory.items()
        }
        context = machine.signals.out[machine.layout.slots].astype(float) if machine.graph.is_recurrent else None
        return altered(self._state, memory=memory, context=context)

    @property
    def stop(self) -> str | None:
        return self._state.stop

    @property
    def presented(self) -> int:
        """Training patterns presented so far."""
        rows = self.patterns.training_rows
        return self._state.epoch * rows + min(self._state.position, rows)

    @property
    def next_row(self) -> int:
        """The training pattern that is to be presented next."""
        return int(self._timetable.lesson(self._step_at(self.presented), 1).rows[0])

    def end_of_epochs(self, count: int) -> int:
        """What `presented` will be when `count` more epochs have ended."""
        return (self._state.epoch + count) * self.patterns.training_rows

    def end_of_run(self) -> int:
        """What `presented` will be at the next multiple of the run's length."""
        finished = (self.presented - (self._state.position >= self.patterns.training_rows)) // self._length
        return (finished + 1) * self._length

    def state_towards(self, end: int) -> RunState:
        """The state, which is "finished" if `presented` has reached `end`."""
        return replace(self.state, stop="finished") if not self.stop and self.has_reached(end) else self.state

    def has_reached(self, presented: int) -> bool:
        return self._step >= self._step_at(presented)

    def advance(self, until: int, seconds: float = math.inf) -> Floats:
        """Trains until `presented` reaches `until`, the run stops by itself, or the time is up.

        Returns the errors of the epochs that it finished, with a row for each of CURVES.
        """
        deadline, end = perf_counter() + seconds, self._step_at(until)
        if self._state.stop:
            self._state = replace(self._state, stop=None)
        errors = list[Floats]()
        while (step := self._step) < end and not self.stop:
            count, last_step = min(self._lesson_size, end - step), self._step_at(self.end_of_run())
            if self.options.goal is not None and not self._ends_at_goal:  # What is presented beyond the goal is wasted.
                count = min(count, max(step // 6, self._first_lesson_size))
            if self.options.patience:  # The best weights are those at the end of an epoch.
                count = min(count, self._epoch_steps - self._state.position, last_step - step)
            began = perf_counter()
            state, before = self._state, [array.copy() for array in self._changing]
            try:
                errors.append(self._teach(count, before))
                if self._state.stop == "settled" or (self._step == last_step and not self._state.stop):
                    self.back_to_best()
            except BaseException:  # After Ctrl-C the weights must not be ahead of the count of what was presented.
                self._state = state
                self._restore(before)
                raise
            now = perf_counter()
            fitting = int((self._step - step) * min(seconds, LESSON_SECONDS) / max(now - began, 1e-6))
            self._lesson_size = max(1, min(fitting, 16 * self._lesson_size, LONGEST_LESSON))
            if now + (now - began) / 2 > deadline:
                break
        return errors[0] if len(errors) == 1 else np.concatenate([np.zeros((len(CURVES), 0)), *errors], axis=1)

    def rehearse(self, without_cues: int = 0) -> tuple[Lesson, Machine]:
        """Presents the next pattern alone, to look at what the kernel did. The run cannot be advanced after that."""
        lesson = self._timetable.lesson(self._step, 1)
        lesson.cues[0] &= 255 - without_cues
        self.rule.present(self._machine, self._memory, lesson)
        return lesson, self._machine

    def back_to_best(self) -> None:
        """With patience, a run ends on the weights that had the lowest validation error."""
        state, machine = self._state, self._machine
        if self.options.patience and state.best and not np.array_equal(machine.parameters, state.best.parameters):
            machine.weights[machine.layout.places] = state.best.parameters
            back = state.logged(f"Back to the weights of epoch {state.best.epoch:,}")
            self._state = replace(back, best=replace(state.best, epoch=state.epoch))

    @property
    def _step(self) -> int:
        """Presentations so far, validation ones included."""
        return self._state.epoch * self._epoch_steps + self._state.position

    def _step_at(self, presented: int) -> int:
        epochs, position = divmod(presented, self.patterns.training_rows)
        return epochs * self._epoch_steps + position

    @property
    def _changing(self) -> list[Floats]:
        context = [self._machine.signals.out] if self._machine.graph.is_recurrent else []
        return [self._machine.weights, *context, *self._memory.values()]

    def _restore(self, before: list[Floats]) -> None:
        for array, saved in zip(self._changing, before, strict=True):
            array[...] = saved

    def _teach(self, count: int, before: list[Floats]) -> Floats:
        state, step, goal = self._state, self._step, self.options.goal
        in_sight = NO_GOAL if goal is None or self.options.window or state.tally.at_goal else goal

        def present(count: int, again: bool = True) -> Lesson:
            if again:
                self._restore(before)
            lesson, began = self._timetable.lesson(step, count, in_sight), perf_counter()
            made = self.rule.present(self._machine, self._memory, lesson) if count else None
            self.seconds_learning += perf_counter() - began
            self._ends_at_goal = made is not None and in_sight == goal
            return lesson if made in (None, count) else lesson.cut_to(made)

        def is_finite() -> bool:
            return all(map(all_finite, self._changing))

        def tally(lesson: Lesson) -> tuple[Tally, Floats, int, str | None]:
            return state.tally.after(lesson, state.rows[1], goal, self.options.window)

        new_tally, errors, kept, stop = tally(lesson := present(count, again=False))
        if kept < len(lesson.rows):
            present(kept)
        if not is_finite():  # An update overflowed, and no error has shown it yet. Find the last one that did not.
            good, bad = 0, kept
            while bad - good > 1:
                present(middle := (good + bad) // 2)
                good, bad = (middle, bad) if is_finite() else (good, middle)
            (new_tally, errors, kept, _), stop = tally(present(good)), "diverged"

        epoch, position = divmod(step + kept, self._epoch_steps)
        history = state.history.extended(state.epoch + 1, errors)
        self._state = altered(state, epoch=epoch, position=position, tally=new_tally, history=history, stop=stop)
        if self.options.patience and errors.shape[1]:
            self._keep_best(float(errors[CURVES.index("validation"), -1]), self.options.patience)
        return errors

    def _keep_best(self, error: float, patience: int) -> None:
        state = self._state
        if state.best is None or error < state.best.error:
            self._state = replace(state, best=Best(state.epoch, error, self._machine.parameters))
        elif state.epoch - state.best.epoch >= patience:
            self.back_to_best()
            self._state = replace(self._state, best=replace(state.best, epoch=state.epoch), stop="patience")
