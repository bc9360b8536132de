"""jieba, loaded on first use, quietly, and without its cache in the shared temp folder."""

import threading
import warnings
from functools import cache
from typing import Any

_loading = threading.Lock()


@cache
def _load() -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Invalid escapes, and an import of pkg_resources.
        import jieba

    # Parsing the dictionary is as quick as reading jieba's marshal cache, which anyone on the
    # machine could replace, so the cache is neither read nor written.
    cutter = jieba.Tokenizer()
    cutter.FREQ, cutter.total = cutter.gen_pfdict(cutter.get_dict_file())
    cutter.initialized = True
    return cutter


def words(text: str, *, guess: bool = True) -> list[str]:
    """Cut a text in jieba's precise mode. The pieces join back into the text.

    With `guess`, it also finds words that its dictionary lacks.
    """
    with _loading:
        cutter = _load()
    return list(cutter.cut(text, HMM=guess))
