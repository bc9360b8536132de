"""Rows for the encoder from the review and chatter corpora: how many of each, and their targets."""

import numpy as np
import pandas as pd
from scipy.special import expit

from classifier.tasks import EVEN
from training import sentiment
from training.corpora import SOCIAL
from training.encoder.cues import with_topics
from training.encoder.targets import ANY_ACT, NO_COMPLAINT, TOPIC_COLUMNS

# Rows drawn from each source. A large source is capped, so that no trade outweighs the rest; one
# that people labelled is drawn more than once.
_QUOTAS = {
    "zh_shopping": 34_000, "zh_books": 16_000, "zh_takeaway": 8_000, "zh_nlpcc": 8_000,
    "zh_senta_mixed": 6_000, "zh_appstore": 11_000, "zh_jd_appliances": 5_000,
    "zh_jd_clauses": 5_500, "zh_douban_film_b": 6_500, "zh_maoyan_film": 6_000, "zh_scenic": 1_800,
    "zh_dianping": 2_800, "zh_hotels": 700, "zh_chat_sentiment": 7_000, "zh_nlpcc_weibo": 19_000,
    "zh_smp2020": 9_000, "zh_weibo2018": 3_000, "zh_bank_comments": 1_500, "zh_car_forum": 2_400,
    "zht_app_icook": 1_500, "yue_openrice_valid": 1_000,
    "en_sst2_train": 17_000, "en_rt_polarity": 6_000, "en_sst_neutral": 1_200,
    "en_amazon_apps": 6_000, "en_android_apps": 8_000, "en_cebab": 7_500, "en_dynasent_r1": 12_000,
    "en_goemotions": 7_500, "en_tweets_kaggle": 12_000, "en_vader_tweets": 4_000,
    "en_zomato": 2_700, "id_smsa": 4_500,
}  # fmt: skip
# Where "neutral" is not three stars, what it means.
NEUTRAL_MEANS = {
    **dict.fromkeys((*SOCIAL, "en_dynasent_r1", "id_smsa"), "no opinion"),
    **dict.fromkeys(("zh_car_forum", "zh_jd_clauses"), "no opinion|lukewarm"),
    "en_tweets_kaggle": "no opinion|mixed",
}
_PERSONAL = set(SOCIAL) - {"zh_bank_comments", "zh_car_forum"}
_BARE_VERDICT = 8  # Characters. A shorter post could as well be said to a shop.
_THREE_STARS = "lukewarm|mixed"
_LOOSE_NEUTRALS = ("zh_bank_comments", "zh_car_forum", "zh_maoyan_film", "zh_scenic")
_LINEAR_SHARE = 0.2  # Of a Chinese row's target: stars are noisy, and the linear model is good.
_SMOOTHING = 0.02
_OBVIOUS = 3.0  # The linear log-odds from which a row teaches little, and is drawn half as often.


def _unseen_scores(rows: pd.DataFrame) -> "pd.Series[float]":
    """Each row's log-odds under a linear model fitted to the other half of the rows."""
    scores = pd.Series(0.0, rows.index)
    odd = pd.util.hash_pandas_object(rows.text, index=False) % 2 == 1
    for half in odd, ~odd:
        model = sentiment.fit(rows[~half & (rows.target != EVEN)])
        scores[half] = model.predict(rows.text[half]).scores
    return scores


def _draw(rows: pd.DataFrame, quota: int) -> pd.DataFrame:
    """Rows of one source, as even among its labels as they allow, and weighted to even the rest."""
    margin = rows.linear * (2 * rows.target - 1)
    # A row costs its length, so short ones are preferred.
    chance = np.where(margin > _OBVIOUS, 0.5, 1) / np.sqrt(rows.text.str.len().clip(20, 200))
    order = np.random.default_rng(0).exponential(size=len(rows)) / chance
    passes = -(-quota // len(rows))
    place = order.groupby(rows.target).rank()
    drawn = pd.concat([rows.loc[place.sort_values().index]] * passes).head(quota)
    counts = drawn.target.map(drawn.target.value_counts())
    even = np.sqrt((drawn.target == 0).sum() * (drawn.target == 1).sum()) / counts
    return drawn.assign(weight=np.where(drawn.target == EVEN, 1, even.clip(0.5, 2)))


def rows(reviews: pd.DataFrame) -> pd.DataFrame:
    """Draw from `reviews`, which has `text`, `source`, `target` and `weight`."""
    reviews = reviews.assign(linear=_unseen_scores(reviews))
    drawn = pd.concat(
        (_draw(reviews[reviews.source == source], quota) for source, quota in _QUOTAS.items()),
        ignore_index=True,
    )
    middle, social = drawn.target == EVEN, drawn.source.isin(SOCIAL)
    share = np.where(drawn.source.str.startswith("zh") & ~middle, _LINEAR_SHARE, 0)
    lean = (1 - share) * drawn.target + share * expit(drawn.linear)
    drawn["lean"] = lean.clip(_SMOOTHING, 1 - _SMOOTHING)
    drawn["lean weight"] = drawn.weight * np.where(middle, 0.3, 1)

    meaning = drawn.source.map(NEUTRAL_MEANS).fillna(_THREE_STARS)
    drawn["stance"] = meaning.where(middle, "polar")
    has_middle = drawn.source.isin(drawn.source[middle])
    drawn["stance weight"] = np.select(
        [middle & drawn.source.isin(_LOOSE_NEUTRALS), has_middle], [0.4, 1], 0.3
    )
    drawn["act"] = np.select(
        [middle & (meaning == "no opinion"), middle, social & (drawn.target == 1), social],
        [NO_COMPLAINT, ANY_ACT, "praise|talk", "complaint|talk"],
        np.where(drawn.target == 1, "praise", "complaint"),
    )
    drawn["act weight"] = 0.3
    return with_personal_posts(with_topics(drawn))


def with_personal_posts(rows: pd.DataFrame) -> pd.DataFrame:
    """A post that has a feeling but none of a topic's cues is talk: no shop is meant."""
    # A cue leaves its topic open on the side that the row does not take.
    open_topics = rows[TOPIC_COLUMNS].isna().to_numpy().reshape(len(rows), 2, -1)
    cued = open_topics.any(2).all(1)
    personal = rows.source.isin(_PERSONAL) & (rows.text.str.len() > _BARE_VERDICT) & ~cued
    return rows.assign(
        act=rows.act.mask(personal & rows.act.str.contains("complaint|praise"), "talk")
    )


def chatter(texts: "pd.Series[str]") -> pd.DataFrame:
    """Commands, questions and small talk. A few lines carry feeling, so they count for less."""
    weights = {"lean weight": 0.1, "stance weight": 0.5, "act weight": 0.7, "topic weight": 0.3}
    said = {"source": "chatter", "lean": EVEN, "stance": "no opinion", "act": NO_COMPLAINT}
    return pd.DataFrame({"text": texts, **said, **weights, **dict.fromkeys(TOPIC_COLUMNS, 0.0)})
