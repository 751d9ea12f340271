# The page, from the server and as one file.
# shellcheck shell=bash disable=SC2154

need_browser
need_debian firefox-esr
need_wasm
cargo test -p noughts-gui
cargo clippy -p noughts-gui --lib --no-deps --target wasm32-unknown-unknown -- -D warnings
cd gui
npm run build
npx eslint .
npx tsc --noEmit --allowJs --checkJs --strict --target esnext --module nodenext --skipLibCheck assets/*.js file/*.js
PAGE=$target/debug/noughts-gui node --test tests/page.test.js
PAGE=dist/noughts.html node --test tests/page.test.js
PAGE=dist/noughts.html FIREFOX=$(command -v firefox-esr) node --test --test-name-pattern=^main: tests/page.test.js
