# The crate as it is published: it installs, and it keeps the released API.
# shellcheck shell=bash disable=SC2154

crate=noughts-$(cargo pkgid noughts | sed 's/.*[@#]//')
cargo package -p noughts --no-verify --allow-dirty
tar -xzf "$target/package/$crate.crate" -C "$scratch"
cargo install --debug --locked --path "$scratch/$crate" --root "$scratch" --target-dir "$target/installed"
[[ $("$scratch/bin/noughts" best XX./OO./...) == 2 ]]

# Cargo's rules let a new 0.x version break programs. This project's do not, so every release is checked as minor.
need_cargo cargo-semver-checks cargo-semver-checks 0.49.0
for features in "" alloc std serde cli; do
    cargo semver-checks -p noughts --baseline-rev "$last_release" --release-type minor \
        --only-explicit-features --features "$features"
done
