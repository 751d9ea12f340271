# The packed npm package, in a project outside the checkout.
# shellcheck shell=bash disable=SC2154

need_browser
need_wasm
mkdir "$scratch/app"
(cd bindings/js && npm pack --pack-destination "$scratch/app")
cd "$scratch/app"
cp "$root"/bindings/js/tests/* "$root"/gui/eslint.config.js .
npm install --no-audit --no-fund ./noughts-*.tgz
cp node_modules/noughts/example/* .
cp -r "$root"/bindings/js/{src,*.js} .
npx eslint .
npx tsc --noEmit --strict --target esnext --module nodenext --allowJs --checkJs types.ts search.js worker.js
node --test package.test.js
