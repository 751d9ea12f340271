# shellcheck shell=bash

cargo test -p pbrain-noughts
