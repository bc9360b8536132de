"""Whatever a file holds, it is labelled or refused with a cause, in bounded time and memory.

The files are read in a process of their own, which the limits are put on.
"""

import gzip
import io
import json
import random
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from bot.tables.errors import AmbiguousError, FileError
from bot.tables.formats import FORMATS
from tests.labelling import label
from tests.sheets import as_csv, as_xlsx

ROOT = Path(__file__).parents[3]
SECONDS_EACH = 10
MEMORY = 1 << 30
TABLES = [
    [["id", "name"], [1, "王芳"], [2, "José García"], [3, "李志强"]],
    [
        ["date", "stars", "review"],
        [date(2024, 1, 5), 5, "味道很好,下次还来"],
        [date(2024, 3, 9), 1, 'It’s "awful"\nreally'],
    ],
]
PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r\x1b \"',;=[]{}\\\x80\xe4\xff"),
    *(b"\xef\xbb\xbf", b"\xff\xfe", b"sep=", b'sep="\n', b"```\n", b"\\ud800", b"NaN", b"1e999"),
    *(b"9" * 5_000, b"," * 20_000, b"\n" * 2_000, b"[" * 2_000, b"0000-00-00", "²".encode()),
]
VALUES = [b"", b"0", b"-1", b"1e308", b"NaN", b"4294967295", b"2958466", b"x", b"&lt;r&gt;"]
PLACES = [b"A0", b"A1", b"XFD1", b"A1048576", b"XFD1048576", b"ZZZZ9", b"B99999999", b"cv999999"]
TYPES = [b"b", b"d", b"e", b"n", b"s", b"str", b"inlineStr"]


def damaged(rng, content):
    content = bytearray(content)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(content) + 1)
        content[at : at + rng.choice([0, 0, 1, 4, len(content)])] = rng.choice(
            [b"", rng.randbytes(2), rng.choice(PIECES), rng.choice(PIECES)]
        )
    return bytes(content)


def text_file(rng, rows):
    suffix = rng.choice([".csv", ".tsv", ".txt", ".jsonl"])
    text = as_csv(rows, rng.choice(",;\t")).decode()
    if suffix == ".jsonl":
        records = (dict(zip(rows[0], row, strict=True)) for row in rows[1:])
        text = "\n".join(json.dumps(record, ensure_ascii=False, default=str) for record in records)
    encoding = rng.choice(["utf-8", "utf-8", "utf-16", "utf-16-le", "gbk", "big5", "cp1252"])
    return f"a{suffix}", damaged(rng, text.encode(encoding, "replace"))


def gzip_file(rng, rows):
    return "a.csv.gz", damaged(rng, gzip.compress(as_csv(rows), mtime=0))


def xlsx_file(rng, rows):
    """A sound archive, in which one part has another place, value or type, or is damaged."""
    sound, out = zipfile.ZipFile(io.BytesIO(as_xlsx(rows))), io.BytesIO()
    parts = {name: sound.read(name) for name in sound.namelist() if "docProps" not in name}
    for _ in range(rng.randint(1, 3)):
        sheet = parts["xl/worksheets/sheet1.xml"]
        pattern, options = rng.choice(
            [
                (rb'(?<=<c r=")\w+', PLACES),
                (rb'(?<=<row r=")\w+', VALUES),
                (rb"(?<=<v>)[^<]*", VALUES),
                (rb'(?<= t=")\w+', TYPES),
            ]
        )
        start, end = rng.choice(list(re.finditer(pattern, sheet))).span()
        parts["xl/worksheets/sheet1.xml"] = sheet[:start] + rng.choice(options) + sheet[end:]
    if rng.random() < 0.3:
        name = rng.choice(list(parts))
        parts[name] = damaged(rng, parts[name])
    with zipfile.ZipFile(out, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part)
    return "a.xlsx", out.getvalue() if rng.random() < 0.9 else damaged(rng, out.getvalue())


def xls_file(rng, _rows):
    content = bytearray((ROOT / "tests" / "fixtures" / "names.xls").read_bytes())
    for _ in range(rng.randint(1, 4)):
        content[rng.randrange(len(content))] = rng.choice([0, 255, rng.randrange(256)])
    return "a.xls", bytes(content)


KINDS = {kind.__name__: kind for kind in (text_file, gzip_file, xlsx_file, xls_file)}


def outcome(rng, path):
    """Label a file as a user would, who answers any question at random."""
    choices = {}
    while True:
        try:
            label(path.name, path, rng.choice(FORMATS), reported=True, **choices)
        except AmbiguousError as question:
            if (field := question.option.replace("-", "_")) in choices:
                raise
            choices[field] = rng.choice(question.choices)
        except FileError as error:
            return "refused" if str(error) else "refused without a cause"
        else:
            return "labelled"


def fuzz(kind, seeds):
    import resource
    import signal

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            print("seed", seed, file=sys.stderr)
            signal.setitimer(signal.ITIMER_PROF, SECONDS_EACH)  # Of processor time; then it dies.
            rng = random.Random(seed)
            name, content = KINDS[kind](rng, rng.choice(TABLES))
            (path := Path(folder) / name).write_bytes(content)
            outcomes[outcome(rng, path)] += 1
    print(json.dumps(outcomes))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's limit on memory")
@pytest.mark.parametrize("kind", KINDS)
def test_any_file_is_labelled_or_refused(kind):
    command = [sys.executable, "-m", "tests.bot.tables.test_fuzz", kind, "0", "300"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-2_000:]
    assert json.loads(done.stdout).keys() == {"labelled", "refused"}


if __name__ == "__main__":
    fuzz(sys.argv[1], range(int(sys.argv[2]), int(sys.argv[3])))
