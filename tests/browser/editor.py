"""Drives the editor as a person does: with the mouse and the keyboard."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


class Editor:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.canvas = page.get_by_test_id("network-canvas")

    def open(self, address="/"):
        self.page.goto(address if address.startswith("http") else self.server.url + address)
        expect(self.canvas).to_be_visible()
        return self

    def open_blank(self):
        self.open()
        self.press("Sinir menu")
        with self.page.expect_navigation():
            self.press("New blank network")
        expect(self.page.get_by_text("A blank canvas")).to_be_visible()
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def type_into(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def read_out(self, name):
        return self.page.get_by_test_id(name)

    def at(self, x, y):
        """A point of the page, from one counted from the canvas's top left."""
        box = self.canvas.bounding_box()
        return box["x"] + x, box["y"] + y

    def place_of(self, neuron, right=0, down=0):
        """Where a neuron is on the page, with an offset in canvas units."""
        point = self.page.evaluate(
            """async ([id, right, down]) => {
                const { x, y } = (await import("/static/canvas/scene.js")).drawing.value.byId.get(id);
                return (await import("/static/canvas/camera.js")).toScreen({ x: x + right, y: y + down });
            }""",
            [neuron, right, down],
        )
        return self.at(point["x"], point["y"])

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def wire(self, source, target):
        self.drag(self.place_of(source, right=23), self.place_of(target))

    def set_speed(self, key):
        """Home is the slowest, and End flat out."""
        self.field("Speed").press(key)

    def train_to_the_end(self):
        self.set_speed("End")
        self.press("Train")
        expect(self.read_out("run-note")).to_have_text(re.compile("reached|Done|stopped"))

    def wait_until_saved(self):
        expect(self.read_out("saving")).to_have_text("Saved")

    def command(self, words):
        """Through the command palette."""
        self.page.keyboard.press("Control+k")
        self.page.get_by_role("combobox", name="Find a command").fill(words)
        self.page.keyboard.press("Enter")

    def expect_size(self, neurons, links):
        expect(self.canvas).to_have_accessible_name(
            re.compile(f"The network: {neurons:,} neurons? and {links:,} links?$")
        )

    def expect_accessible(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("async () => (await axe.run()).violations")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in serious]

    def download(self, action=None):
        with self.page.expect_download() as download:
            action() if action else self.page.keyboard.press("Control+s")
        return download.value.path()

    def table(self, name):
        """One of the network's tables as the server has it, with a list for every column."""
        columns = self.file()["network"][name]
        count = len(next(iter(columns.values())))
        return {key: values if isinstance(values, list) else [values] * count for key, values in columns.items()}

    def weights(self):
        links = self.table("links")
        return dict(zip(zip(links["source"], links["target"], strict=True), links["weight"], strict=True))

    def file(self):
        return json.loads(self.download().read_text())

    def share(self):
        self.press("Share")
        url = self.read_out("share-url").inner_text()
        self.page.keyboard.press("Escape")
        return url

    def curve(self):
        return self.page.evaluate("async () => (await import('/static/model/state.js')).history.value")

    def open_project(self, content):
        """From the bytes of a project file."""
        self.open()
        created = self.page.request.post(f"{self.server.url}/api/projects", data=content)
        return self.open(f"/p/{created.json()['id']}")

    def open_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press("Sinir menu")
            self.press("Open a file")
        chooser.value.set_files(path)
