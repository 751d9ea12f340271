# shellcheck shell=bash disable=SC2154

need_debian gcc-avr avr-libc simavr libsimavr-dev
cargo run --quiet --profile test -- table --format c > "$scratch/noughts_table.h"
flags=(-Os -Wall -Wextra -Wpedantic -Werror "-I$scratch" bindings/c/tests/answers.c)
simavr_flags=(-isystem /usr/include/simavr/avr "-Wl,--undefined=_simavr_console_register")

# The part `c` checks the host's answers against the library.
cc -std=c99 "${flags[@]}" -o "$scratch/host"
"$scratch/host" > "$scratch/expected"

for chip in atmega328p attiny85; do
    for compiler in "avr-gcc -std=c99" "avr-g++ -std=c++11"; do
        $compiler "-mmcu=$chip" "${simavr_flags[@]}" "${flags[@]}" -o "$scratch/avr.elf"
        read -r flash ram < <(avr-size -A "$scratch/avr.elf" |
            awk '{ size[$1] = $2 } END { print size[".text"] + size[".data"], size[".data"] + size[".bss"] }')
        echo "$chip, $compiler: $flash bytes of flash, $ram of RAM"
        ((flash <= 5000 && ram == 0))
        timeout 300 simavr --mcu "$chip" --freq 8000000 "$scratch/avr.elf" 2>&1 |
            sed -n 's/^O://p' | diff "$scratch/expected" -
    done
done

# The crate must compile where `usize` has 16 bits.
need_cross_rust
RUSTC_BOOTSTRAP=1 RUSTFLAGS="-C target-cpu=atmega328p -D warnings" CARGO_TARGET_DIR=$target/firmware \
    cargo build --release -Zbuild-std=core,alloc --target avr-none -p noughts --no-default-features \
    --features alloc,serde-core
