"""A wheel, built from a clean copy of the source and installed with its declared dependencies alone, is the product."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.serving import Server

ROOT = Path(__file__).parents[2]


def run(*command):
    subprocess.run(command, check=True)


def test_an_installed_wheel_serves_the_editor(new_editor, tmp_path):
    unwanted = shutil.ignore_patterns(".*", "node_modules", "vendor", "build", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=unwanted)
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source)  # The wheel is built from the sdist.
    shutil.rmtree(source)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "venv", "install", "--quiet", "--no-compile", wheel)

    with Server(tmp_path / "data", command=tmp_path / "venv/bin/sinir", cwd=tmp_path) as server:
        editor = new_editor(server).open("/examples/iris")
        editor.press("Step")
        expect(editor.read_out("epoch")).to_have_text("1")
        expect(editor.read_out("scores")).to_be_visible()
        editor.wait_until_saved()
