"""Finds the words that unhappy reviews keep using, whether or not they fit a topic."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Final

import numpy as np

from bot.reports.reviews.quotes import FindTopics
from bot.reports.reviews.review import Review
from bot.reports.reviews.sentences import QUOTE_LENGTH
from classifier import MIXED, Model, fold, segmenter
from classifier.names.scripts import HAN
from classifier.names.shape import dictionary
from classifier.reviews.clauses import clauses
from classifier.topics import named

_MOST_READ: Final = 3_000  # Unhappy reviews that are cut into words, which is slow.
_MOST_WORDS: Final = 3
_FEWEST_REVIEWS: Final = 3
_LEAST_SHARE: Final = 0.01  # Of the unhappy reviews.
_LEAST_RATIO: Final = 3  # How much more often they use it than the positive ones do.
_CANDIDATES: Final = 30
_CLAUSES_TRIED: Final = 8  # For each phrase, to see which topic it belongs to.
_SAME_REVIEWS: Final = 0.5  # Of a phrase's clauses. With more in common, two say the same thing.
_PRAISING: Final = 1.0  # The log-odds from which a clause is no complaint.
_MOSTLY: Final = 0.6
_CONTEXT: Final = 4  # Characters beside the phrase, without which a quote adds nothing.
_LONGEST_CLAUSE: Final = 120
_HAN: Final = re.compile(f"[{HAN}]")
_FAREWELL: Final = re.compile(
    r"再也不|不会再|\b(?:never|not|won't)\b.*\bagain\b"
)  # It names no fault.
_NEGATORS: Final = frozenset(
    "不 没 没有 不能 无法 不给 not no never cannot can't won't doesn't don't didn't isn't".split()
)
_CONTENT_TAGS: Final = ("n", "v", "a", "l", "i")
_EMPTY: Final = frozenset(Path(__file__).with_name("empty_words.txt").read_text("utf-8").split())
"""Words that name no fault: those of reviewing itself, of bare dislike, and of grammar."""

Said = dict[int, str]
"""By a review's place, a clause of it."""


@dataclass(frozen=True)
class Phrase:
    """Words that many complaints share."""

    text: str
    topic: str | None
    """The one that its clauses or its reviews mostly raise; None if it fits no topic."""
    reviews: list[Review]
    quotes: list[str]


def _is_content(word: str) -> bool:
    if word in _EMPTY or word in _NEGATORS or not word.isalpha():
        return False
    if word.isascii():
        return len(word) > 2
    # A word that the dictionary lacks is a trade's own, which is just what is sought.
    is_new = not dictionary().tags.get(word)
    return len(word) > 1 and (is_new or (dictionary().tag(word) or "").startswith(_CONTENT_TAGS))


def _phrases(folded: str) -> Iterator[str]:
    spaced = folded.isascii()
    words = re.findall(r"[\w']+", folded) if spaced else segmenter.words(folded)
    content = list(map(_is_content, words))
    # jieba cuts a word that it does not know into characters.
    loose = [not spaced and len(w) == 1 and (dictionary().tag(w) or "u")[0] in "nva" for w in words]
    loose = [
        own and word not in "是有说买用要给来去到会能想好差"
        for own, word in zip(loose, words, strict=True)
    ]
    for start, word in enumerate(words):
        if content[start] or loose[start] or word in _NEGATORS:
            for end in range(start, min(start + _MOST_WORDS, len(words))):
                if content[end] or (loose[end] and end > start):
                    yield (" " if spaced else "").join(words[start : end + 1])


def _holds(folded: str, phrase: str) -> bool:
    return phrase in folded and (
        not phrase.isascii() or bool(re.search(rf"\b{re.escape(phrase)}\b", folded, re.ASCII))
    )


