"""The shipped review model: the linear one first, and the encoder where that pays."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Final, Self, cast

import numpy as np
from numpy.typing import NDArray

from classifier import archive
from classifier.characters import Mask, Offsets
from classifier.encoder import shared
from classifier.encoder.reservations import with_a_complaint
from classifier.encoder.second_opinion import Doubts, found_nothing
from classifier.engines import middles
from classifier.engines.linear import Linear, sums
from classifier.errors import EncoderError, ModelFileError
from classifier.keytable import Arrays
from classifier.model import strongest_first
from classifier.predictions import Explanation, Part, Predictions
from classifier.reading import Features, Reading
from classifier.reviews.languages import in_other_script, in_unread_language
from classifier.reviews.ratings import Rating
from classifier.reviews.reader import Reviews
from classifier.tasks import Task
from classifier.verdicts import MIXED, NEUTRAL

_FOREIGN_UNDER: Final = 0.8  # The share of known units under which the language is checked.
_RATING: Final = 4.0  # Log-odds. Only plain words to the contrary outweigh a stated score.
_MIDDLING_RATING: Final = 2.0  # The score's size up to which three stars make a review neutral.
_RESERVED: Final = 1.0  # The log-odds of mixed for praise with a complaint: about three in four.
_EMOTICON: Final = re.compile(r"[:;=]['-]?[()]|\^[_.o-]?\^|[-=>]_[-=<]|</?3|^\W*6{3,}\W*$")


@dataclass(frozen=True, eq=False, kw_only=True)
class Combined(Linear):
    """A linear model that knows ratings, placeholders and the middle verdicts.

    Nothing here depends on the layers, so they are fitted on top of a fixed function.
    """

    middle_table: middles.Table = field(repr=False)
    encoder: shared.Encoder | None = field(default=None, repr=False)

    @classmethod
    def restore(cls, task: Task, header: archive.Header, arrays: Arrays) -> Self:
        """Rebuild a model from its file's contents."""
        if header["encoder"] not in (None, shared.NAME):
            raise ModelFileError(
                f"the model was fitted with the encoder {header['encoder']}, but this release has"
                f" {shared.NAME}: upgrade caicai, or train the model again"
            )
        linear = Linear.restore(task, header, arrays)
        return cls(
            task,
            linear.weights,
            linear.support,
            linear.layers,
            middle_table=arrays["middles"].astype(np.float32),
            encoder=shared.shipped_encoder() if header["encoder"] else None,
        )

    def fast(self) -> Self:
        """This model without its encoder."""
        return replace(self, encoder=None)

    def _contents(self) -> tuple[archive.Header, Arrays]:
        header, arrays = super()._contents()
        header["encoder"] = shared.NAME if self.encoder else None
        return header, arrays | {"middles": self.middle_table.astype(np.float16)}

    def _beneath_layers(
        self, reading: Reading, found: Features, weights: NDArray[np.float32]
    ) -> Predictions:
        texts = reading.texts
        scores, known_units = sums(found, weights)
        sizes = np.add.reduceat(found.content, found.starts, dtype=np.intp)
        shifts = middles.shifts(self.middle_table, found, scores)
        answers = Predictions(self.task, scores, known_units > 0, shifts)
        readable = sizes > 0
        for row in np.flatnonzero(~readable).tolist():
            readable[row] = answers.known[row] = _EMOTICON.search(texts[row]) is not None
        for row in np.flatnonzero(known_units < _FOREIGN_UNDER * sizes).tolist():
            readable[row] = not in_unread_language(texts[row])
            answers.known[row] &= readable[row] and not in_other_script(texts[row])
        if self.encoder:
            doubts = Doubts.of(texts, scores.copy(), sizes, known_units)
            with suppress(EncoderError):  # It has logged why, and the linear answers stand.
                self._consult(self.encoder, doubts, readable & doubts.worth_asking(), answers)
                self._heed_reservations(self.encoder, texts, answers)
        for row, rating in cast(Reviews, reading).ratings.items():
            self._count_rating(rating.side, row, answers)
        return answers

    def _consult(
        self, encoder: shared.Encoder, doubts: Doubts, asked: Mask, answers: Predictions
    ) -> None:
        """Write the joint answers over the linear ones."""
        rows: Offsets = np.flatnonzero(asked)
        outputs = encoder.read([doubts.texts[row] for row in rows.tolist()])
        blank = ~answers.known[rows]
        blank[blank] = [found_nothing(encoder, doubts.texts[row]) for row in rows[blank]]
        scores, odds = doubts.blend(rows, outputs)
        understood = outputs.read & ~blank
        answers.known[rows] = understood
        rows, scores, odds = rows[understood], scores[understood], odds[understood]
        answers.scores[rows] = scores
        answers.all_shifts()[rows] = odds + (np.abs(scores) - self.task.middle_level)[:, None]

    def _heed_reservations(
        self, encoder: shared.Encoder, texts: Sequence[str], answers: Predictions
    ) -> None:
        """Make praise that ends in a complaint mixed. Its lean stays."""
        mixed = self.task.middles.index(MIXED)
        odds = answers.middles[:, mixed]
        praising = np.flatnonzero(answers.known & (answers.scores > 0) & (odds <= 0)).tolist()
        rows = with_a_complaint(encoder, texts, praising)
        answers.all_shifts()[rows, mixed] += _RESERVED - odds[rows]

    def _count_rating(self, side: int, row: int, answers: Predictions) -> None:
        """A score on one side adds to that side, and shows that the text holds an opinion."""
        answers.scores[row] += side * _RATING
        answers.known[row] = True
        shifts, neutral = answers.all_shifts()[row], self.task.middles.index(NEUTRAL)
        middling = _MIDDLING_RATING - self.task.middle_level
        shifts[neutral] = 0 if side else max(shifts[neutral], middling)

    def _add_up(
        self, reading: Reading, found: Features, weights: list[NDArray[np.float32]]
    ) -> Predictions:
        answers = super()._add_up(reading, found, weights)
        # After the layers, which would know a placeholder's words from other texts.
        answers.known[cast(Reviews, reading).placeholders] = False
        return answers

    def _explain(self, reading: Reading) -> list[Explanation]:
        answers, found = self._take_apart(reading)
        for row, rating in cast(Reviews, reading).ratings.items():
            if rating.side:
                found[row] = replace(found[row], parts=_with_rating(found[row].parts, rating))
        if not self.encoder:
            return found
        return [
            replace(words, second_opinion=round(score - words.score, 4))
            for words, score in zip(found, answers.scores.tolist(), strict=True)
        ]


def _with_rating(parts: Sequence[Part], rating: Rating) -> tuple[Part, ...]:
    """A stated score is one part, which takes in those of its own words."""
    own = sum(part.weight for part in parts if part.text in rating.text)
    others = (part for part in parts if part.text not in rating.text)
    return strongest_first([Part(rating.text, own + rating.side * _RATING), *others])
