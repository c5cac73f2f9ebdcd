import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.editor import Editor
from tests.serving import Server, launch_browser

WINDOW = {"width": 1440, "height": 900}

expect.set_options(timeout=90_000)  # The first use of a rule compiles it.


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@pytest.fixture(scope="session")
def usual_profile(browser):
    """Its cache outlasts a test, since fetching the scripts anew would be half of a short one."""
    return browser.new_context(viewport=WINDOW)


@pytest.fixture
def new_editor(browser, server):
    """Gives an editor in a new browser profile, or in a new tab of `beside`'s. A script error fails the test."""
    profiles, errors = [], []

    def new_editor(server=server, beside=None, profile=None, **options):
        if not (beside or profile):
            profiles.append(profile := browser.new_context(**{"viewport": WINDOW, **options}))
        page = (profile or beside.page.context).new_page()
        page.on("pageerror", errors.append)
        page.on(
            "console",
            lambda message: (
                re.search("Content Security Policy|status of 422", message.text) and errors.append(message.text)
            ),
        )
        return Editor(page, server)

    yield new_editor
    for profile in profiles:
        profile.close()
    assert not errors


@pytest.fixture
def editor(new_editor, usual_profile, server):
    yield new_editor(profile=usual_profile)
    blank = usual_profile.new_page()
    for page in usual_profile.pages[:-1]:
        page.close()
    usual_profile.new_cdp_session(blank).send(
        "Storage.clearDataForOrigin", {"origin": server.url, "storageTypes": "all"}
    )
    usual_profile.clear_permissions()
    blank.close()
