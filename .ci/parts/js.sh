# The packed npm package, in a project outside the checkout.
# shellcheck shell=bash disable=SC2154

need_browser
need_cargo wasm-bindgen-cli wasm-bindgen "$(cargo pkgid wasm-bindgen | cut -d@ -f2)"
need_cross_rust
mkdir "$scratch/app"
(cd bindings/js && npm pack --pack-destination "$scratch/app")
cd "$scratch/app"
cp "$root"/bindings/js/tests/* "$root"/gui/eslint.config.js .
npm install --no-audit --no-fund ./noughts-*.tgz
cp -r "$root"/bindings/js/{src,build.js} .
npx eslint .
npx tsc --noEmit --strict --target esnext --module nodenext types.ts
node --test package.test.js
