import doctest
import re
import shlex
from pathlib import Path

import pytest

from bot.chat.commands import COMMANDS
from bot.settings import Settings
from tests import samples
from tests.sheets import as_csv, as_xlsx

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_python_examples_run(with_encoder):
    result = doctest.testfile(
        str(ROOT / "docs/python-api.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 10
    assert not result.failed


@pytest.mark.slow
@pytest.mark.parametrize("name", ["README.md", "README.zh-CN.md", "docs/command-line.md"])
def test_the_commands_run(caicai, home, name):
    reviews = [["review", "label"], *samples.labelled_reviews()]
    (home / "reviews.csv").write_bytes(as_csv(reviews))
    (home / "names.csv").write_bytes(as_csv([["name", "gender"], *samples.labelled_names()]))
    for workbook in "reviews.xlsx", "评论.xlsx":
        (home / workbook).write_bytes(as_xlsx(reviews))
    commands = re.findall(r"^caicai (.*)", page(name), re.MULTILINE)
    assert commands
    for command in commands:
        caicai(*shlex.split(command))


def test_every_setting_and_command_is_documented():
    for name, field in Settings.model_fields.items():
        variable = field.validation_alias or f"CAICAI_{name.upper()}"
        assert f"{variable}=" in page(".env.example")
        assert f"`{variable}`" in page("docs/operating.md")
    assert all(f"`/{command}" in page("docs/chat.md") for command in COMMANDS)


def test_the_example_settings_load_as_they_are(home):
    (home / ".env").write_text(page(".env.example"))
    assert (Settings().token, Settings().admin_ids) == (None, frozenset())


def anchor_of(title):
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def test_links_lead_somewhere():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
            linked = path.parent / target if target else path
            assert linked.exists(), (path, target)
            titles = re.findall(r"^#+ (.*)", page(linked), re.MULTILINE) if anchor else [""]
            assert anchor in map(anchor_of, titles), (path, anchor)
