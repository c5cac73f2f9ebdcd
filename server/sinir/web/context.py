"""The running application's parts, for views."""

from typing import cast

from flask import current_app

from sinir.live.studio import Studio
from sinir.storage.shares import Shares
from sinir.web.reach import Reach


def studio() -> Studio:
    return cast(Studio, current_app.extensions["studio"])


def shares() -> Shares:
    return Shares(studio().store.engine)


def reach() -> Reach:
    return cast(Reach, current_app.extensions["reach"])
