"""Tells text in a language that a model does not read, so that it gets no guess."""

import re
from typing import Final

from classifier.characters import fold
from classifier.names.scripts import HAN

# Common words of Latin-script languages that the encoder does not read, and of none that it does.
_UNREAD_WORDS: Final = frozenset(
    """
    kwa katika sana hii huu hiki lakini kabisa ilikuwa kilikuwa nzuri mbaya kizuri hakuna kwamba
    ang mga hindi naman talaga sobrang yung ako ito siya kayo salamat ng
    oli mutta erittain todella etta olen ovat myos ihan hyva huono kiitos aivan
    nagyon egy hogy csak nincs megint ezt minden koszonom rossz
    kuid ning oleks labai buvo taciau loti bija paldies
    mae roedd iawn ddim gyda wedi ond diolch raibh mhaith mjog ekki
    baina dago zuen shume eshte ishte nuk dhe juda lekin uchun yaxshi
    waa aad iyo ayaa wannan sosai kuma gidigidi kakhulu futhi ukuthi hafna
    """.split()
)
_WORD: Final = re.compile(rf"[{HAN}]|[^\W\d_]+")
_ENOUGH_WORDS: Final = 2
_ENOUGH_SHARE: Final = 0.3  # So that one will do in a text of three words.
_LETTER: Final = re.compile(r"[^\W\d_]")
_LATIN_OR_HAN: Final = re.compile(rf"[a-z\u00c0-\u024f\u1e00-\u1eff{HAN}]")
_OTHER_SCRIPT_SHARE: Final = 1 / 3  # Japanese has more kana than that; Chinese with a の, less.


def in_unread_language(text: str) -> bool:
    """Whether the text's small words are those of a language that no model here reads."""
    words = _WORD.findall(fold(text))
    found = len(_UNREAD_WORDS.intersection(words))
    return found >= _ENOUGH_WORDS or found > _ENOUGH_SHARE * len(words)


def in_other_script(text: str) -> bool:
    """Whether the text is in a script that only the encoder can read."""
    if text.isascii():
        return False
    letters = _LETTER.findall(fold(text))
    others = len(letters) - len(_LATIN_OR_HAN.findall("".join(letters)))
    return others > _OTHER_SCRIPT_SHARE * len(letters)
