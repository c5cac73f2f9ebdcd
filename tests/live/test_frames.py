import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sinir.live import frames
from sinir.network.builders import layered
from sinir.training.history import History


def test_a_link_table_is_small_between_whole_layers_and_comes_back_either_way():
    whole = layered([784, 128, 10], "tanh", "softmax").links
    assert len(frames.pack(frames.links(whole))[1]) < 40_000
    for links in (whole, whole.take(np.flatnonzero(np.random.RandomState(0).uniform(size=len(whole)) < 0.3))):
        for name in ("source", "target", "frozen"):
            sent = frames.links(links)[name]
            steps = np.repeat(sent["steps"], 1 if sent["repeats"] is None else sent["repeats"])
            assert np.array_equal(steps.cumsum(), getattr(links, name))


@given(st.integers(0, 9000), st.integers(1, 9000))
def test_an_earlier_history_comes_back_from_its_tail_and_any_later_one(first, more):
    errors = np.random.RandomState(first).uniform(size=(3, first + more))
    earlier = History().extended(1, errors[:, :first])
    again = earlier.extended(first + 1, errors[:, first:]).back_to(earlier.tail())
    assert np.array_equal(again.epochs, earlier.epochs) and np.array_equal(again.errors, earlier.errors)


@given(st.integers(0, 5000), st.integers(0, 5000), st.integers(0, 5000))
def test_two_histories_share_the_points_before_they_part(first, one, other):
    random = np.random.RandomState(first)
    earlier = History().extended(1, random.uniform(size=(3, first)))
    ours, theirs = (earlier.extended(first + 1, random.uniform(size=(3, more))) for more in (one, other))
    alike = [*map(np.array_equal, ours.points().T, theirs.points().T), False]
    assert ours.shared_length(theirs) == History.of(ours.points()).shared_length(theirs) == alike.index(False)
    assert all(page is same for page, same in zip(earlier.pages, ours.pages, strict=False))
