"""Which units stand under a negation."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from classifier.characters import Kind, Mask, Offsets
from classifier.reviews.unit_sets import UnitSet
from classifier.reviews.units import Units, cut

_NEGATORS: Final = (
    "不 没 无 未 别 唔 冇 not no never don't doesn't didn't isn't wasn't can't cannot won't aren't"
    " weren't couldn't wouldn't ain't haven't hasn't without hardly barely nothing neither nor"
)
# Pairs of units in which a negator negates nothing that follows.
_IDIOMS: Final = (
    "不错,唔错,不过,不仅,不但,不光,不管,不论,不然,不少,不愧,不断,不禁,不久,不失,不得,得不,不多,不了,"
    "无比,无论,无疑,无敌,无聊,无语,无奈,无线,无限,无数,未来,未免,别人,别的,别致,特别,分别,区别,差别,个别,"
    "级别,性别,识别,告别,not only,no doubt,can't wait"
)
_LINKS: Final = "是 会 能 有 可 要"  # Between two negators that cancel: 不是不好, 不会不好.
_REACH: Final = np.arange(1, 7)[:, None]


class Negation(NamedTuple):
    """Where a batch is negated."""

    scope: Mask
    """The units within reach of a negator in their clause."""
    cancelled: Offsets
    """The negators that undo the one before them."""


@cache
def _sets() -> tuple[UnitSet, UnitSet, UnitSet]:
    """The negators, idioms and links."""
    pairs = cut(_IDIOMS.split(",")).keys[1:].reshape(-1, 3)
    return UnitSet.of(_NEGATORS), UnitSet(pairs[:, 0] * 3 + pairs[:, 1]), UnitSet.of(_LINKS)


def negation(units: Units) -> Negation:
    """Find the negators, and what they reach."""
    negators, idioms, links = _sets()
    keys = units.keys
    scope = np.zeros(keys.size, bool)
    at = np.flatnonzero(negators.holds(keys))
    if not at.size:
        return Negation(scope, at)
    own, before, after = keys.take(at), keys.take(at - 1), keys.take(at + 1)
    at = at[~(idioms.holds(before * 3 + own) | idioms.holds(own * 3 + after))]
    seconds = np.flatnonzero((np.diff(at) == 2) & links.holds(keys.take(at[1:] - 1))) + 1
    cancelled = at[seconds]
    ahead = _REACH + np.delete(at, np.concatenate([seconds, seconds - 1]))
    kinds = units.kinds.take(ahead, mode="clip")
    scope[ahead[np.logical_and.accumulate((kinds != Kind.MARK) & (kinds != Kind.EMOJI))]] = True
    return Negation(scope, cancelled)
