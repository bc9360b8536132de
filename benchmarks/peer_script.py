"""What people write today: `python -m benchmarks.peer_script names|reviews IN OUT`."""

import sys

import pandas as pd

from benchmarks import peers

kind, source, target = sys.argv[1:]
rows = pd.read_csv(source, keep_default_na=False)
guess = peers.ngender if kind == "names" else peers.FastText()
rows["predicted"] = guess(rows.iloc[:, -1].tolist())
rows.to_csv(target, index=False)
