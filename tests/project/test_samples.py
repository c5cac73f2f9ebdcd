"""A kept file of each version of the format, with every part filled in. Never change one: add the next."""

import json
from pathlib import Path

import pytest

from sinir.project.file import VERSION, from_bytes, to_document


def sample(version):
    return (Path(__file__).parent / "samples" / f"version-{version}.sinir.json").read_bytes()


def holds(whole, part):
    """Whether all that `part` says is in `whole`, which may have gained members since."""
    if isinstance(part, dict):
        return all(name in whole and holds(whole[name], each) for name, each in part.items())
    return len(whole) == len(part) and all(map(holds, whole, part)) if isinstance(part, list) else whole == part


def test_the_present_versions_sample_opens_whole():
    assert holds(to_document(from_bytes(sample(VERSION))), json.loads(sample(VERSION)))


def test_version_1_answers_and_trains_on_as_it_did():
    project = from_bytes(sample(1))
    assert project.predictions[0] == pytest.approx([0.5152874798862855])
    (run := project.resumed()).advance(run.presented + 30)
    assert run.state.history.errors[0, -1] == pytest.approx(0.23683283098277538)
