"""Trains the router: name or not, then review or chatter."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from classifier.characters import fold
from classifier.engines.linear import Linear
from classifier.examples import Examples
from classifier.keytable import KeyTable
from classifier.model import Model
from classifier.names.lexicon import lexicon
from classifier.names.scripts import spelling
from classifier.names.shape import TAGS, Dictionary, name_like
from classifier.names.spellings import look_up
from classifier.reviews.clauses import clauses
from classifier.routing import IS_NAME, IS_REVIEW
from classifier.tasks import Task
from training import dictionary, made_up_talk, verdicts, written_reviews
from training.corpora import SOCIAL, Corpora
from training.lists import sections
from training.made_up_names import made_up_names

_PERSONAL, _PROPER = TAGS[:3], TAGS[:6]
_KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm", "abcdefghijklmnopqrstuvwxyz"]
_LEXICONS = ("en_vader", "zh_ntusd")
_LISTED_USE = -11.0  # For a word that is listed but not counted: as for a fairly rare one.
_USUAL_SURNAME = 1e-3
_USUAL_IN_NAMES, _UNUSUAL_IN_NAMES = 1.0, -1.5  # A character's log-odds of names against prose.
_TYPICAL_OF_NAMES = 2.0
_RARE_NAME = 5e-6
_SMALLEST_WEIGHT = 0.01


def build_dictionary(corpora: Corpora) -> Dictionary:
    """Tags from jieba's dictionary; how much characters and English words are used."""
    words = dictionary.entries().sort_values("frequency", ascending=False, kind="stable")
    words = words.assign(word=words.word.map(fold)).drop_duplicates("word")
    words = words[words.word.str.len() <= 4]
    number = words.tag.map({tag: at for at, tag in enumerate(TAGS, 2)}).fillna(1)
    tags = number * 8 + np.minimum(np.log10(words.frequency) // 0.7, 7)

    reviews = corpora.fitting_reviews()
    english = reviews.source.str.startswith("en")
    chatter = " ".join(corpora.table("chatter/train").text)
    characters = Counter(
        re.findall("[\u4e00-\u9fff]", fold(" ".join(reviews.text[~english]) + chatter * 10))
    )
    latin = Counter(
        re.findall("[a-z]+", fold(" ".join(reviews.text[english]) + chatter).replace("'", ""))
    )
    uses = {
        word: round(float(np.log(count / total)), 1)
        for counts in (characters, latin)
        for total in [counts.total()]
        for word, count in counts.items()
        if count > 1
    }
    phrases = [line for own in sections("other_languages", phrases=True).values() for line in own]
    foreign = [word for own in made_up_talk.foreign_words().values() for word in own]
    foreign += " ".join([*phrases, *made_up_talk.things()]).split()
    spelt = sorted(
        {word for word in map(spelling, foreign) if word.isascii() and _is_ordinary(word)}
    )
    uses = dict.fromkeys(spelt, _LISTED_USE) | uses
    listed = dict.fromkeys(map(fold, made_up_talk.things() + made_up_talk.places()), 1.0)
    by_word = dict(zip(words.word, tags, strict=True))
    return Dictionary(KeyTable.of(by_word), KeyTable.of(uses), KeyTable.of(listed))


def _fit(task: Task, *groups: tuple[Any, float, float]) -> Linear:
    """Fit to groups of texts, each with its target and its total weight."""
    rows = pd.concat(
        pd.DataFrame({"text": list(texts), "target": target, "weight": total / len(texts)})
        for texts, target, total in groups
    )
    examples = Examples.of(rows.text.tolist(), rows.target, rows.weight)
    return Linear.fit(task, examples, calibrate=False).pruned(_SMALLEST_WEIGHT)


def _cased(texts: list[str], random: np.random.Generator) -> list[str]:
    styles = random.choice(4, len(texts), p=[0.55, 0.3, 0.1, 0.05])
    forms = (str.lower, str.capitalize, str.title, str.upper)
    return [forms[style](text) for text, style in zip(texts, styles, strict=True)]


def _is_ordinary(word: str) -> bool:
    """Whether a word is hardly anyone's name."""
    known = look_up(word)
    return max(known.given, known.surname) < _RARE_NAME and not known.is_pinyin


def _could_be_a_name(word: str) -> bool:
    """Whether a word is also a usual surname with a usual given name: 白雪."""
    surname = lexicon().han_surnames.get(word[0], 0) > _USUAL_SURNAME
    return surname and len(word) == 2 and name_like(word[1]) > _USUAL_IN_NAMES


def _names_like_nouns(words: pd.DataFrame) -> "pd.Series[str]":
    """Words that jieba tags as names, and that end as many names do. A user means the name."""
    words = words[words.tag.isin(_PERSONAL) & words.word.map(_could_be_a_name)]
    return words.word[words.word.str[-1].map(name_like) > _TYPICAL_OF_NAMES]


def _nouns_like_names(words: pd.DataFrame) -> "pd.Series[str]":
    """Nouns that open with a surname. jieba tags many as names, though no name ends as they do."""
    words = words[
        words.word.str[0].isin(lexicon().han_surnames) & words.word.str.len().between(2, 4)
    ]
    ending = words.word.str[-1].map(name_like)
    most = np.where(words.tag.isin(_PERSONAL), _UNUSUAL_IN_NAMES, _USUAL_IN_NAMES)
    return words.word[words.tag.str.startswith("n") & (words.frequency >= 5) & (ending < most)]


def train(corpora: Corpora, sentiment: Model) -> tuple[Linear, Linear]:
    """Fit both steps. `sentiment` tells which clauses are verdicts in themselves."""
    random = np.random.default_rng(0)
    rows = corpora.fitting_reviews().sample(frac=1, random_state=0)
    talk = rows.text[rows.source == "zh_chat_sentiment"]
    rows = rows[~rows.source.isin(SOCIAL)]
    english = rows.source.str.startswith("en")
    reviews = rows.groupby("source").head(4_000).text
    pieces = pd.Series([piece for text in reviews for piece in clauses(text)]).drop_duplicates()
    opinions = pieces[np.abs(sentiment.predict(pieces).scores) > 2]
    short = verdicts.rows().text.tolist()
    chatter = corpora.table("chatter/train").text
    # The corpus is chosen by source, so some of its short lines are verdicts.
    chatter = chatter[(chatter.str.len() > 6) | (np.abs(sentiment.predict(chatter).scores) < 2)]
    greetings = [line for lines in sections("chatter", phrases=True).values() for line in lines]
    greetings += [
        line + end for line in greetings for end in ("?" if line.isascii() else "。", "!")
    ]

    words = dictionary.entries()
    nouns, homonyms = _nouns_like_names(words), _names_like_nouns(words)
    proper = words[words.tag.isin(_PROPER) & (words.frequency >= 10)]
    words = words[~words.tag.isin(_PERSONAL) & (words.frequency >= 20)]
    words = words[~words.word.map(_could_be_a_name)]
    mashes = [
        "".join(random.choice(list(keys), random.integers(3, 12))) for keys in _KEY_ROWS * 800
    ]
    mashes += [
        keys[at:end] for keys in _KEY_ROWS[:3] for at in range(4) for end in range(at + 4, 11)
    ]
    words = words.iloc[
        random.choice(len(words), 60_000, p=words.frequency**0.4 / (words.frequency**0.4).sum())
    ]
    vocabulary = sorted(set(re.findall("[a-z]{2,}", " ".join(rows.text[english]).lower())))
    phrases = []
    for text in rows.text[english]:
        tokens = text.split()
        start = random.integers(len(tokens) or 1)
        phrases.append(" ".join(tokens[start : start + random.integers(1, 5)]))
    written = written_reviews.fitting_rows()
    plain_talk = written.label == "neutral"
    brief = pd.concat([rows.text, talk, written.text])

    asked, everyday = made_up_talk.questions(random), made_up_talk.things()
    places, foreign = made_up_talk.places(), sections("other_languages", phrases=True)

    names = made_up_names(corpora, random)
    pairs = (random.choice(np.array(own, object), 8_000) for own in (names, [*opinions, *short]))
    signed = [
        name + random.choice([", ", ": "] if name.isascii() else ["，", "：", " "]) + verdict
        for name, verdict in zip(*pairs, strict=True)
        if name.isascii() == verdict.isascii()
    ]

    is_name = _fit(
        IS_NAME,
        (names, 1, 200_000),
        (homonyms, 1, 6_000),
        (nouns, 0, 9_000),
        (signed, 0, 6_000),
        (brief[brief.str.len() <= 24], 0, 40_000),
        (pieces[pieces.str.len() <= 6], 0, 15_000),
        (_cased(short * 3, random), 0, 20_000),
        (chatter, 0, 10_000),
        (_cased(greetings * 3, random), 0, 8_000),
        (words.word, 0, 28_000),
        (_cased(asked, random), 0, 6_000),
        (_cased(everyday * 4, random) + [thing.title() for thing in everyday], 0, 12_000),
        (places, 0, 5_000),
        (_cased([word for word in vocabulary if _is_ordinary(word)], random), 0, 5_000),
        (_cased(made_up_talk.foreign_phrases(random), random), 0, 12_000),
        (_cased((foreign["reviews"] + foreign["talk"]) * 3, random), 0, 7_000),
        (mashes, 0, 2_000),
        (_cased(phrases, random), 0, 15_000),
    )
    # A noun such as "toilet" leans to a side by the company it keeps, but is no verdict by itself.
    feelings = {fold(term) for name in _LEXICONS for term in corpora.table(f"lexicons/{name}").term}
    feelings |= set(short)
    things = words.word[words.tag.str.match("n|t|m|f|s|r")].drop_duplicates()
    plain = [
        group[(np.abs(sentiment.predict(group).scores) < 2) & ~group.map(fold).isin(feelings)]
        for group in (things, pd.Series(vocabulary))
    ]
    telling = pd.concat(
        [words.word[words.tag.str.match("a|i|l|z|v|n$")].drop_duplicates(), pd.Series(vocabulary)]
    )
    telling = telling[~telling.isin(things) | telling.map(fold).isin(feelings)]
    telling = telling[np.abs(sentiment.predict(telling).scores) > 2]
    is_review = _fit(
        IS_REVIEW,
        (reviews, 1, 20_000),
        (opinions, 1, 10_000),
        (short, 1, 7_000),
        ([text.title() + end for text in short for end in ("", "!")], 1, 4_000),
        (written.text[~plain_talk], 1, 6_000),
        (written.text[plain_talk], 0, 2_000),
        (telling, 1, 6_000),
        (reviews[reviews.str.len() <= 12], 1, 5_500),
        (chatter[~chatter.map(str.isascii)], 0, 16_000),
        (chatter[chatter.map(str.isascii)], 0, 4_000),
        (greetings, 0, 6_000),
        (mashes, 0, 1_500),
        (plain[0], 0, 3_000),
        (_cased(list(plain[1]), random), 0, 1_500),
        (asked, 0, 7_000),
        (everyday + [thing.title() for thing in everyday], 0, 2_000),
        (places, 0, 2_000),
        (proper.word.sample(10_000, random_state=0), 0, 3_000),
        (foreign["reviews"], 1, 2_500),
        (foreign["talk"], 0, 800),
    )
    return is_name, is_review
