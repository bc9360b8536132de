"""How much each review of the corpora counts."""

import numpy as np
import pandas as pd

from classifier.tasks import EVEN

_ENGLISH = 1.5  # Beside 1 for Chinese, which has more rows.
_NEUTRAL = 0.5
_EVENNESS = 0.1  # 0 weighs sources by size, and 1 weighs them equally.
_USUAL_SIZE = 3_000


def row_weights(rows: pd.DataFrame) -> "pd.Series[float]":
    """Balance the classes within each source, or the model learns that films are good."""
    counts = pd.crosstab(rows.source, rows.target).reindex(columns=[0, EVEN, 1], fill_value=0)
    size = np.sqrt(counts[0] * counts[1])
    factors = counts.clip(lower=1).rdiv(size, axis=0)
    factors[EVEN] = _NEUTRAL * factors[EVEN].clip(upper=1)
    factors = factors.mul((size.clip(lower=1) / _USUAL_SIZE) ** -_EVENNESS, axis=0)
    factors[factors.index.str.startswith("en")] *= _ENGLISH
    return pd.Series(
        factors.stack().loc[list(zip(rows.source, rows.target, strict=True))].to_numpy(), rows.index
    )
