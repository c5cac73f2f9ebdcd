"""Shares a kernel's work between cores.

Every member of a crew runs the same kernel, and so meets the same tasks in the same order. Each task is done by whoever
claims it first, and gives the same numbers whoever that is. So the leader never waits for a helper to turn up.
Where the tasks depend on results, the leader alone knows them, and offers each round to helpers that stand by.
"""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numba import config, types
from numba.extending import intrinsic

from sinir.common.arrays import Ints, Result
from sinir.network.compiling import inline

MOST_MEMBERS = min(config.NUMBA_NUM_THREADS, 4)
LEAST_WORK = 1 << 21  # Multiplications in a call, and…
LEAST_ROUND = 1 << 17  # …between two meetings, below which helpers cost more than they save.
ALONE_SECONDS = 0.25  # How long leaders do without helpers, once the cores were found to have other work.
# A board's counters, each on a cache line of its own.
_CLAIMED, _FINISHED, _CROWDED, _PATIENCE, _OFFERED, _OVER = range(0, 48, 8)

_leaders: set[int] = set()
_alone_until = 0.0


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads."""
    return ThreadPoolExecutor(MOST_MEMBERS, "sinir-crew")


def crew_size(work: int, work_in_a_round: int) -> int:
    is_worth_it = work >= LEAST_WORK and work_in_a_round >= LEAST_ROUND
    return MOST_MEMBERS if is_worth_it and not _leaders and time.monotonic() > _alone_until else 1


def together(size: int, work_in_a_task: int, kernel: Callable[..., Result], *arguments: Any) -> Result:
    """Runs `kernel(board, member, *arguments)` on `size` threads. Outside of its tasks it must change nothing."""
    global _alone_until
    board = np.zeros(48, np.int64)
    board[_PATIENCE] = (1 << 21) + 2 * work_in_a_task
    helpers = []
    _leaders.add(leader := threading.get_ident())
    try:
        with suppress(RuntimeError):  # No thread can start, as while Python shuts down.
            for member in range(1, size):
                helpers.append(_helpers(os.getpid()).submit(kernel, board, member, *arguments))
        result = kernel(board, 0, *arguments)
    except BaseException:  # After Ctrl-C no helper may go on changing the weights.
        board[_CROWDED] = 1
        wait(helpers)
        raise
    finally:
        board[_OVER] = 1
        _leaders.discard(leader)
    if board[_CROWDED] or _leaders:
        _alone_until = time.monotonic() + ALONE_SECONDS
    return result


def _counter(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.gep(context.make_array(call.args[0])(context, builder, values[0]).data, [values[1]])


def _read(typing: Any, board: Any, counter: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return builder.load_atomic(_counter(context, builder, call, values), "acquire", 8)

    return types.int64(board, types.intp), emit


def _advance(typing: Any, board: Any, counter: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        after = builder.add(values[2], values[2].type(1))
        swap = builder.cmpxchg(_counter(context, builder, call, values), values[2], after, "seq_cst")
        return builder.extract_value(swap, 1)

    return types.boolean(board, types.intp, types.int64), emit


read = intrinsic(_read)  # read(board, counter), with all that was written before the counter advanced.
advance = intrinsic(_advance)  # advance(board, counter, value): adds 1 if it still has that value, and says whether.


@inline
def claim(board: Ints, member: int, earlier: int, count: int) -> int:
    """One of the `count` tasks that follow all the `earlier` ones, counted from 0; or −1 if none is left."""
    while not _is_dismissed(board, member):
        task: int = read(board, _CLAIMED)
        if task >= earlier + count:
            break
        if advance(board, _CLAIMED, task):
            return task - earlier
    return -1


@inline
def _is_dismissed(board: Ints, member: int) -> bool:
    return member > 0 and read(board, _CROWDED) > 0


@inline
def claim_next(board: Ints, member: int, earlier: int, count: int) -> int:
    """Counts the member's task as finished, and claims another."""
    while not advance(board, _FINISHED, read(board, _FINISHED)):
        pass
    return claim(board, member, earlier, count)


@inline
def meet(board: Ints, member: int, tasks: int) -> None:
    """Waits until so many tasks are finished. A long wait means that a member has lost its core, so helpers leave."""
    spins = 0
    while read(board, _FINISHED) < tasks and not _is_dismissed(board, member):
        spins += 1
        if spins == board[_PATIENCE]:
            advance(board, _CROWDED, 0)


@inline
def offer(board: Ints, count: int) -> None:
    """The leader adds tasks, once all the earlier ones are finished."""
    for _ in range(count):
        advance(board, _OFFERED, read(board, _OFFERED))


@inline
def offered(board: Ints) -> int:
    """All the tasks so far."""
    return int(read(board, _OFFERED))


@inline
def stands_by(board: Ints, member: int) -> bool:
    """Whether this is a helper that may still be offered tasks."""
    return member > 0 and not (read(board, _OVER) or _is_dismissed(board, member))
