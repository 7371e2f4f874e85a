"""The npm tarball: every addon, WebAssembly, and no script to run."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from binaries import addon
from dist import DIST, LICENCES, VERSION
from platforms import Platform
from tools import ROOT, run


def write_npm_tarball(platforms: list[Platform]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch)
        manifest = json.loads((ROOT / "package.json").read_text("utf-8"))
        if manifest["version"] != VERSION:
            sys.exit(f"package.json has version {manifest['version']}, and Cargo.toml {VERSION}")
        del manifest["scripts"]
        (package / "package.json").write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")

        # The manifest's `files` picks from these. An addon that was built from source stays behind.
        left_out = shutil.ignore_patterns("*.node", "build.js", "node_modules")
        shutil.copytree(ROOT / "node", package / "node", ignore=left_out)
        for name in "README.md", "CHANGELOG.md", *LICENCES:
            shutil.copy(ROOT / name, package)
        for platform in platforms:
            shutil.copy(addon(platform), package / f"node/stonegames.{platform.node}.node")
        run(sys.executable, ROOT / "packaging/wasm", package / "node")
        run("npm", "pack", "--loglevel=warn", "--pack-destination", DIST, cwd=package)
