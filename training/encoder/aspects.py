"""Rows for the topic heads, from corpora in which people labelled each aspect of a review."""

import re

import numpy as np
import pandas as pd

from training.corpora import Corpora
from training.encoder.targets import ANY_ACT, TOPIC_COLUMNS

# A publisher's category has the topic of the first pattern that it matches. None: no topic.
_CATEGORIES = {
    "price": r"[Pp]rice|value$|Fee|价格|运费",
    "refunds": "After-sales|退换货",
    "authenticity": "Genuine|真伪|正品",
    "delivery": "Logistics#(?:Speed|general)|Shipping|shipment delivery|物流(?!态度)|发货",
    "service": "^service|^staff|Seller Service#(?!Inv)|faculty response|服务|态度$|响应|专业性",
    "packaging": "Packaging#(?:General|Packaging)|shipment quality|包装",
    "hygiene": "cleanliness|干净/卫生",
    "smell": "气味|异味|香味",
    "taste": "^food$|food quality|food_drinks quality|味道|口感",
    "size": "Size|Thickness|Weight|尺寸|大小|分量",
    "appearance": "Aesthetics|Color|外观|颜色|款式",
    "battery": "Battery",
    "noise": "^noise",
    "location": "^location",
    "premises": "^ambi[ae]nce|^place|^rooms? ?|^facilities|hotel (?:design|comfort)",
    "usability": "Easy to Use|使用方便|便携性",
    "performance": "Performance|Smoothness|Camera|Shooting|Signal|Clarity|Tone|CPU|功效|性能",
    "quality": "Product Quality|Workmanship|品质|生产日期|新鲜度|材质",
    "content": "(?:presentation|material|assignments|faculty) |course (?:quality|compre|relat)",
}
_GOODS = "quality usability performance appearance order refunds"
_DINING = "price hygiene waiting size location order delivery smell"
# For each source, the topics that its texts raise but its categories do not tell apart.
# Any other topic that a row lacks is taken to be absent.
_UNLABELLED = {
    "en_cebab": _DINING,
    "en_mams_category": f"{_DINING.removeprefix('price')} noise",
    "en_oats_courses": "usability bugs",
    "en_oats_food": "size smell quality order performance service",
    "en_oats_hotels": "noise size smell waiting quality appearance",
    "en_phone": "bugs order usability quality account",
    "zh_foodbeverage": "order usability",
    "zh_mabsa_translated": "noise size smell waiting quality order usability",
    "zh_zhijiang_laptop": f"{_GOODS.replace('appearance', '')} battery noise size bugs",
    "zh_zhijiang_makeup": _GOODS,
}
_SIDES = {"negative": "complaints", "positive": "praise"}


def _topic(category: str) -> str | None:
    return next((topic for topic, sign in _CATEGORIES.items() if re.search(sign, category)), None)


def _source_rows(aspects: pd.DataFrame, source: str) -> pd.DataFrame:
    sides = pd.crosstab(aspects.text, aspects.label).reindex(columns=list(_SIDES), fill_value=0)
    named = aspects.label.map(_SIDES) + " " + aspects.category.map(_topic)
    rows = pd.crosstab(aspects.text, named).reindex(sides.index).reindex(columns=TOPIC_COLUMNS)
    rows = rows.fillna(0).clip(upper=1).astype(np.float32)
    vague = [f"{side} {topic}" for side in _SIDES.values() for topic in _UNLABELLED[source].split()]
    rows[vague] = rows[vague].replace(0, np.nan)
    faults, praises = sides.negative > 0, sides.positive > 0
    rows["lean"] = np.select([faults & ~praises, praises & ~faults], [0.03, 0.97], np.nan)
    rows["stance"] = np.select(
        [faults & (sides.negative == sides.positive), faults & praises, faults | praises],
        ["mixed", "mixed|polar", "polar"],
        "no opinion|lukewarm",
    )
    rows["act"] = np.select(
        [faults & ~praises, praises & ~faults], ["complaint", "praise"], ANY_ACT
    )
    return rows.reset_index().assign(source=f"topics/{source}")


def rows(corpora: Corpora) -> pd.DataFrame:
    """One row for each text, with a column for each topic's complaint and praise."""
    found = pd.concat(
        _source_rows(corpora.table(f"topics/train/{source}"), source) for source in _UNLABELLED
    )
    # The sides of a text's aspects only suggest its overall side, so they count for less.
    weights = {"lean weight": 0.5, "stance weight": 0.6, "act weight": 0.3, "topic weight": 1.0}
    return found.reset_index(drop=True).assign(**weights)
