"""The lists of names in Faker's locales."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache

import pandas as pd
from faker.providers import person

_COUNTED_ELSEWHERE = ("zh", "ko", "ja", "vi")
_NOT_THE_COUNTRYS_OWN = ("en_TH", "ar_AA", "fr_QC", "es_CA")


def _lists(*attributes: str) -> Iterator[tuple[str, str]]:
    """Each name of one word, beside its locale."""
    for module in pkgutil.iter_modules(person.__path__):
        if not module.name.startswith(_COUNTED_ELSEWHERE):
            provider = importlib.import_module(f"{person.__name__}.{module.name}").Provider
            for names in (vars(provider).get(attribute) for attribute in attributes):
                if isinstance(names, tuple | list | dict):
                    yield from ((module.name, name) for name in names if " " not in name)


@cache
def surnames() -> pd.DataFrame:
    """`locale` and `name`."""
    found = _lists("last_names", "unisex_last_names", "male_last_names", "last_names_female")
    return pd.DataFrame(sorted(set(found)), columns=["locale", "name"])


@cache
def given_names() -> pd.DataFrame:
    """`locale`, `country` (or ""), `name`, and 1 under `female` or `male`."""
    table = pd.concat(
        pd.DataFrame(sorted(set(_lists(f"first_names_{side}"))), columns=["locale", "name"]).assign(
            female=float(side == "female"), male=float(side == "male")
        )
        for side in ("female", "male")
    )
    country = table.locale.str[3:].where(~table.locale.isin(_NOT_THE_COUNTRYS_OWN), "")
    return table.assign(country=country).reset_index(drop=True)
