"""Cuts a message that lists several names."""

import re
from typing import Final

from classifier.characters import fold
from classifier.names.lexicon import lexicon
from classifier.names.reader import Names
from classifier.names.scripts import HAN, WORD, spelling
from classifier.names.spellings import Use, look_up, unspaced
from classifier.names.trimming import OTHER_SURNAME
from classifier.names.written import parse

_BREAK: Final = re.compile(
    r"[\n\t、;；|&]|(?<!\b[a-z])/|/(?![a-z]\b)|\sand\s|\s[和与與]\s", re.IGNORECASE
)
_SOFT_BREAK: Final = re.compile(rf"([,，]\s*|(?<=[{HAN}])\s+(?=[{HAN}]))")
_BULLET: Final = re.compile(r"^\s*(?:\d{1,4}[.)）:]|[-*•])\s*")
_HAN_ONLY: Final = re.compile(f"[{HAN}々 ]+")
_ASIDE: Final = re.compile(r"\(.*?\)")
_TITLES: Final = Use.WOMANS_TITLE, Use.MANS_TITLE, Use.TITLE, Use.CREDENTIAL
_USUAL_GIVEN: Final = 1e-5  # The share from which a title, such as Dean, is taken for a name.


def _is_surname(han: str) -> bool:
    return fold(han) in lexicon().han_surnames and not Names([han]).tokens()[0]


def _is_decoration(word: str) -> bool:
    """Whether a word is a title, a credential or initials."""
    known = look_up(spelt := spelling(word))
    if len(spelt) <= 1 or (len(spelt) <= 4 and word[-1].isupper() and known.use in _TITLES):
        return True
    is_name = known.given > _USUAL_GIVEN or known.is_pinyin
    return not is_name and (known.use in _TITLES or (len(spelt) == 2 and not known.surname))


def _is_only_a_surname(words: list[str]) -> bool:
    """Whether words are "Smith", "van der Berg" or "García López", and hold no given name."""
    known = [look_up(spelling(word)) for word in words]
    known = [word for word in known[:-1] if word.use != Use.PARTICLE] + known[-1:]
    if len(known) == 1:
        return (known[0].surname or OTHER_SURNAME) > known[0].given / 2
    return len(known) == 2 and all(
        word.surname > 10 * word.given and not (word.is_pinyin or word.is_eastern) for word in known
    )


def _one_across_a_space(han: str, right: str) -> bool:
    """Whether one side is a lone character or a title, or the first is a Japanese surname."""
    if len(right) == 1 and not _is_surname(right):
        return True
    is_title = not WORD.search(right) and parse(f"王{right}", None).characters == "王"
    if is_title or not parse(han, None).characters:
        return True
    return len(han) > 1 and unspaced().share_of("surname", spelling(han)) > 0


def _belong_together(left: str, gap: str, right: str) -> bool:
    """Whether two neighbours are one name: "王 芳", "王芳 女士", "Smith, John", "Jo Li, PhD"."""
    after = WORD.findall(right)
    if after and all(map(_is_decoration, after)):
        return True
    if _HAN_ONLY.fullmatch(left):
        spaced = gap.isspace() and _one_across_a_space(left, right)
        return spaced or (len(right) <= 2 and _is_surname(left))
    before = WORD.findall(_ASIDE.sub("", left).replace("-", ""))
    if not before or not after or "," in left or any(len(word) == 1 for word in before):
        return False
    # After several words, a whole name begins a new person.
    new_person = len(before) > 1 and len(after) > 1 and _is_only_a_surname(after[-1:])
    return _is_only_a_surname(before) and not (new_person and len(after[-1]) > 1)


def split_names(text: str) -> list[str]:
    """The names in a list, taking line ends, commas and the like as separators."""
    names: list[str] = []
    for line in _BREAK.split(text):
        first, *rest = _SOFT_BREAK.split(_BULLET.sub("", line).strip())
        names.append(first)
        for gap, piece in zip(rest[::2], rest[1::2], strict=True):
            if piece and _belong_together(names[-1], gap, piece):
                names[-1] += gap + piece
            else:
                names.append(piece)
    return [name.strip() for name in names if any(char.isalpha() for char in name)]
