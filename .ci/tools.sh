# Installs tools for .ci/run, unless they are there already. Those that are not Debian's go under $tools.
# shellcheck shell=bash disable=SC2154

need_debian() {
    local program
    for program in "$@"; do
        if ! command -v "$program" > /dev/null; then
            apt-get update -qq
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$program"
        fi
    done
}

need_browser() {
    need_debian chromium npm
    CHROMIUM=$(command -v chromium)
    export CHROMIUM
}

# need_cargo CRATE PROGRAM VERSION
need_cargo() {
    PATH=$tools/bin:$PATH
    if [[ $("$2" --version 2> /dev/null) != *" $3" ]]; then
        cargo install --quiet --root "$tools" "$1" --version "$3"
    fi
}

# A Rust with the WebAssembly target and the standard library's source, for machines where rustup can add neither.
need_cross_rust() {
    if [[ ! -x $tools/rust/bin/cargo ]]; then
        micromamba create --yes --quiet --prefix "$tools/rust" --channel conda-forge \
            rust=1.96.0 rust-src=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
    fi
    # Cargo would otherwise prefer rustup's clippy, which belongs to another compiler.
    PATH=$tools/rust/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
}
