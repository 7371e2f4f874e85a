"""The release scripts on a machine that lacks tools."""

import sys


def script(clone, name, *arguments):
    return clone.attempt(sys.executable, f"packaging/{name}", *arguments, PATH=str(clone.bin))


def test_rustup_installs_under_target(clone):
    pinned = clone.folder / "pinned"
    pinned.mkdir()
    clone.tool("cargo", 'echo "pinned cargo $*"').rename(pinned / "cargo")
    clone.tool("rustup", f'[ "$1" = which ] && echo {pinned}/cargo || echo "$RUSTUP_HOME: $*"')
    installed, ran = script(clone, "cargo", "build", "--target", "wasm").stdout.splitlines()
    assert installed.startswith(f"{clone.root}/target/tools/rustup: toolchain install 1.")
    assert "--component=clippy," in installed
    assert installed.endswith("--target=wasm")
    assert ran == "pinned cargo build --target wasm"


def test_what_is_missing_is_named_before_anything_is_built(clone):
    assert "rustup or micromamba" in script(clone, "cargo").stderr
    for tool, package in [
        ("npm", "npm"),
        ("aarch64-linux-gnu-gcc", "g++-aarch64-linux-gnu"),
        ("x86_64-w64-mingw32-gcc", "g++-mingw-w64-x86-64-posix"),
    ]:
        done = script(clone, "build", "--platform=linux-aarch64", "--platform=windows-x86_64")
        assert done.returncode == 1
        assert done.stderr.endswith(f"{package}\n")
        clone.tool(tool, "")


def test_the_proof_refuses_files_that_are_missing_or_changed(clone):
    assert "run packaging/build" in script(clone, "prove").stderr
    names = "import dist, platforms; print(*map(dist.archive_name, platforms.PLATFORMS))"
    dist = clone.root / "dist"
    dist.mkdir()
    for name in [
        *clone.run(sys.executable, "-c", names, cwd=clone.root / "packaging").stdout.split(),
        "SHA256SUMS",
    ]:
        (dist / name).touch()
    assert "do not match SHA256SUMS" in script(clone, "prove").stderr
