# shellcheck shell=bash
# Sourced by every test script: strict mode, the tools, and a scratch folder outside the checkout.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$ROOT"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

step() { printf '\n== %s\n' "$*"; }

# Lists the script of each part of tests/run. The longest come first, so that the cores finish together.
part_scripts() {
    printf '%s\n' tests/{packaging,wasm,install,rust}/run tests/*/run | awk '!seen[$0]++' |
        while read -r script; do [[ ! -x $script ]] || echo "$script"; done
}

# side_by_side SCRIPT...: runs one script a core, prints the output of each as it ends, and then sums up.
side_by_side() {
    local status=0
    # shellcheck disable=SC2016
    printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c '
        log=$(mktemp -p "$0") result=passed
        "$1" >"$log" 2>&1 || result=FAILED
        flock "$0" cat "$log"
        echo "$result: $1, $SECONDS s" >>"$0/results"
        [[ $result == passed ]]' "$SCRATCH" || status=1
    step "After $SECONDS s"
    cat "$SCRATCH/results"
    return "$status"
}

# Puts the tools of tests/requirements.txt on PATH, in a virtual environment under target/.
use_tools() {
    local venv=$ROOT/target/venv
    mkdir -p "$ROOT/target"
    {
        flock 9
        if ! cmp -s tests/requirements.txt "$venv/requirements.txt"; then
            python3 -m venv "$venv"
            "$venv/bin/pip" install --quiet --requirement tests/requirements.txt
            cp tests/requirements.txt "$venv/"
        fi
    } 9>"$venv.lock"
    PATH=$venv/bin:$PATH
}

# build PACKAGE: a development build. Every package shares one build of core.
# PyO3 is rebuilt whenever PATH changes, so Cargo gets the one that a contributor's own commands have.
USER_PATH=$PATH
build() { PATH=$USER_PATH cargo build --quiet --locked --package "$1"; }

# Puts the development build of the command first on PATH.
use_command() {
    build stonegames-cli
    PATH=$CARGO_TARGET_DIR/debug:$PATH
}

# Puts a new Python environment first on PATH. It sees the tools, and its packages go in $PACKAGES.
use_new_python() {
    use_tools
    local venv=$SCRATCH/python where='import site; print(site.getsitepackages()[0])'
    python -m venv --without-pip "$venv"
    PACKAGES=$("$venv/bin/python" -c "$where")
    python -c "$where" >"$PACKAGES/tools.pth"
    PATH=$venv/bin:$PATH
}

# The same, with the development build of the package, laid out as pip would.
use_python_package() {
    build stonegames-py
    use_new_python
    cp -r py/python/stonegames "$PACKAGES"
    cp "$CARGO_TARGET_DIR/debug/libstonegames_py.so" "$PACKAGES/stonegames/_native.abi3.so"
    mkdir "$PACKAGES/stonegames-0.dist-info"
    printf 'Name: stonegames\nVersion: %s\n' "$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)" \
        >"$PACKAGES/stonegames-0.dist-info/METADATA"
    local bin=$SCRATCH/python/bin
    printf '%s\n' "#!$bin/python" "from stonegames.__main__ import main" "raise SystemExit(main())" >"$bin/stonegames"
    chmod +x "$bin/stonegames"
}

# The same, with the optimised wheel, for a benchmark.
use_release_wheel() {
    use_new_python
    maturin build --quiet --release --out "$SCRATCH/wheel" >&2
    pip --python "$(command -v python)" install --quiet --disable-pip-version-check --no-index --ignore-installed \
        "$SCRATCH"/wheel/stonegames-*.whl >&2
}

# Puts the development build of the addon where the package's loader looks.
build_addon() {
    build stonegames-node
    local binary
    binary=$(node -p 'require("./node/lib/binary.js").BINARY')
    # Another part may have it loaded, so it is replaced and not written over.
    cp "$CARGO_TARGET_DIR/debug/libstonegames_node.so" "$binary.$$.node"
    mv "$binary.$$.node" "$binary"
    # The package would fall back to WebAssembly in silence if the addon did not load.
    node -e 'require(process.argv[1])' "$binary"
}

# snapshot DIR: makes DIR a git repository of the working tree, as a user's clone would be.
snapshot() {
    mkdir -p "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar --null --ignore-failed-read --files-from - --create | tar --extract --touch --directory "$1"
    git -C "$1" init --quiet --initial-branch main
    git -C "$1" add --all
    git -C "$1" -c user.name=test -c user.email=test@example.invalid commit --quiet --message snapshot
}
