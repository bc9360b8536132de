"""Ranks the reviews that need a reply."""

import heapq
import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Final

from bot.locales import translatable
from bot.reports.follow_ups import FollowUp
from bot.reports.reviews.review import Review
from classifier import MIXED, SENTIMENT, Model, fold
from classifier.labels import label_of_stars
from classifier.reviews.clauses import clauses

REASONS: Final = {
    "safety": translatable("Safety"),
    "refund": translatable("Refund or dispute"),
    "follow_up": translatable("A follow-up that turned bad"),
    "stars": translatable("Stars that disagree with the text"),
}
"""Most urgent first."""
MOST_LISTED: Final = 500  # More than anyone answers in a day.

_GRAVE: Final = re.compile(
    r"漏电(?!开关|保|空开)|触电|电到|起火|着火|冒烟|冒火|火花|爆炸|炸[了裂开]|自爆|自燃|短路|烧焦|鼓包"
    r"|[煤燃]气(?:泄漏|漏)|[烫烧割划扎夹砸摔灼]伤|受伤|[割划扎烫](?:破|到)了?[手嘴脚]|流血|出血|骨折"
    r"|窒息|卡住?喉|中毒|拉肚子|闹肚子|腹泻|肚子[疼痛]|肠胃炎|呕吐|上吐下泻|过敏|红肿|红疹|起疹|烂脸"
    r"|[进去上]了?医院|住院|急诊|玻璃[渣碴]|安全隐患|刹车失灵|性骚扰|甲醛超标"
    r"|\b(?:caught (?:on )?fire|fire hazard|explod\w+|(?:started|began) (?:to )?smok\w+|gas leak"
    r"|spark(?:s|ed|ing)|electric(?:al)? shock|short circuit|burn(?:ed|t) (?:my|me|his|her)"
    r"|injur\w+|cut my (?:finger|hand|lip|mouth)|bleeding|chok(?:ed|ing)|food poisoning|vomit\w*"
    r"|(?:got|made \w+|was|were|been|felt) (?:\w+ )?(?:sick|ill)(?! of| and tired)|threw up"
    r"|diarrh\w+|allergic reaction|rash|(?:to|in) (?:the )?hospital|emergency room|glass in"
    r"|unsafe|dangerous|safety (?:hazard|issue|risk)|harass\w+)\b"
)
UNWHOLESOME: Final = re.compile(
    r"变质|发霉|长霉|馊|(?<![券卡员])过期|(?<![路还])[没不未]有?[煮烤炸]?熟(?![悉练路])|半生不熟|[还不]是生的|蟑螂|苍蝇"
    r"|老鼠|[有只条个]小?虫|虫子|蛆|异物|钢丝球?|铁丝|[有根出]头发"
    r"|\b(?:mou?ldy?|rotten|spoil(?:ed|t)|undercooked|raw (?:inside|in the middle)|hair in"
    r"|(?:cock)?roach(?:es)?|bed ?bugs?|maggots?|rats?|worms?|insects?)\b"
)
DISPUTE: Final = re.compile(
    r"退款|退货|退钱|退费|退换|换货|退差价|[给能让]退|赔偿|索赔|赔钱|投诉|举报|维权|消协|12315|起诉|报警|[乱多误]扣[费款钱]"
    r"|\b(?:refund\w*|money back|charge ?back|charged (?:me )?twice|overcharged"
    r"|compensation|lawsuit"
    r"|legal action|(?:return(?:ing)?|send(?:ing)?) (?:it|this|them)(?: back)?)\b"
)
_DENIED: Final = re.compile(
    r"(?:[不没未无防抗怕易]|担心|避免|以为|懒得|想让)\w{0,2}$"
    r"|\b(?:no|not|never|without|\w+n't)(?: \w+){0,2} $"
)
_NOT_BOTHERING: Final = re.compile(r"(?:懒得|不想|不用|无需|没必要|不打算|就不)\w{0,2}$")
_FIGURATIVE: Final = re.compile(r"[到得]$")  # 难吃到爆炸
_FAINT: Final = 0.5  # The log-odds up to which a clause is no praise.


@dataclass(frozen=True)
class Reply:
    """A review to act on."""

    review: Review
    reasons: list[str]
    passage: str
    """The review from where it gives the first reason."""
    answered: bool
    is_grave: bool
    """Whether someone was hurt, or could be."""
    certainty: float
    """The probability of its lean."""

    @property
    def urgency(self) -> tuple[object, ...]:
        """Harm first; then what is unanswered, by its reasons; then the newest.

        Odd stars go by the model's certainty, since its own mistakes land among them.
        """
        is_unsafe, *others = (reason in self.reasons for reason in REASONS)
        day = self.review.day.toordinal() if self.review.day else 0
        order = self.certainty if self.reasons == ["stars"] else day
        is_negative = self.review.verdict == "negative"
        return (
            is_unsafe,
            self.is_grave,
            not self.answered,
            *others,
            is_negative,
            order,
            -self.review.row,
        )


def _passage(model: Model, text: str, sign: re.Pattern[str], *unless: re.Pattern[str]) -> str:
    """The text from the first clause that has a sign, and neither denies it nor is praise."""
    if not sign.search(fold(text)):
        return ""
    for clause in clauses(text):
        folded = fold(clause)
        leads = (folded[: found.start()] for found in sign.finditer(folded))
        is_meant = any(not any(own.search(lead) for own in unless) for lead in leads)
        if is_meant and model.predict([clause]).scores[0] < _FAINT:
            return text[text.find(clause) :]
    return ""


class Replies:
    """Offer it each review. It counts all that need a reply, and keeps the most urgent."""

    def __init__(self, model: Model, best_rating: int) -> None:
        self._model, self._best = model.fast(), best_rating
        self._kept: list[Reply] = []
        self.count = 0
        self.by_reason: Counter[str] = Counter()

    def offer(
        self, review: Review, certainty: float, follow_up: FollowUp | None, answered: bool
    ) -> None:
        """Consider a review."""
        found, grave, passage = {}, "", partial(_passage, self._model, review.text)
        is_unhappy = review.verdict in ("negative", MIXED) or review.complaints
        if is_unhappy and "content" not in review.complaints:  # A film's explosions harm nobody.
            grave = passage(_GRAVE, _DENIED, _FIGURATIVE)
            found["safety"] = grave or passage(UNWHOLESOME, _DENIED)
        if is_unhappy:
            found["refund"] = passage(DISPUTE, _NOT_BOTHERING)
        if follow_up and follow_up.turned_bad:
            found["follow_up"] = follow_up.text
        elif review.stars:
            sides = {label_of_stars(5 * review.stars / self._best), review.verdict}
            found["stars"] = review.text if sides == set(SENTIMENT.labels) else ""
        if reasons := [reason for reason, own in found.items() if own]:
            self.count += 1
            self.by_reason.update(reasons)
            reply = Reply(review, reasons, found[reasons[0]], answered, bool(grave), certainty)
            self._kept.append(reply)
            if len(self._kept) > 2 * MOST_LISTED:
                self._kept = self.ranked()

    def ranked(self) -> list[Reply]:
        """The most urgent, in order."""
        return heapq.nlargest(MOST_LISTED, self._kept, key=lambda reply: reply.urgency)
