"""The pinned Rust, from conda-forge if micromamba is on PATH, and otherwise from rustup."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from tools import ROOT, TOOLS, conda, on_path, output, run

# CI sets the variable to the oldest Rust that is supported.
VERSION = os.environ.get("STONEGAMES_RUST", "1.94.0")
# Apart from target/release, whose files another compiler wrote.
BUILDS = ROOT / f"target/rust-{VERSION}"

NOT_ON_CONDA_FORGE = {"x86_64-pc-windows-gnu"}


def use_rust(*targets: str, with_source: bool = False) -> None:
    """Puts the pinned Rust first on PATH, with the standard library of each target."""
    if shutil.which("micromamba") and os.name != "nt":
        from_conda_forge(set(targets), with_source)
    elif shutil.which("rustup"):
        from_rustup(targets)
    else:
        sys.exit(f"Rust {VERSION} is installed by rustup or micromamba, and neither is on PATH")
    os.environ["CARGO_TARGET_DIR"] = str(BUILDS)


def llvm_tool(name: str) -> Path:
    """One of the toolchain's LLVM tools, which read the files of every platform."""
    return Path(output("rustc", "--print", "target-libdir")).parent / "bin" / name


def from_rustup(targets: tuple[str, ...]) -> None:
    home = {"RUSTUP_HOME": str(TOOLS / "rustup")}
    options = ["--profile=minimal", "--component=clippy,llvm-tools,rust-src", "--no-self-update"]
    options += [f"--target={target}" for target in targets]
    run("rustup", "toolchain", "install", VERSION, *options, env=home)
    on_path(Path(output("rustup", "which", "--toolchain", VERSION, "cargo", env=home)).parent)


def from_conda_forge(targets: set[str], with_source: bool) -> None:
    prefix = TOOLS / f"rust-{VERSION}"

    def install(package: str) -> None:
        if not any(prefix.glob(f"conda-meta/{package}-{VERSION}-*")):
            conda(prefix.name, "--no-deps", f"{package}={VERSION}")

    install("rust")
    on_path(prefix / "bin")
    for target in {output("rustc", "--print", "host-tuple"), *targets} - NOT_ON_CONDA_FORGE:
        install(f"rust-std-{target}")
    if with_source:
        install("rust-src")
    for target in targets & NOT_ON_CONDA_FORGE:
        if not any(prefix.glob(f"lib/rustlib/{target}/lib/libtest-*.rlib")):
            install("rust-src")
            compile_standard_library(target, prefix / "lib/rustlib")


def compile_standard_library(target: str, rustlib: Path) -> None:
    """Adds a MinGW target to the toolchain, so that later builds need no unstable option."""
    libraries = rustlib / target / "lib"
    libraries.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as empty:
        env = {
            "RUSTC_BOOTSTRAP": "1",
            # Link-time optimisation reads the bitcode.
            "RUSTFLAGS": "-Cembed-bitcode=yes",
            "CARGO_TARGET_DIR": empty,
            "CARGO_PROFILE_RELEASE_OPT_LEVEL": "3",
            "CARGO_PROFILE_RELEASE_LTO": "false",
        }
        for name in "rsbegin", "rsend":
            source = rustlib / f"src/rust/library/rtstartup/{name}.rs"
            run("rustc", "--target", target, "--emit=obj", "--out-dir", libraries, source, env=env)
        run("cargo", "init", "--lib", "--name=empty", "--vcs=none", cwd=Path(empty))
        run(
            "cargo",
            "build",
            "--release",
            "-Zbuild-std=std,test",
            "--target",
            target,
            env=env,
            cwd=Path(empty),
        )
        for stale in libraries.glob("*.rlib"):
            stale.unlink()
        for library in Path(empty, target, "release/deps").glob("*.rlib"):
            if not library.name.startswith("libempty-"):
                shutil.copy(library, libraries)
