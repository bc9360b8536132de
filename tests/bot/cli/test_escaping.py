"""A user's text never reaches a terminal as control sequences, and files and pipes get it whole."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.sheets import as_csv

pty = pytest.importorskip("pty")
pytestmark = pytest.mark.slow

SEQUENCES = "\x1b]0;title\x07\x1b[2J\x9b31m\r\u202e"
RAW = re.compile("\x1b]|\x1b\\[2J|[\x07\x9b\u202e]")


def on_terminal(*arguments):
    """What a terminal receives from both of a command's outputs."""
    screen, device = pty.openpty()
    command = [sys.executable, "-m", "bot", *arguments]
    with subprocess.Popen(command, stdout=device, stderr=device):
        os.close(device)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while more := os.read(screen, 1 << 16):
                shown += more
    os.close(screen)
    return shown.decode()


@pytest.fixture
def files(home):
    rows = [[f"who{SEQUENCES}", "label"], [f"王芳{SEQUENCES}", "female"], ["李志强", "male"]]
    (home / "a.csv").write_bytes(as_csv(rows))
    (home / "votes.csv").write_bytes(as_csv([["text", "label"], *rows[1:]]))
    (home / "a.jsonl").write_text(json.dumps({"name": "王芳", "note": SEQUENCES}))
    (home / "codes.csv").write_bytes(as_csv([["name", f"y{SEQUENCES}"], ["王芳", "?"]]))


@pytest.mark.parametrize(
    "command",
    [
        "label a.csv --column 1 --task gender",
        "label a.jsonl",
        "label a.csv --column missing",
        "evaluate codes.csv --task gender --column 1 --label-column 2",
    ],
)
def test_cells_and_headings_are_spelt_out(files, command):
    shown = on_terminal(*command.split())
    assert "\\u009b31m" in shown
    assert not RAW.search(shown)


def test_json_keeps_its_meaning():
    shown = on_terminal("guess", f"great{SEQUENCES}", "--json", "--why", "--task", "sentiment")
    assert not RAW.search(shown)
    assert json.loads(shown)[0]["text"] == f"great{SEQUENCES}"


def test_an_export_is_escaped_for_a_terminal_alone(files, caicai):
    caicai("corrections", "import", "votes.csv")
    shown = on_terminal("corrections", "export")
    assert "王芳\\u001b]0;title\\u0007" in shown
    assert not RAW.search(shown)
    assert "王芳\x1b]0;title\x07" in caicai("corrections", "export").stdout


def test_a_pipe_and_a_file_get_the_cells_whole_but_a_message_never_does(files, caicai, home):
    label = "label", "a.csv", "--column", "1", "--task", "gender"
    done = caicai(*label)
    assert "王芳\x1b]0;title\x07" in done.stdout
    assert not RAW.search(done.stderr)
    on_terminal(*label, "-o", "out.csv")
    assert f"王芳{SEQUENCES}".encode() in (home / "out.csv").read_bytes()
