# shellcheck shell=bash disable=SC2154

python3 -m venv "$tools/python"
PATH=$tools/python/bin:$PATH
pip install --quiet './bindings/python[test]'
cd bindings/python
ruff check --no-cache
ruff format --no-cache --check
mypy --cache-dir "$scratch/mypy" python examples benches
pytest -q -p no:cacheprovider
python examples/grade_mcts.py
python benches/batch.py 20
