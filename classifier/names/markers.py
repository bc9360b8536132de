"""Words and endings that mark a gender beside the given name: Kaur, -ova, -вна."""

from functools import cache
from typing import Final

import numpy as np

from classifier.characters import Mask, Offsets
from classifier.keytable import Keys
from classifier.names.scripts import spelling
from classifier.names.spans import Sieve, Spans, span_key

MARKERS: Final = {
    "-" * marker.startswith("-") + spelling(marker): side
    for side, markers in {
        -2: "kyzy qizi kaur devi kumari begum khatun binti binte bint thi кызы кизи देवी कुमारी खातून"
        " खातुन बानो बेगम रानी कौर बाई বেগম খাতুন بنت",
        -1: "-ova -eva -ska -cka -skaya -ovna -evna -ivna -dottir -iene -aite -yte -qizi -kyzy bibi"
        " -ова -ева -ская -цкая -ська -вна -чна",
        1: "oglu uulu -ов -ев -ский -цкий -ський -ович -евич оглы улы कुमार प्रसाद लाल",
        0.5: "-ov -ev singh kumar सिंह",
        0: "-ueva",  # Villanueva
    }.items()
    for marker in markers.split()
}
"""Each with its side: below 0 for women, above for men, and 2 in size if it is as good as a title.
 The longest that fits a word counts."""
_SURNAME_ENDINGS: Final = (
    "son sen dottir berg burg stein strom gren qvist mann meyer meier bach feld field wood worth"
    " ford ington ingham bury thorpe ridge ski sky ska cki wicz vich vic enko chuk ova eva escu"
    " poulos akis idis shvili adze oglu etti elli ucci ez inen ов ев ова ева ский ская енко"
)
_SHORTEST_STEM: Final = 2
_LONGEST: Final = max(len(marker.lstrip("-")) for marker in MARKERS)


@cache
def _table() -> tuple[Sieve, Keys, Keys, Offsets]:
    """A test of the last two letters; and in order of key, each marker's own key and its stem."""
    markers = sorted(MARKERS, key=lambda marker: span_key(marker.lstrip("-")) * 2 + ("-" in marker))
    letters = Spans.of([marker.lstrip("-") for marker in markers])
    own = [span_key(marker) * bool(MARKERS[marker]) for marker in markers]
    stems = [_SHORTEST_STEM * ("-" in marker) for marker in markers]
    return Sieve(letters.pair_keys(-2)), letters.keys(), np.array(own, np.uint32), np.array(stems)


def markers_of(words: Spans) -> Keys:
    """The key of each word's marker; else 0."""
    last_two, keys, own, stems = _table()
    found = np.zeros(len(words.ends), np.uint32)
    if (rows := np.flatnonzero(last_two.passes(words.pair_keys(-2)))).size:
        endings = words[rows].ending_keys(_LONGEST)
        stem = words.lengths[rows] - np.arange(1, _LONGEST + 1)[:, None]
        # Where the same letters are listed as a word and as an ending, the word comes first.
        at = np.where(stem > 0, keys.searchsorted(endings, "right") - 1, keys.searchsorted(endings))
        at = at.clip(0, keys.size - 1)
        fits = (keys[at] == endings) & np.where(stems[at] > 0, stem >= stems[at], stem == 0)
        for size in np.flatnonzero(fits.any(1)):
            found[rows[fits[size]]] = own[at[size, fits[size]]]
    return found


def ends_as_a_surname(words: Spans) -> Mask:
    """Whether each word ends as surnames do. It is for words that are no listed given name."""
    endings = Spans.of(_SURNAME_ENDINGS.split())
    return np.asarray(np.isin(words.ending_keys(endings.lengths.max()), endings.keys()).any(0))


def marker_named(key: int) -> str:
    """The marker that has this key."""
    return next(marker for marker in MARKERS if span_key(marker) == key)
