# Installs the tools that a check needs, or says what is missing. Those that are not Debian's go under $tools.
# shellcheck shell=bash disable=SC2154,SC2034

has() {
    command -v "$1" > /dev/null
}

missing() {
    echo "error: this check needs $*" >&2
    exit 1
}

# need_debian PACKAGE...
need_debian() {
    local package absent=() as_root=()
    for package in "$@"; do
        if ! has "$package" && [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2> /dev/null) != installed ]]; then
            absent+=("$package")
        fi
    done
    ((${#absent[@]})) || return 0

    has apt-get || missing "what Debian calls: ${absent[*]}"
    if ((EUID != 0)); then
        has sudo || missing "root to run: apt-get install ${absent[*]}"
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${absent[@]}"
}

# need_cargo CRATE PROGRAM VERSION. These tools run briefly, so they are built without optimisation,
# whatever their manifests ask for.
# A tool's lock file keeps out dependencies that need a newer compiler, but may name one that is not to be had.
need_cargo() {
    local install=(cargo install --quiet --debug --root "$tools" "$1" --version "$3"
        --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0')
    PATH=$tools/bin:$PATH
    if [[ $("$2" --version 2> /dev/null) != *" $3" ]]; then
        "${install[@]}" --locked || "${install[@]}"
    fi
}

# from_conda_forge FOLDER PACKAGE... puts the packages' programs on the path. It fails without micromamba.
from_conda_forge() {
    local folder=$tools/$1
    shift
    if [[ ! -d $folder/bin ]]; then
        has micromamba && micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@" || return
    fi
    PATH=$folder/bin:$PATH
}

# Vite needs Node 20.19, and Debian 12 has 18.
need_node() {
    if ! has npm || ! printf 'v20.19\n%s\n' "$(node --version)" | sort --version-sort --check=quiet; then
        from_conda_forge node nodejs=22 || missing "Node 20.19 or later with npm, or micromamba to install them"
    fi
}

# With elan, `lake` fetches the version in verified/lean-toolchain by itself.
need_lean() {
    local version
    version=$(sed 's/.*:v//' verified/lean-toolchain)
    has elan || from_conda_forge "lean-$version" "lean4=$version" ||
        missing "elan, or micromamba to install Lean $version"
}

need_browser() {
    need_node
    [[ -n ${CHROMIUM:-} ]] || need_debian chromium
    export CHROMIUM=${CHROMIUM:-$(command -v chromium)}
}

# Puts a Python environment of its own on the path.
need_python() {
    python3 -c 'import ensurepip' 2> /dev/null || need_debian python3-venv
    python3 -m venv "$tools/python"
    PATH=$tools/python/bin:$PATH
}

# The WebAssembly and Cortex-M0 targets, and the source of `core` for targets that have no ready build.
# Cargo needs the flags in `cortex_flags` for the Cortex-M0.
need_cross_rust() {
    cortex_flags=()
    if has rustup && rustup target add wasm32-unknown-unknown thumbv6m-none-eabi && rustup component add rust-src; then
        return
    fi
    from_conda_forge rust rust=1.96.0 rust-src=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 ||
        missing "rustup's rust-src and its targets wasm32-unknown-unknown and thumbv6m-none-eabi, or micromamba"
    # Cargo would otherwise prefer rustup's clippy, which belongs to another compiler.
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    # conda-forge has no Cortex-M0 target, so `core` is built from its source.
    export RUSTC_BOOTSTRAP=1
    cortex_flags=(-Zbuild-std=core)
}

need_wasm() {
    need_cargo wasm-bindgen-cli wasm-bindgen "$(cargo pkgid wasm-bindgen | cut -d@ -f2)"
    need_cross_rust
}
