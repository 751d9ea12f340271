# shellcheck shell=bash disable=SC2154

need_debian g++ valgrind
need_cargo cbindgen cbindgen 0.29.4
cargo build --profile test -p noughts-c
cargo run --quiet --profile test -- table --format c > "$scratch/noughts_table.h"
cd bindings/c
cbindgen --quiet | diff include/noughts.h -
flags=(-Wall -Wextra -Wpedantic -Werror -Iinclude "-I$scratch")
shared=("-L$target/debug" -lnoughts_c "-Wl,-rpath,$target/debug")
cc -std=c99 "${flags[@]}" tests/library.c "$target/debug/libnoughts_c.a" -lm -o "$scratch/static"
valgrind --quiet --error-exitcode=1 --leak-check=full "$scratch/static"
for program in library table; do
    cc -std=c99 "${flags[@]}" "tests/$program.c" "${shared[@]}" -o "$scratch/c"
    "$scratch/c"
    c++ -std=c++11 "${flags[@]}" -x c++ "tests/$program.c" "${shared[@]}" -o "$scratch/c++"
    "$scratch/c++"
done
