# shellcheck shell=bash disable=SC2154

need_browser
cargo test -p noughts-gui
cd gui
npm install --no-package-lock --no-audit --no-fund
npx eslint .
npx tsc --noEmit --allowJs --checkJs --strict --target esnext --module nodenext --skipLibCheck assets/*.js
NOUGHTS_GUI=$target/debug/noughts-gui node --test tests/page.test.js
