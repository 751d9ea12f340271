# shellcheck shell=bash disable=SC2154

need_browser
need_cargo wasm-bindgen-cli wasm-bindgen "$(cargo pkgid wasm-bindgen | cut -d@ -f2)"
need_cross_rust
(cd bindings/js && npm pack --pack-destination "$scratch")
mkdir "$scratch/app" && cd "$scratch/app"
cp "$root"/bindings/js/tests/* "$root"/gui/{package.json,eslint.config.js} .
npm install --no-audit --no-fund "$scratch"/noughts-*.tgz
cp -r node_modules/noughts/src .
npx eslint .
npx tsc --noEmit --strict --target esnext --module nodenext types.ts
node --test package.test.js
