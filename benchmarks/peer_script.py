"""What people write today: `python -m benchmarks.peer_script ngender|fastText|SnowNLP IN OUT`."""

import sys

import pandas as pd

from benchmarks import peers

peer, source, target = sys.argv[1:]
rows = pd.read_csv(source, keep_default_na=False)
guess = peers.FastText() if peer == "fastText" else getattr(peers, peer.lower())
rows["predicted"] = guess(rows.iloc[:, -1].tolist())
rows.to_csv(target, index=False)
