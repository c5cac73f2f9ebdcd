import threading

from sinir.live.scheduler import Scheduler


def test_frames_go_out_while_slices_are_always_overdue():
    scheduler, sent = Scheduler(), threading.Event()

    def overdue_slice():
        scheduler.later(-1, overdue_slice, "brief")

    overdue_slice()
    scheduler.in_a_burst(sent.set)
    was_sent = sent.wait(60)
    scheduler.close()
    assert was_sent
