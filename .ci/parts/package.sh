# The crate as it is published installs and answers.
# shellcheck shell=bash disable=SC2154

crate=noughts-$(cargo pkgid noughts | sed 's/.*[@#]//')
cargo package -p noughts --no-verify --allow-dirty
tar -xzf "$target/package/$crate.crate" -C "$scratch"
cargo install --debug --locked --path "$scratch/$crate" --root "$scratch" --target-dir "$target/installed"
[[ $("$scratch/bin/noughts" best XX./OO./...) == 2 ]]
