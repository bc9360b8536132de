"""`train --adapt` on 300 rows, beside the shipped model and a model from nothing."""

import numpy as np

import classifier
from benchmarks.reporting import table
from training.corpora import KEPT_OUT

ROWS = 300
DRAWS = 3
MOST_SCORED = 1_500
# Development sets, each with the source in train/ that gives the rows: none is ever fitted on.
FAMILIAR = {
    "dev/zh_takeaway": "zh_takeaway",
    "dev/zh_shopping": "zh_shopping",
    "dev/zh_books": "zh_books",
    "dev/zh_chnsenticorp": "zh_chnsenticorp",
    "dev/zh_restaurants": "zh_dianping",
    "dev/en_sst2": "en_sst2_train",
    # These three have no rows in train/, so the nearest source stands in.
    "dev/zh_amazon": "zh_shopping",
    "dev/zht_food": "yue_openrice_valid",
    "dev/en_imdb": "en_rt_polarity",
    "dev_languages/id_smsa": "id_smsa",
}


def sided(corpora, name):
    rows = corpora.table(f"reviews/{name}").query("label != 'neutral'")
    return rows.drop_duplicates("text").sample(frac=1, random_state=0)


def accuracies(pool, scored):
    """Of the shipped model, one from nothing and an adapted one: means over the draws."""
    shipped, found = classifier.shipped("sentiment"), []
    for seed in range(DRAWS):
        own = pool.sample(min(ROWS, len(pool)), random_state=seed)
        texts, labels = own.text.tolist(), own.label.tolist()
        models = [
            classifier.train("sentiment", texts, labels, base=base) for base in (None, shipped)
        ]
        rest = scored[~scored.text.isin(texts)]
        found.append(
            [np.mean(m.predict(rest.text).labels == rest.label) for m in (shipped, *models)]
        )
    return 100 * np.mean(found, axis=0)


def cases(corpora):
    for name, source in FAMILIAR.items():
        yield name, sided(corpora, f"train/{source}"), sided(corpora, name).head(MOST_SCORED)
    for source in KEPT_OUT:
        rows = sided(corpora, f"train/{source}").head(MOST_SCORED + ROWS)
        if len(rows) > 2 * ROWS:
            yield f"{source} (unfamiliar)", rows, rows


def run(corpora, *_):
    rows = []
    for name, pool, scored in cases(corpora):
        shipped, fresh, adapted = accuracies(pool, scored)
        figures = (f"{value:.1f}" for value in (shipped, fresh, adapted))
        rows.append([name, *figures, f"{adapted - max(shipped, fresh):+.1f}"])
    yield (
        "adapting",
        table(["Set", "Shipped", "From nothing", "Adapted", "Against the better"], rows),
    )
