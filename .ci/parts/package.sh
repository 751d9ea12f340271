# shellcheck shell=bash disable=SC2154

cargo package -p noughts --no-verify --allow-dirty
tar -xzf "$target"/package/noughts-*.crate -C "$scratch"
cargo install --debug --locked --path "$scratch"/noughts-* --root "$scratch" --target-dir "$target/installed"
[[ $("$scratch/bin/noughts" best XX./OO./...) == 2 ]]
