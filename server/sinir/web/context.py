"""The running application's parts, for views."""

from typing import cast

from flask import current_app

from sinir.live.presenting import Presentations
from sinir.live.studio import Studio
from sinir.storage.libraries import Libraries
from sinir.storage.shares import Shares
from sinir.storage.usage import Usage
from sinir.web.reach import Reach


def studio() -> Studio:
    return cast(Studio, current_app.extensions["studio"])


def shares() -> Shares:
    return Shares(studio().store.engine)


def libraries() -> Libraries:
    return Libraries(studio().store.engine)


def usage() -> Usage:
    return Usage(studio().store.engine)


def presentations() -> Presentations:
    return cast(Presentations, current_app.extensions["presentations"])


def reach() -> Reach:
    return cast(Reach, current_app.extensions["reach"])
