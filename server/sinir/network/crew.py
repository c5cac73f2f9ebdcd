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
_HELPED_BITS = 26  # The low bits of _CLAIMED count the helpers' claims in this round, and the rest all tasks so far.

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
    """Runs `kernel(board, member, *arguments)` on `size` threads. Outside of its tasks a helper changes nothing."""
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


def _swap(typing: Any, board: Any, counter: Any, old: Any, new: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return builder.extract_value(
            builder.cmpxchg(_counter(context, builder, call, values), *values[2:], "seq_cst"), 1
        )

    return types.boolean(board, types.intp, types.int64, types.int64), emit


def _add(typing: Any, board: Any, counter: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> None:
        builder.atomic_rmw("add", _counter(context, builder, call, values), values[2], "seq_cst")

    return types.void(board, types.intp, types.int64), emit


read = intrinsic(_read)  # read(board, counter), with all that was written before the counter advanced.
swap = intrinsic(_swap)  # swap(board, counter, old, new): only if it still has the old value, and says whether.
add = intrinsic(_add)  # add(board, counter, amount)


@inline
def claim(board: Ints, member: int, earlier: int, count: int) -> int:
    """One of the `count` tasks that follow all the `earlier` ones, counted from 0; or −1 if none is left.

    The leader takes them from the front and helpers from the back, so in each round a core finds its data in its cache.
    """
    while not _is_dismissed(board, member):
        claims: int = read(board, _CLAIMED)
        taken = (claims >> _HELPED_BITS) - earlier
        if taken >= count:
            break
        helped = claims & (1 << _HELPED_BITS) - 1 if taken else 0
        if swap(board, _CLAIMED, claims, (earlier + taken + 1 << _HELPED_BITS) + helped + (member > 0)):
            return count - 1 - helped if member else taken - helped
    return -1


@inline
def _is_dismissed(board: Ints, member: int) -> bool:
    return member > 0 and read(board, _CROWDED) > 0


@inline
def claim_next(board: Ints, member: int, earlier: int, count: int) -> int:
    """Counts the member's task as finished, and claims another."""
    add(board, _FINISHED, 1)
    return claim(board, member, earlier, count)


@inline
def meet(board: Ints, member: int, tasks: int) -> None:
    """Waits until so many tasks are finished. A long wait means that a member has lost its core, so helpers leave."""
    spins = 0
    while read(board, _FINISHED) < tasks and not _is_dismissed(board, member):
        spins += 1
        if spins == board[_PATIENCE]:
            add(board, _CROWDED, 1)


@inline
def offer(board: Ints, count: int) -> None:
    """The leader adds tasks, once all the earlier ones are finished."""
    add(board, _OFFERED, count)


@inline
def offered(board: Ints) -> int:
    """All the tasks so far."""
    return int(read(board, _OFFERED))


@inline
def stands_by(board: Ints, member: int) -> bool:
    """Whether a helper may still be offered tasks."""
    return not (read(board, _OVER) or _is_dismissed(board, member))
