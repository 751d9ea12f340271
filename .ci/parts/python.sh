# shellcheck shell=bash disable=SC2154

need_python
cd bindings/python

# The wheel is built from the source archive, outside the checkout, as `pip install` would do it.
pip install --quiet maturin
maturin sdist --out "$scratch"
mkdir "$scratch/sdist"
# The archive's dates are fixed, so without --touch cargo would take an older build to be current.
tar --touch -xzf "$scratch"/noughts-*.tar.gz -C "$scratch/sdist" --strip-components 1
CARGO_TARGET_DIR=$target/python pip wheel --quiet --no-deps --wheel-dir "$scratch" "$scratch/sdist"
wheel=$(echo "$scratch"/noughts-*.whl)

python -m zipfile --extract "$wheel" "$scratch/wheel"
for licence in LICENSE-APACHE LICENSE-MIT; do
    cmp "$root/$licence" "$scratch"/wheel/noughts-*.dist-info/licenses/$licence
done
grep --quiet '^import noughts' "$scratch"/wheel/noughts-*.dist-info/METADATA

pip install --quiet --force-reinstall --no-deps "$wheel"
pip install --quiet "${wheel}[test]"
ruff check --no-cache --config pyproject.toml . "$root/examples"
ruff format --no-cache --check --config pyproject.toml . "$root/examples"
mypy --cache-dir "$scratch/mypy" python examples benches "$root"/examples/*.py
pytest -q -p no:cacheprovider
python examples/grade_mcts.py
python examples/train_net.py "$scratch/exploitability.png" 100
python benches/batch.py 20
python benches/policy.py 1
python benches/large_boards.py 1000
python benches/game_loop.py 200