def _distinctive(
    complaints: list[tuple[int, str, str]], unhappy: int, happy: list[str]
) -> Iterator[tuple[str, Said]]:
    """The most telling first, with no two that come from the same clauses."""
    users: dict[str, set[int]] = defaultdict(set)
    for place, _clause, folded in complaints:
        if place < _MOST_READ:
            for phrase in _phrases(folded):
                users[phrase].add(place)
    read, praise = min(unhappy, _MOST_READ), "\n".join(happy)
    merits = {}
    for phrase, places in users.items():
        if phrase not in _EMPTY and len(places) >= max(_FEWEST_REVIEWS, _LEAST_SHARE * read):
            ratio = len(places) / read * (len(happy) + 1) / (praise.count(phrase) + 0.5)
            if ratio >= _LEAST_RATIO or phrase not in praise:
                # A longer phrase says more, so it wins where it has most of a shorter one's uses.
                merits[phrase] = len(places) * math.log(2 + ratio) * math.log(1 + len(phrase))
    taken: set[tuple[int, str]] = set()
    for phrase in sorted(merits, key=lambda phrase: (-merits[phrase], phrase)):
        said = {place: clause for place, clause, folded in complaints if _holds(folded, phrase)}
        if len(said.items() - taken) > _SAME_REVIEWS * len(said):
            taken.update(said.items())
            yield phrase, said


def _topic_shares(reviews: Sequence[Review]) -> dict[str, float]:
    counts = Counter(topic for review in reviews for topic in review.complaints)
    return {topic: count / len(reviews) for topic, count in counts.most_common()}


def _judged(
    model: Model,
    find: FindTopics,
    usual: dict[str, float],
    phrase: str,
    reviews: list[Review],
    said: list[str],
) -> Phrase | None:
    """None for words that only tell the story of a complaint, such as 打电话 or "hours"."""
    tried = list(dict.fromkeys(said))[:_CLAUSES_TRIED]
    answers, raised = model.predict(tried), [named(row)[:1] for row in find(tried).complaints]
    unexplained = sum(not review.complaints for review in reviews) / len(reviews)
    # The model may not know a trade's word, but then it has found nothing else in those reviews.
    if np.mean(answers.verdicts == "negative") < _MOSTLY and unexplained < _MOSTLY:
        return None
    commonest = max(raised, key=raised.count)
    shares = _topic_shares(reviews).items()
    linked = [topic for topic, share in shares if share > (1 + usual[topic]) / 2]
    if commonest and 2 * raised.count(commonest) >= len(tried):
        topic = commonest[0]
    elif linked:  # Nearer to all of these reviews than to its usual share of the unhappy ones.
        topic = linked[0]
    elif raised.count([]) >= _MOSTLY * len(tried):
        topic = None
    else:
        return None
    plainest = [tried[at] for at in np.argsort(answers.scores)]
    plainest.sort(key=lambda clause: not len(phrase) + _CONTEXT <= len(clause) <= QUOTE_LENGTH)
    return Phrase(phrase, topic, reviews, plainest[:3])


def frequent_complaints(model: Model, find: FindTopics, reviews: Sequence[Review]) -> list[Phrase]:
    """The commonest first. The reviews come in random order."""
    unhappy = [own for own in reviews if own.verdict in ("negative", MIXED)]
    happy = [fold(own.text) for own in reviews if own.verdict == "positive"][:_MOST_READ]
    parts = [
        (place, clause, fold(clause))
        for place, review in enumerate(unhappy)
        for clause in clauses(review.text)
        # Among Chinese, a run of letters alone is an address or a page's footer.
        if len(clause) <= _LONGEST_CLAUSE and not (clause.isascii() and _HAN.search(review.text))
    ]
    scores = model.fast().predict([clause for _place, clause, _folded in parts]).scores
    complaints = [
        part
        for part, score in zip(parts, scores, strict=True)
        if score < _PRAISING and not _FAREWELL.search(part[2])
    ]
    candidates = islice(_distinctive(complaints, len(unhappy), happy), _CANDIDATES)
    usual = _topic_shares(unhappy)
    judged = (
        _judged(model, find, usual, phrase, [unhappy[place] for place in said], list(said.values()))
        for phrase, said in candidates
    )
    return sorted(filter(None, judged), key=lambda phrase: -len(phrase.reviews))
