"""Turns bytes into text. chardet names the encoding; where it cannot be sure, the user does."""

import codecs
import re
from typing import IO, Final

import chardet

from bot.locales import translatable
from bot.messages.quoting import shorten
from bot.tables.errors import AmbiguousError, FileError, not_a_table, wrong_encoding

DAMAGE: Final = "\ufffd"
"""What stands for bytes that are no character."""
KEEP_DAMAGE: Final = "caicai.keep-damage"
"""The error handler that files are decoded with."""
_OFFERED: Final = ("utf-8", "gbk", "big5", "cp1252")
_MARKS: Final = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Windows saves under each name, which is more than Python's codec of that name reads.
_CODECS: Final = {
    "utf-8": "utf-8-sig",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "big5hkscs": "cp950",
}
# chardet scores names low even when it is right. On files made from the development sets, with
# and without a euro sign or a cut character, its wrong answers were all but one below these.
_SURE: Final = 0.015
_SURE_OF_LATIN: Final = 0.004
_SAMPLE: Final = 1 << 16  # Bytes. chardet scores only the first 16 KB.
_FEW: Final = 3  # Damaged characters, which say nothing against an encoding.
_EXCERPT: Final = 40  # Characters: a line on a phone.
_ASCII: Final = re.compile("[\0-\x7f]+")
_WORD: Final = re.compile(rb"[A-Za-z]{0,12}[\x80-\xff][^\0-/;]*")
"""A word that is not ASCII. No character of any encoding offered holds a byte that ends one."""


def _keep_damage(error: UnicodeError) -> tuple[str, int]:
    """Mark bad bytes. GBK's euro sign and Big5's Hong Kong characters only look bad to Python."""
    assert isinstance(error, UnicodeDecodeError)  # noqa: S101 - for the type checker
    pair = error.object[error.start : error.start + 2]
    if error.encoding == "gb18030" and pair[0] == 0x80:
        return "€", error.start + 1
    if error.encoding == "cp950" and DAMAGE not in (hkscs := pair.decode("big5hkscs", "replace")):
        return hkscs, error.start + 2
    return DAMAGE, error.end


codecs.register_error(KEEP_DAMAGE, _keep_damage)


def codec_for(name: str) -> str:
    """The codec that reads a file saved under an encoding's name."""
    try:
        b"test".decode(name, KEEP_DAMAGE)  # Python also has codecs that are not for files.
    except (LookupError, ValueError):
        raise FileError(translatable("There is no encoding called {name}."), name=name) from None
    codec = codecs.lookup(name).name
    return _CODECS.get(codec, codec)


def _decode(data: bytes, name: str) -> str:
    return data.decode(codec_for(name), KEEP_DAMAGE)


def _is_legible(sample: bytes, name: str, spare: int = 0) -> bool:
    """Whether an encoding damages at most half of what is not ASCII, or only `spare` characters."""
    text = _decode(sample, name)
    damaged = text.count(DAMAGE) - sample.count(DAMAGE.encode())  # Less what was saved so.
    return damaged <= max(spare, len(_ASCII.sub("", text)) / 2)


def _sample(file: IO[bytes]) -> bytes:
    """The part of a file that tells encodings apart: its first lines that are not ASCII."""
    sample = b""
    while len(sample) < _SAMPLE and (block := file.read(_SAMPLE) + file.readline(_SAMPLE)):
        if not block.isascii():
            sample += b"".join(line for line in block.splitlines(True) if not line.isascii())
    return sample


def _question(sample: bytes, names: list[str]) -> AmbiguousError:
    line = next(line for line in sample.splitlines() if not line.isascii())
    start = max(0, next(_WORD.finditer(line)).start() - _EXCERPT // 4)
    examples = {name: shorten(_decode(line[start:], name), _EXCERPT) for name in names}
    message = translatable(
        "I cannot be sure of the file's encoding. Which line reads right? If none does, save the"
        " file again as UTF-8."
    )
    return AmbiguousError(message, "encoding", names, examples)


def encoding_of(file: IO[bytes], stated: str | None = None) -> str:
    """A file's encoding, or the question to ask. A stated one is refused if it is plainly wrong."""
    start = file.read(_SAMPLE)
    file.seek(0)
    has_nul = b"\0" in start[:256]  # UTF-16, or no text at all: it has no lines to pick from.
    sample = start if has_nul else _sample(file)
    stated = stated or next((name for mark, name in _MARKS.items() if start.startswith(mark)), None)
    if stated:
        if not _is_legible(sample, stated, _FEW):
            raise wrong_encoding(stated)
        return stated
    found = chardet.detect(
        # Among much ASCII, a column of Chinese names would count for nothing.
        sample if has_nul else b"".join(word + b"\n" for word in _WORD.findall(sample)),
        include_encodings=[*_OFFERED, "utf-16-le", "utf-16-be"],
        compat_names=False,
        no_match_encoding="utf-8",
    )
    if not found["encoding"]:
        raise not_a_table()
    if found["encoding"].startswith("utf-16"):
        return found["encoding"]
    return _unless_in_doubt(found["encoding"], found["confidence"], sample)


def _unless_in_doubt(likely: str, confidence: float, sample: bytes) -> str:
    """Ask, if chardet is unsure and there is a choice. It drops an encoding at one bad byte."""
    legible = [name for name in _OFFERED if _is_legible(sample, name)]
    if "utf-8" in legible:
        if likely == "utf-8" or confidence < _SURE or sample.isascii():
            return "utf-8"
    elif likely != "utf-8" and confidence >= (_SURE_OF_LATIN if likely == "cp1252" else _SURE):
        return likely
    if len(legible) > 1:
        raise _question(sample, legible)
    if not legible:
        raise not_a_table()
    return legible[0]
