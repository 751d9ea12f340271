# The page, from the server and as one file.
# shellcheck shell=bash disable=SC2154

need_browser
need_debian firefox-esr webkit2gtk-driver xvfb xauth
need_wasm
cargo test -p noughts-gui
cargo clippy -p noughts-gui --lib --no-deps --target wasm32-unknown-unknown -- -D warnings
cd gui
npm run prebuild
# The build keeps one core busy, and the server's tests need none of it.
npm run build --ignore-scripts &
build=$!
PAGE=$target/debug/noughts-gui node --test tests/page.test.js
wait $build
npx eslint .
npx tsc --noEmit --allowJs --checkJs --strict --target esnext --module nodenext --skipLibCheck assets/*.js file/*.js
export PAGE=dist/noughts.html
node --test tests/page.test.js
FIREFOX=$(command -v firefox-esr) node --test --test-name-pattern='^(main|every):' tests/page.test.js
WEBKIT=$(command -v WebKitWebDriver) xvfb-run --auto-servernum node --test --test-name-pattern=^every: tests/page.test.js
