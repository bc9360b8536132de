"""Names put together at random, in the forms that people write, for training the router."""

import numpy as np
import pandas as pd

from classifier.names.lexicon import lexicon
from training.corpora import Corpora
from training.gender import han_names
from training.lexicon import pinyin
from training.lists import sections

# Each form, and how many to make. S and G: Han surname and given name. P, Q and Y: their pinyin,
# the last syllable by syllable. F and M: Western given names. L: a surname. T and U:
# transliterations. C: a character of a given name. I: an initial.
_FORMS = {
    "{S}{G}": 44_000, "{G}": 9_000, "{S} {G}": 1_500, "{S}": 600, "{S}{S2}{G}": 150, "{T}": 1_200,
    "{T}·{U}": 1_200, "{T}.{U}": 100, "{T}•{U}": 100, "{S}{title}": 1_500, "{S}{G}{title}": 1_000,
    "{S}{G} {title}": 200, "{familiar}{S}": 800, "小{C}": 700, "阿{C}": 700, "{S}{G}?": 300,
    "{S}{G}。": 200, "{S}{G} {P} {Q}": 300, "{S}{G} ({Q} {P})": 200, "{F} {S}": 300,
    "{P} {Q}": 8_000, "{Q} {P}": 4_000, "{P} {Y}": 1_200, "{Y} {P}": 1_200, "{P} {H}": 800,
    "{H} {P}": 1_200, "{Q}": 1_500, "{P}{q}": 800, "{P}, {Q}": 500, "{F} {P}": 1_500, "{P}": 300,
    "{F} {L}": 22_000, "{F}": 7_000, "{F} {M} {L}": 3_500, "{F} {I} {L}": 1_200, "{L}, {F}": 1_200,
    "{F} {L}-{L2}": 1_000, "{F}-{M} {L}": 700, "{F} {L} {L2}": 1_500, "{F} {particle} {L}": 1_200,
    "{I} {L}": 600, "{I} {I2} {L}": 300, "{F} {I}": 200, "{L} {F}": 500, "{honorific} {L}": 800,
    "{honorific} {P}": 500, "{honorific} {F} {L}": 800, "{F} {L} Jr.": 150, "{F} {L}?": 200,
    "{F} {M} {L} {L2}": 400, "{listed}": 400, "{C}{C}": 1_500,
}  # fmt: skip
_POOL = 50_000


def made_up_names(corpora: Corpora, random: np.random.Generator) -> list[str]:
    """Draw surnames and given names, common ones more often, and write them in every form."""

    def draw(
        items: "pd.Series[str] | list[str]", weights: "pd.Series[float] | None" = None
    ) -> list[str]:
        chances = None if weights is None else np.array(weights / weights.sum())
        return list(random.choice(np.array(items, object), _POOL, p=chances))

    written, han = sections("names"), han_names(corpora, 0.3, 0.2)
    surnames = pd.Series(lexicon().han_surnames)
    world = corpora.table("names/train/world_nomquamgender")
    western = world.name.str.title()
    # No corpus lists Western surnames. Unlisted ones look like rare given names, or like nothing.
    rare = draw(western)
    invented = [
        a[: len(a) // 2 + 1] + b[len(b) // 3 :] for a, b in zip(rare, draw(world.name), strict=True)
    ]
    listed = [name.title() for name in written["western surnames"]]
    last = draw(
        [
            *draw(listed)[:20_000],
            *rare[:15_000],
            *invented[:25_000],
            *draw(western, world["count"] + 1)[:3_000],
        ]
    )
    given = draw(han.name, han.female + han.male)
    syllables = [pinyin(name) for name in given]
    transliterated = written["female"] + written["male"]
    pools = {
        "S": draw(list(surnames.index), surnames**0.8),
        "S2": draw(list(surnames.index), surnames),
        "G": given,
        "C": [name[-1] for name in given],
        "P": [
            name.title()
            for name in draw(
                list(lexicon().eastern_surnames), pd.Series(lexicon().eastern_surnames) ** 0.8
            )
        ],
        "Q": ["".join(parts).title() for parts in syllables],
        "q": ["".join(parts) for parts in syllables],
        "Y": [" ".join(parts).title() for parts in syllables],
        "H": ["-".join(parts).title() for parts in syllables],
        "F": draw(western, (world["count"] + 1) ** 0.5),
        "M": draw(western, (world["count"] + 1) ** 0.7),
        "L": last,
        "L2": draw(last),
        "listed": draw(listed),
        "T": draw(transliterated),
        "U": draw(transliterated),
        "I": draw([f"{letter}{dot}" for letter in "ABCDEFGHJKLMPRSTW" for dot in ("", ".")]),
        "I2": draw([f"{letter}." for letter in "ABCDEFGHJKLMPRSTW"]),
        "title": draw(
            ["先生", "女士", "小姐", "太太", "老师", "阿姨", "叔叔", "医生", "哥", "姐", "总"]
        ),
        "familiar": draw(["小", "老"]),
        "particle": draw(["de", "van", "von", "da", "del", "di", "van der", "de la", "al", "bin"]),
        "honorific": draw(["Mr", "Mr.", "Mrs", "Mrs.", "Ms", "Ms.", "Miss", "Dr", "Dr.", "Prof."]),
    }
    names = []
    for form, count in _FORMS.items():
        for at, case in zip(random.integers(_POOL, size=count), random.random(count), strict=True):
            name = form.format_map({slot: pool[at] for slot, pool in pools.items()})
            names.append(name.lower() if case < 0.35 else name.upper() if case < 0.4 else name)
    return names
