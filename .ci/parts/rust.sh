# shellcheck shell=bash disable=SC2154

cargo test
cargo test --test library -- --ignored the_second_checker
cargo fmt --all --check
cargo clippy --workspace --all-targets --locked -- -D warnings
# One package at a time, since a workspace build would unify the features.
for features in "" alloc std serde-core serde regex proof; do
    cargo clippy -p noughts --no-default-features --features "$features" -- -D warnings
done
cargo build -p noughts --no-default-features
RUSTDOCFLAGS="-D warnings" cargo doc -p noughts --no-deps
cargo test --bench '*'
printf 'a1a2\nquit\n' | cargo run --quiet --profile test --example hexapawn | grep 'I play'
(cd fuzz && cargo fmt --check && cargo clippy --target-dir "$target" -- -D warnings)
