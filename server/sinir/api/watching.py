"""Advances a run while a program or a person looks on."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from sinir.common.arrays import Floats
from sinir.training.run import Run

BAR_SECONDS = 0.1


@dataclass(frozen=True)
class Epoch:
    """What a callback is told when an epoch has ended."""

    number: int  # Counted from 1, in this call of `train`.
    error: float
    validation_error: float  # NaN without validation rows.


def watched(run: Run, until: int, progress: bool, callback: Callable[[Epoch], object] | None) -> tuple[Floats, bool]:
    """What `run.advance(until)` gives, and whether the callback stopped it. The weights end the same either way."""
    pieces, epochs, first = list[Floats](), 0, run.presented
    with progress_bar("Training", progress) as show:
        while not pieces or not (run.stop or run.has_reached(until)):
            end = min(until, run.end_of_epochs(1)) if callback else until
            pieces.append(errors := run.advance(end, BAR_SECONDS if progress else math.inf))
            share = (run.presented - first) / max(until - first, 1)
            if ended := errors.shape[1]:
                epochs += ended
                epoch = Epoch(epochs, *errors[:2, -1].tolist())
                show(share, f"Epoch {epochs:,}, error {epoch.error:.4g}")
                answer = callback(epoch) if callback else None
                if isinstance(answer, bool | np.bool_) and answer and not run.stop:
                    return np.concatenate(pieces, axis=1), True
            else:
                show(share, None)
    return np.concatenate(pieces, axis=1) if pieces[1:] else pieces[0], False


@contextmanager
def progress_bar(title: str, is_shown: bool) -> Iterator[Callable[[float, str | None], None]]:
    """Gives a function that takes the share that is done, and a new title or None."""
    if not is_shown:
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # rich would draw in a notebook only with ipywidgets. A notebook's own output can go back along a line, too.
    console = Console(stderr=True, force_jupyter=False, force_terminal=Console().is_jupyter or None)
    with Progress(console=console, redirect_stdout=console.file.isatty(), redirect_stderr=False) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share, text: bar.update(task, completed=share, description=text)
