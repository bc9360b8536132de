import json
import re

import pytest

from tests import samples
from tests.bot.reports.test_label_column import TWO_LABEL_COLUMNS
from tests.sheets import as_csv

pytestmark = pytest.mark.slow


def test_train_compares_and_evaluate_warns(caicai, home):
    (home / "a.csv").write_bytes(as_csv([["review", "label"], *samples.labelled_reviews()]))
    said = caicai("train", "a.csv", "--task", "sentiment", "--adapt", "-o", "m").stdout
    assert said.startswith("Adapted the shipped sentiment model to 60 rows")
    assert re.search(r"Cross-validated accuracy: [\d.]+% on 60 .* shipped model gets [\d.]+%", said)
    assert "trained on all of these rows" in caicai("evaluate", "a.csv", "--model", "m").stdout
    assert (
        json.loads(caicai("evaluate", "a.csv", "--model", "m", "--json").stdout)["trained_on"] == 1
    )
    assert "trained on" not in caicai("evaluate", "a.csv", "--task", "sentiment").stdout


@pytest.mark.parametrize("command", [["evaluate"], ["train", "-o", "m"]])
def test_another_tools_guesses_are_not_taken_for_the_truth(caicai, home, command):
    (home / "a.csv").write_text(TWO_LABEL_COLUMNS)
    arguments = *command, "a.csv", "--task", "sentiment"
    assert "--label-column" in caicai(*arguments, status=1).stderr
    assert "6 rows" in caicai(*arguments, "--label-column", "rating").stdout
