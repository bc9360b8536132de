"""Names in the forms that people write. They are made up, model-labelled and never fitted on."""

from pathlib import Path

import pandas as pd


def cases():
    """`source`, `text` and `label`."""
    return pd.read_csv(Path(__file__).parent / "fixtures/written-names.csv", keep_default_na=False)
