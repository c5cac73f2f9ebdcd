"""Kernels work whether or not their machine code can be kept."""

import errno

import pytest

from sinir.network import compiling


def doubled(x):
    return 2 * x


@pytest.mark.parametrize(
    ("writer", "code"), [("tempfile.TemporaryFile", errno.EROFS), ("numba.core.caching.os.replace", errno.ENOSPC)]
)
def test_a_read_only_or_full_disk_stops_no_kernel(monkeypatch, tmp_path, writer, code):
    def refuse(*arguments, **keywords):
        raise OSError(code, "It cannot be written")

    monkeypatch.setattr(compiling, "_CACHE_FOLDER", str(tmp_path))
    monkeypatch.setattr(writer, refuse)
    assert compiling.kernel(doubled)(21) == 42
    assert not any(tmp_path.rglob("*.nbi"))
