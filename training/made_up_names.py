"""Names put together at random, in the forms that people write, for training the router."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
import pandas as pd

from classifier.names.lexicon import lexicon
from classifier.names.scripts import spelling
from training import faker_names, world_names
from training.corpora import Corpora
from training.gender import han_names
from training.lexicon import pinyin
from training.lists import sections
from training.made_up_talk import foreign_words
from training.spellings import census_surnames
from training.world_names import HANGUL, people

# Each form, and how many to make. S and G: Han surname and given name. P, Q and Y: their pinyin,
# the last syllable by syllable. F and M: Western given names. L: a surname. T, U and V:
# transliterations. C: a character of a given name. I: an initial. X: an unlisted given name. JS and
# JG: a Japanese surname and given name, and in small letters their kana. KS and KG: Korean ones; kr
# and KR, romanised. VS and VG: Vietnamese. RF, RP and RL: a Russian given name, patronymic and
# surname.
_FORMS = {
    "{S}{G}": 44_000, "{G}": 9_000, "{S} {G}": 1_500, "{S}": 600, "{S}{S2}{G}": 150, "{T}": 1_200,
    "{T}·{U}": 1_000, "{T}·{V}": 1_200,
    "{T}{V}": 600, "{C}{elder}": 500, "{honorific} {S}": 200, "{honorific} {S}{G}": 200,
    "{T}.{U}": 100, "{T}•{U}": 100, "{S}{title}": 1_500, "{S}{G}{title}": 1_000,
    "{S}{G} {title}": 200, "{familiar}{S}": 800, "小{C}": 700, "阿{C}": 700, "{S}{G}?": 300,
    "{S}{G}。": 200, "{S}{G} {P} {Q}": 300, "{S}{G} ({Q} {P})": 200, "{F} {S}": 300,
    "{P} {Q}": 8_000, "{Q} {P}": 4_000, "{P} {Y}": 1_200, "{Y} {P}": 1_200, "{P} {H}": 800,
    "{H} {P}": 1_200, "{Q}": 1_500, "{P}{q}": 800, "{P}, {Q}": 500, "{F} {P}": 1_500, "{P}": 300,
    "{F} {L}": 22_000, "{F}": 7_000, "{F} {M} {L}": 3_500, "{F} {I} {L}": 1_200, "{L}, {F}": 1_200,
    "{F} {L}-{L2}": 1_000, "{F}-{M} {L}": 700, "{F} {L} {L2}": 1_500, "{F} {particle} {L}": 1_200,
    "{I} {L}": 600, "{I} {I2} {L}": 300, "{F} {I}": 200, "{L} {F}": 500, "{honorific} {L}": 800,
    "{honorific} {P}": 500, "{honorific} {F} {L}": 800, "{F} {L} Jr.": 150, "{F} {L}?": 200,
    "{F} {M} {L} {L2}": 400, "{listed}": 400, "{C}{C}": 1_500, "{S}{G}{job}": 2_000,
    "{S}{job}": 1_000, "{S}{G} {job}": 500, "{T}{U}": 600, "{S}{G}({F})": 300,
    "{rank} {F} {L}": 2_500, "{rank} {L}": 400, "{honorific} {rank} {F} {L}": 300,
    "{rank} {rank2} {F} {L}": 400, "{F} {L}, {degree}": 2_500, "{F} {L} {degree}": 600,
    "{F} {L}, {degree}, {degree2}": 600, "{honorific} {F} {I} {L}, {degree}": 400,
    "{Q} {P}, {degree}": 300, "{F} {L}, {rank}": 500, "{L}, {honorific} {F}": 700,
    "{L}, {F} {I}": 400, "{L}, {I}": 300, "{L} {initials}": 800, "{P} {initials}": 200,
    '{F} "{M}" {L}': 500, "{F} ({M}) {L}": 500, "{F} “{M}” {L}": 200, '"{M}" {F} {L}': 100,
    "{particle} {L}, {F}": 200, "{L} {L2}, {F}": 300, "{I} {F} {L}": 400, "{LARGE} {F}": 2_000,
    "{F} {LARGE}": 800, "{LARGE} {F} {M}": 300, "{X} {L}": 3_000, "{X} {L} {L2}": 800,
    "{JS}{JG}": 12_000, "{JS} {JG}": 1_500, "{JS}{jg}": 1_200, "{js}{jg}": 4_000,
    "{js} {jg}": 1_000, "{jg}": 600, "{JS}{JG}{san}": 400, "{JS}{san}": 300, "{katakana}": 500,
    "{katakana}・{katakana2}": 700, "{KS}{KG}": 8_000, "{KS} {KG}": 400, "{KG}": 800,
    "{KS}{KG} {ssi}": 300, "{VS} {VG}": 1_500, "{VS} Thị {VG}": 600, "{VS} Văn {VG}": 400,
    "{VG} {VS}": 300, "{kr} {KR}": 700, "{KR} {kr}": 700, "{RF} {RL}": 2_000, "{RL} {RF}": 1_000,
    "{RL} {RF} {RP}": 2_000, "{RF} {RP} {RL}": 700, "{RF} {RP}": 300, "{RF}": 1_000,
}  # fmt: skip
_POOL = 50_000
_JOBS = (
    "教授 副教授 博士 主任 经理 总经理 院长 局长 律师 护士 工程师 同学 师傅 董事长 总监 警官 书记"
    " 奶奶 大爷"
)
_RANKS = (
    "Dr. Prof. Professor Doctor Rev. Capt. Captain Col. Lt. Major General Judge Sen. Senator"
    " Mayor Officer Director Manager Engineer Nurse Coach Pastor Sir Hon. Assoc. Senior Ing."
    " Dott. Mag. CEO"
)
_DEGREES = (
    "PhD Ph.D. MD M.D. MBA MSc BSc MA M.A. MS BA RN CPA DDS JD Esq. MPH CFA PE DO FRCS Jr. III"
)
_THAI = ord("ก") >> 7
_OF_AN_ALPHABET = 4_000  # Names to make in each of the other alphabets, at most.


@dataclass(frozen=True)
class _Draw:
    """Draws a pool of items, each as often as its weight says."""

    random: np.random.Generator

    def __call__(
        self, items: Iterable[str], weights: "pd.Series[float] | None" = None
    ) -> list[str]:
        chances = None if weights is None else np.array(weights / weights.sum())
        return list(self.random.choice(np.array(list(items), object), _POOL, p=chances))

    def given(self, table: pd.DataFrame, pattern: str = ".+") -> list[str]:
        """From counted names. A listed name is usual, so rare ones get more than their share."""
        table = table[table.name.str.fullmatch(pattern)]
        return self(table.name, people(table) ** 0.6)

    def unlisted(self, names: list[str]) -> list[str]:
        """Halves of two names put together, which stand for the names that no table has."""
        pairs = zip(names, self(names), strict=True)
        return [one[: (len(one) + 1) // 2] + other[len(other) // 2 :] for one, other in pairs]

    def with_unlisted(self, names: list[str]) -> list[str]:
        """These names, with a fifth of unlisted ones among them."""
        return self([*names, *self.unlisted(names)[: len(names) // 4]])


def _far_eastern(corpora: Corpora, draw: _Draw) -> dict[str, list[str]]:
    japanese = pd.concat(
        corpora.table(f"names/train/ja_{s}") for s in ("personal_names", "wikipedia_counts")
    )
    surnames, foreign = (
        corpora.table("names/surnames_ja"),
        corpora.table("names/train/wikidata_nonlatin_names"),
    )
    weight, written = surnames["count"] ** 0.5, sections("names")
    kanji, kana = draw(surnames.surname, weight), draw(surnames.kana, weight)
    chinese_forms = world_names.with_chinese_forms(
        surnames.rename(columns={"surname": "name"})
    ).name
    korean = pd.concat(world_names.japanese_and_korean(corpora))
    by_rank = {key: written[f"{key} surnames"] for key in ("korean", "vietnamese")}
    ranked = {key: draw(own, 1 / pd.Series(range(1, len(own) + 1))) for key, own in by_rank.items()}
    viet = corpora.table("names/train/vi_uit_counts")
    romanised = world_names.korean_romanised(corpora)
    return {
        "JS": draw(
            [
                *kanji[:6_000],
                *draw(chinese_forms)[:1_000],
                *(a[0] + b[-1] for a, b in pairwise(kanji[:3_500])),
            ]
        ),
        "js": draw([*kana[:8_000], *(a[:2] + b[-2:] for a, b in pairwise(kana[:2_000]))]),
        "JG": draw.with_unlisted(draw.given(japanese, "[\u4e00-\u9fff々]+")),
        "jg": draw.given(japanese, "[\u3041-\u3096]+"),
        **{slot: draw.given(foreign, "[\u30a1-\u30faー]+") for slot in ("katakana", "katakana2")},
        "san": draw(["さん", "様", "先生", "くん", "ちゃん"]),
        "KS": ranked["korean"],
        "KG": draw.with_unlisted(draw.given(korean[korean.name.str.len() <= 2], HANGUL)),
        "ssi": draw(["씨", "님", "선생님"]),
        "kr": draw(["Kim", "Lee", "Park", "Choi", "Jung", "Kang", "Cho", "Yoon", "Shin"]),
        "KR": [name.title() for name in draw.given(romanised)],
        "VS": [name.title() for name in ranked["vietnamese"]],
        "VG": [name.title() for name in draw.given(viet)],
    }


def _russian(corpora: Corpora, draw: _Draw) -> dict[str, list[str]]:
    given, surnames = (
        corpora.table("names/train/ru_names_counts"),
        draw.given(corpora.table("names/surnames_ru")),
    )
    fathers = draw(given.name, given.male)
    endings = draw(["ович", "овна"])
    return {
        "RF": draw(given.name, people(given) ** 0.8),
        "RP": [
            father[:-1] + "е" + ending[1:] if father.endswith(("й", "ь")) else father + ending
            for father, ending in zip(fathers, endings, strict=True)
        ],
        "RL": draw([*surnames, *draw.unlisted(surnames)]),
    }


def _in_other_alphabets(corpora: Corpora, draw: _Draw) -> list[str]:
    """Names of one to four words, in Arabic, Thai, Devanagari and the rest."""
    table, surnames = (
        pd.concat(world_names.in_other_alphabets(corpora)),
        faker_names.surnames().name,
    )
    names = []
    for block, own in table.groupby(table.name.map(lambda name: ord(name[0]) >> 7)):
        given = draw.given(own)
        unlisted = draw.unlisted(given)
        family = list(surnames[surnames.map(lambda name: ord(name[0]) >> 7) == block]) or given
        first = draw([*given[:6_000], *unlisted[:4_000]])
        if block == _THAI:  # Its surnames are each one family's own, made of several words.
            parts = [*foreign_words()["th_TH"] * 20, *family * 10, *given[:4_000]]
            family = [one + other for one, other in pairwise(draw(parts))]
        later = iter(draw([*given[:3_000], *unlisted[:4_000], *draw(family)[:6_000]]))
        sizes = draw.random.choice(4, min(_OF_AN_ALPHABET, len(own)), p=[0.15, 0.55, 0.2, 0.1])
        for at, size in enumerate(sizes):
            names.append(" ".join([first[at] if size else given[at], *islice(later, size)]).title())
    return names


def made_up_names(corpora: Corpora, random: np.random.Generator) -> list[str]:
    """Draw surnames and given names, common ones more often, and write them in every form."""
    draw = _Draw(random)
    written, han = sections("names"), han_names(corpora, 0.3, 0.2)
    surnames = pd.Series(lexicon().han_surnames)
    world = corpora.table("names/train/world_nomquamgender")
    western = world.name.str.title()
    # Surnames that no list has look like rare given names, or like nothing.
    rare = draw(western)
    invented = [
        a[: len(a) // 2 + 1] + b[len(b) // 3 :] for a, b in zip(rare, draw(world.name), strict=True)
    ]
    listed = [name.title() for name in written["western surnames"]]
    census, abroad = census_surnames(), faker_names.surnames().name
    last = draw(
        [
            *draw(listed)[:8_000],
            *draw(census.index.str.title(), census**0.7)[:12_000],
            *draw(abroad[abroad.map(spelling).map(str.isascii)])[:8_000],
            *rare[:10_000],
            *invented[:22_000],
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
        "LARGE": [name.upper() for name in last],
        "X": draw(invented),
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
    pools |= {
        "V": draw.unlisted(pools["T"]),
        "elder": draw("哥姐叔"),
        "job": draw(_JOBS.split()),
        **{slot: draw(_RANKS.split()) for slot in ("rank", "rank2")},
        **{slot: draw(_DEGREES.split()) for slot in ("degree", "degree2")},
        "initials": draw([one + two for one in "ABCDEJKLMPRS" for two in ["", *"ACDEJLMRSW"]]),
        **_far_eastern(corpora, draw),
        **_russian(corpora, draw),
    }
    names = _in_other_alphabets(corpora, draw)
    for form, count in _FORMS.items():
        for at, case in zip(random.integers(_POOL, size=count), random.random(count), strict=True):
            name = form.format_map({slot: pool[at] for slot, pool in pools.items()})
            names.append(name.lower() if case < 0.35 else name.upper() if case < 0.4 else name)
    return names
