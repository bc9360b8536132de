import csv
import io
import json

from tests.sheets import as_csv

ROWS = [
    ["name", "from", "gender"],
    ["Andrea", "意大利", "male"],
    ["Andrea", "Germany", "female"],
    ["Jean Martin; Simone Martin", "FR", ""],
    ["Nicola", "Atlantis", "male"],
    ["Mary", "", "female"],
]


def predicted(result):
    return [row["predicted"] for row in csv.DictReader(io.StringIO(result.stdout.lstrip("\ufeff")))]


def test_guess_takes_a_country(caicai):
    assert "\tmale" in caicai("guess", "Andrea", "--country", "italy").stdout
    assert "\tfemale" in caicai("guess", "Andrea", "--country", "DE").stdout
    assert "not Atlantis" in caicai("guess", "Andrea", "--country", "Atlantis", status=1).stderr


def test_label_takes_a_column_of_countries_and_counts_what_it_cannot_read(caicai, home):
    (home / "a.csv").write_bytes(as_csv(ROWS))
    result = caicai("label", "a.csv", "--country-column", "from", "--country", "IT")
    assert predicted(result) == ["male", "female", "male;female", "male", "female"]
    assert "could not be read, and was not used: 1." in result.stderr
    assert predicted(caicai("label", "a.csv", "--column", "name", "--country", "GB"))[3] == "female"
    assert "no such column" in caicai("label", "a.csv", "--country-column", "x", status=1).stderr


def test_evaluate_keeps_each_country_with_its_row(caicai, home):
    (home / "a.csv").write_bytes(as_csv([ROWS[0], ["Kim", "US", "unisex"], ROWS[3], *ROWS[1:3]]))
    result = caicai("evaluate", "a.csv", "--task", "gender", "--country-column", "from", "--json")
    assert (json.loads(result.stdout)["rows"], json.loads(result.stdout)["accuracy"]) == (2, 1)
