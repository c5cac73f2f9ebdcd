"""Fetches the page's libraries from npm at build time, so that a wheel needs no Node."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).parent
VENDOR = ROOT / "static" / "vendor"
LIBRARY_FILES = {
    "preact": ["dist/preact.mjs", "hooks/dist/hooks.mjs"],
    "@preact/signals": ["dist/signals.mjs"],
    "@preact/signals-core": ["dist/signals-core.mjs"],
    "htm": ["dist/htm.mjs"],
    "socket.io-client": ["dist/socket.io.esm.min.js"],
    "uplot": ["dist/uPlot.esm.js", "dist/uPlot.min.css"],
    "lucide": [],
}


def icons_in_use(lucide: Path) -> str:
    """One module with the icons that the page imports: a request for each would slow its first load."""
    wanted = set(re.findall(r"\w+", (ROOT / "static" / "controls" / "icons.js").read_text()))
    modules = (path.read_text() for path in sorted(lucide.glob("dist/esm/icons/*.mjs")))
    icons = (re.search(r"const (\w+) = .*?\];", module, re.DOTALL) for module in modules)
    return "".join(f"export {icon[0]}\n" for icon in icons if icon and icon[1] in wanted)


def fetch_libraries() -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("Building Sinir from source needs npm (part of Node.js). A built wheel does not.")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(ROOT / "package.json", scratch)
        subprocess.run([npm, "install", "--omit=dev", "--ignore-scripts", "--no-audit"], cwd=scratch, check=True)
        shutil.rmtree(VENDOR, ignore_errors=True)
        for library, files in LIBRARY_FILES.items():
            (VENDOR / library).mkdir(parents=True)
            for name in [*files, "LICENSE"]:
                shutil.copy(Path(scratch, "node_modules", library, name), VENDOR / library)
        (VENDOR / "lucide" / "icons.mjs").write_text(icons_in_use(Path(scratch, "node_modules", "lucide")))


class BuildWithLibraries(build_py):
    def run(self) -> None:
        try:
            fetch_libraries()
        except (OSError, subprocess.CalledProcessError) as error:  # An editable install would ignore these.
            raise SystemExit(f"The page's libraries could not be fetched: {error}") from None
        self.data_files = self._get_data_files()  # The list was made before the libraries were there.
        super().run()


setup(cmdclass={"build_py": BuildWithLibraries})
