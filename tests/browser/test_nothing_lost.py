"""Edits over a broken line, a closed tab, and two tabs."""

import re

from playwright.sync_api import expect

from tests.serving import eventually

WIRE_THE_NEWEST = """async () => {
    const newest = (await import("/static/model/state.js")).network.value.neurons.at(-1).id;
    (await import("/static/connection/socket.js")).edit({ do: "connect", sources: [1], targets: [newest] });
}"""


class Line:
    """Stands between a browser's sockets and the server, to lose answers or to break."""

    def __init__(self, editor):
        self.is_up, self.carries_answers, self.old_build, self._sockets = True, True, None, []
        editor.page.context.route_web_socket("**/socket.io/**", self._connect)

    def _connect(self, socket):
        if not self.is_up:
            return socket.close()
        self._sockets.append(socket)
        server, old_build, self.old_build = socket.connect_to_server(), self.old_build, None
        server.on_message(lambda message: self.carries_answers and socket.send(message))
        if old_build:
            socket.on_message(lambda message: server.send(re.sub(r'"build":"\w+"', f'"build":"{old_build}"', message)))
        return None

    def cut(self):
        self.is_up, self.carries_answers = False, True
        while self._sockets:
            self._sockets.pop().close()


def add_neuron(editor):
    editor.page.keyboard.press("Shift+N")


def stored_neurons(editor):
    """In each of the browser's projects."""
    projects = f"{editor.server.url}/api/projects"
    files = [
        editor.page.request.get(f"{projects}/{each['id']}").json() for each in editor.page.request.get(projects).json()
    ]
    return [len(file["network"]["neurons"]["id"]) for file in files]


def outboxes(editor):
    return editor.page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('outbox'))")


def test_edits_outlast_a_broken_line_and_a_closed_tab_and_are_made_once(new_editor):
    line = Line(editor := new_editor())
    editor.open("/examples/xor")
    line.carries_answers = False
    add_neuron(editor)  # The server makes it, and the page never hears.
    eventually(lambda: stored_neurons(editor) == [6])
    line.cut()
    expect(editor.read_out("saving")).to_have_text("Offline")
    add_neuron(editor)
    editor.expect_size(7, 6)
    editor.page.close()

    line.is_up = True
    first = new_editor(beside=editor).open()
    expect(first.read_out("rescued")).to_contain_text("XOR")
    first.expect_size(7, 6)
    assert (stored_neurons(first), outboxes(first)) == ([7], [])

    # Both tabs edit while the server is away. Whichever is back second has to ask.
    tabs = [first, new_editor(beside=first).open()]
    for answer, neurons, links in [("Discard", 8, 7), ("Apply anyway", 10, 9)]:
        line.cut()
        for tab in tabs:
            expect(tab.read_out("saving")).to_have_text("Offline")
            tab.page.bring_to_front()
            add_neuron(tab)
            tab.page.evaluate(WIRE_THE_NEWEST)
        line.is_up = True
        [asked] = eventually(lambda: [tab for tab in tabs if tab.read_out("held").count()])
        expect(asked.read_out("held")).to_contain_text("changed elsewhere")
        asked.press(answer)
        for tab in tabs:
            tab.wait_until_saved()
            tab.expect_size(neurons, links)
    assert sorted(first.weights())[:5] == [(1, 3), (1, 4), (1, 8), (1, 9), (1, 10)]

    tabs[1].page.close()
    line.cut()
    expect(first.read_out("saving")).to_have_text("Offline")
    add_neuron(first)
    with first.page.expect_navigation():  # The server comes back upgraded, so the page has to be loaded again.
        line.is_up, line.old_build = True, "older"
    first.expect_size(11, 9)
