#!/usr/bin/env bash
# Install outside the checkout, from a built wheel and from a git URL, and run the demo with each.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"${PYTHON:-python3}" -m venv env
env/bin/pip wheel --quiet --no-deps --wheel-dir dist "$root"
for source in dist/fourfold-*.whl "git+file://$root"; do
  env/bin/pip install --quiet "$source"
  env/bin/fourfold demo -o report.html -o chart.png | grep "Confusion matrix" >/dev/null
  env/bin/pip uninstall --quiet --yes fourfold
  echo "fourfold demo runs when installed from $source"
done
