"""The server's memory over 10 minutes of the classroom's lesson, in which students pause, train and reload."""

import random
import sys

import psutil

from tests.bench.classroom import lesson
from tests.bench.figures import table
from tests.tab import Tab, attend


def main(minutes=10):
    chance, megabytes = random.Random(0), []
    with lesson() as (server, tabs, large):
        for second in range(60 * minutes + 1):
            if second % 60 == 0:
                megabytes.append(psutil.Process(server.process.pid).children()[0].memory_info().rss >> 20)
            old = tabs.pop(chance.randrange(len(tabs)))
            old.close()
            tabs.append(tab := Tab(server.url, old.key))
            tab.ask("open", project=old.status["id"])
            tab.send("pause")
            tab.send("train")
            attend([*tabs, large], 1)
            tab.until(bool)
    table(["Minute", *map(str, range(minutes + 1))], [["The server's memory, MB", *map(str, megabytes)]])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
