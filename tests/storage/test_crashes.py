from tests.bench.crashes import crash


def test_kill_9_during_saves_loses_none_that_was_acknowledged():
    saves, _, lost = crash(rounds=2, tabs=3)
    assert saves >= 6 and not lost
