"""What each row teaches each head. A row says nothing to a head whose weight is 0."""

import numpy as np
import pandas as pd

from classifier.encoder.outputs import ACTS, STANCES, TOPICS

STANCE_COLUMNS = [f"stance {name}" for name in STANCES]
"""1 for each stance that the row may have: three stars can be lukewarm or mixed."""
ACT_COLUMNS = [f"act {name}" for name in ACTS]
"""Likewise."""
TOPIC_COLUMNS = [f"{side} {topic}" for side in ("complaints", "praise") for topic in TOPICS]
"""The chance that the row faults or praises each topic; NaN where nobody said."""
WEIGHT_COLUMNS = ["lean weight", "stance weight", "act weight", "topic weight"]
ANY_ACT = "|".join(ACTS)
NO_COMPLAINT = "order|question|talk"


def targets(rows: pd.DataFrame) -> pd.DataFrame:
    """Spread `stance` and `act`, which hold names joined by `|`, into columns, and fill gaps."""
    named = ["text", "source", "lean", "stance", "act", *TOPIC_COLUMNS, *WEIGHT_COLUMNS]
    rows = rows.reindex(columns=named).reset_index(drop=True)
    for head, names, columns in ("stance", STANCES, STANCE_COLUMNS), ("act", ACTS, ACT_COLUMNS):
        allowed = rows.pop(head).fillna("|".join(names)).astype(str).str.get_dummies()
        rows[columns] = allowed.reindex(columns=list(names), fill_value=0).to_numpy(np.float32)
    rows[WEIGHT_COLUMNS] = rows[WEIGHT_COLUMNS].fillna(0)
    rows.loc[rows.lean.isna(), "lean weight"] = 0
    return rows.fillna({"lean": 0.5})
