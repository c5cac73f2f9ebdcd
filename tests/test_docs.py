import re
from pathlib import Path

import pytest

from sinir.project.file import from_bytes

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/comparing.md", "docs/working.md", "docs/models.md"]
)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert blocks(page, "python")
    exec("\n".join(blocks(page, "python")), {})


def test_the_example_file_computes_and():
    project = from_bytes(blocks("docs/project-file.md", "json")[0].encode())
    assert project.predictions.ravel().tolist() == [0, 0, 0, 1]
