"""Runs the benchmarks that are named, or all of those in docs/performance.md, and puts their tables into that page."""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
# A table's place in the page, with the module that prints it.
SLOT = re.compile(r"<!-- (\w+) -->\n(?:\|.*\n)*")


def table_of(name):
    """Each runs in a process of its own, so that it meets no other's threads or memory."""
    print(f"\n{name}\n", flush=True)
    lines = []
    with subprocess.Popen([sys.executable, "-m", f"tests.bench.{name}"], stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            lines.append(line)
    return None if process.returncode else "".join(line for line in lines if line.startswith("|"))


failed = []
for name in sys.argv[1:] or SLOT.findall(PAGE.read_text("utf-8")):
    if table := table_of(name):
        page = PAGE.read_text("utf-8")
        for slot in SLOT.finditer(page):
            if slot[1] == name:
                PAGE.write_text(f"{page[: slot.start()]}<!-- {name} -->\n{table}{page[slot.end() :]}", "utf-8")
    else:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else None)
