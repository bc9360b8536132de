"""jieba's dictionary, as a table."""

from importlib.metadata import distribution

import pandas as pd


def entries() -> pd.DataFrame:
    """Each `word`, with its `frequency` and part-of-speech `tag`."""
    path = str(distribution("jieba").locate_file("jieba/dict.txt"))
    return pd.read_csv(path, sep=" ", names=["word", "frequency", "tag"], keep_default_na=False)
