"""`python -m benchmarks CORPORA [PART...]` rewrites the tables in docs/benchmarks.md."""

import argparse
import importlib
import os
from pathlib import Path

from benchmarks.reporting import publish
from training.corpora import Corpora
from training.teacher import CACHE, Teacher

PARTS = ["accuracy", "speed", "names", "unseen", "adapting", "alerts", "learning", "scale"]
PARTS += ["serving", "watching", "reports", "shares"]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("corpora", type=Path)
parser.add_argument(
    "parts",
    nargs="*",
    metavar="PART",
    help=f"default: {' '.join(PARTS[:2])}; also {' '.join(PARTS[2:])}",
)
options = parser.parse_args()
if strange := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(strange)}")
os.environ.pop("CAICAI_ENCODER", None)  # The default models, unless a table says `--fast`.
for part in options.parts or PARTS[:2]:
    for name, text in importlib.import_module(f"benchmarks.{part}").run(
        Corpora(options.corpora), Teacher(CACHE)
    ):
        print(f"\n{text}", flush=True)
        publish(name, text)
