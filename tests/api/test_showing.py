import os
import sqlite3
import subprocess
import sys
from contextlib import closing

PROGRAM = """
import sinir
net = sinir.mlp([2, 3, 1])
print(sinir.load(sinir.show(net, open_browser=False)).graph.parameters.tolist() == net.graph.parameters.tolist())
"""


def test_show_serves_the_network_for_as_long_as_the_program_runs(tmp_path):
    # The server inherits the pipe for errors, so this returns only once that has ended too.
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path)}
    assert (
        subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True).stdout
        == "True\n"
    )
    with closing(sqlite3.connect(next(tmp_path.rglob("*.db")))) as database:
        assert database.execute("select count(*) from shares").fetchone() == (0,)
