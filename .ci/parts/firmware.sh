# shellcheck shell=bash disable=SC2154

need_cross_rust
cd bindings/firmware
cargo fmt --check
export CARGO_TARGET_DIR=$target/firmware
cargo clippy --release "${cortex_flags[@]}" -- -D warnings
cargo build --release "${cortex_flags[@]}"
size "$CARGO_TARGET_DIR/thumbv6m-none-eabi/release/noughts-firmware"
# The figure means nothing if the compiler has dropped the table.
nm "$CARGO_TARGET_DIR/thumbv6m-none-eabi/release/noughts-firmware" | grep BEST_MOVE
