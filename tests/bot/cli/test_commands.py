import csv
import gzip
import io
import json
import re

import pytest

from tests import samples
from tests.sheets import as_csv


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_guess(caicai):
    found = json.loads(caicai("guess", "王芳", "太难吃了", "你好", "--json", "--why").stdout)
    assert [(row["task"], row["predicted"], row["sure"]) for row in found] == [
        ("gender", "female", True),
        ("sentiment", "negative", True),
        ("none", "unknown", False),
    ]
    assert sum(part["share"] for part in found[1]["why"]["parts"]) == pytest.approx(1)
    assert re.fullmatch(
        r"高兴\t.*male\t\d\d%\n", caicai("guess", "高兴", "--task", "gender").stdout
    )


@pytest.mark.parametrize("engine", ["linear", "naive-bayes"])
def test_train_evaluate_and_label_with_ones_own_model(caicai, home, engine):
    coded = [(name, 1 + (label == "female")) for name, label in samples.labelled_names()]
    (home / "names.csv").write_bytes(as_csv([["姓名", "性别"], *coded, ["赵敏", ""]]))
    train = "train", "names.csv", "--task", "gender", "--engine", engine, "-o", "m"
    assert "--labels 1=female,2=male" in caicai(*train, status=1).stderr
    assert "1 without a usable label" in caicai(*train, "--labels", "1=男,2=女").stderr
    evaluate = "evaluate", "names.csv", "--task", "gender", "--model", "m", "--labels", "1=m,2=f"
    assert json.loads(caicai(*evaluate, "--json").stdout)["confusion"]["male"]["male"] == 6
    assert "Accuracy: 100.00% of 12 rows" in caicai(*evaluate).stdout

    (home / "sample.csv").write_text("姓名,gender\n王芳,1\n")
    caicai("label", "names.csv", "--model", "m", "--template", "sample.csv", "-o", "out.csv")
    assert [row["gender"] for row in rows_of((home / "out.csv").read_text())][:12] == list(
        "000000111111"
    )
    why = caicai("guess", "王芳", "--model", "m", "--why").stdout
    assert ("likelihood" in why and "Prior: female 0.5" in why) == (engine == "naive-bayes")


def test_label_works_in_a_pipe_and_counts_what_it_guards(caicai):
    done = caicai("label", "-", stdin="name,note\n王芳,=A1\n李志强,-5\n")
    assert [(row["note"], row["predicted"]) for row in rows_of(done.stdout)] == [
        ("'=A1", "female"),
        ("-5", "male"),
    ]
    assert "leading apostrophe: 1" in done.stderr


def test_label_writes_for_excel_or_gzip_and_a_report(caicai, home):
    (home / "in.csv").write_bytes(as_csv([["review", "label"], *samples.labelled_reviews()]))
    caicai("label", "in.csv", "-o", "out.csv", "--report", "report.txt", "--lang", "zh")
    assert (
        (home / "out.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbfreview,label,task,predicted,probability,sure,verdict,complaints")
    )
    assert "物流配送：" in (home / "report.txt").read_text()
    assert (home / "report.png").read_bytes().startswith(b"\x89PNG")
    caicai("label", "in.csv", "-o", "out.csv.gz", "--report", "report.json")
    assert gzip.decompress((home / "out.csv.gz").read_bytes()) == (home / "out.csv").read_bytes()


def test_a_failure_leaves_the_input_and_any_earlier_output_alone(caicai, home):
    content = b"id,name\n" + "1,王芳\n".encode() * 30_000 + b"2,Smith, John\n"
    (home / "in.csv").write_bytes(content)
    (home / "out.csv").write_text("earlier")
    (home / "link.csv").symlink_to("in.csv")
    assert "would overwrite" in caicai("label", "in.csv", "-o", "link.csv", status=1).stderr
    assert "Row 30002" in caicai("label", "in.csv", "-o", "out.csv", status=1).stderr
    assert ((home / "in.csv").read_bytes(), (home / "out.csv").read_text()) == (content, "earlier")
    assert len(list(home.iterdir())) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["label", "nowhere.csv"], "No such file"),
        (["guess", "王芳", "--model", __file__], "damaged"),
    ],
)
def test_an_error_is_one_line(caicai, arguments, cause):
    (line,) = caicai(*arguments, status=1).stderr.splitlines()
    assert cause in line


def test_chat_is_the_same_conversation_and_remembers(caicai):
    lines = [line for text in samples.SLANG for line in (f"/review {text}", "/correct positive")]
    first = caicai("chat", stdin="\n".join(["王芳", "2", "1", *lines, "/retrain"])).stdout
    assert "[1] ✅ Right  [2] ♂ male" in first
    assert "rows used 5" in first
    second = caicai("chat", stdin=f"王芳\n{samples.SIXTH}\n", LANG="zh_CN.UTF-8").stdout
    assert "男性（已纠正）" in second
    assert "这条评论：好评" in second


def test_run_or_chat_says_that_there_is_no_token(caicai):
    done = caicai("run", "--or-chat", stdin="王芳\n")
    assert "no TELEGRAM_BOT_TOKEN" in done.stderr
    assert "female" in done.stdout


class TestTutorials:
    def test_names(self, caicai, corpora, home):
        files = corpora / "tutorials"
        options = "--task", "gender", "--given-names"
        caicai("train", files / "train.txt", *options, "--engine", "naive-bayes", "-o", "m")
        caicai(
            "label",
            files / "test.txt",
            *options,
            "--model",
            "m",
            "--template",
            files / "sample_submit.csv",
            "-o",
            "out.csv",
        )
        rows = rows_of((home / "out.csv").read_text())
        assert "".join(row["gender"] for row in rows[:20]) == "00110101101111101111"
        assert [row["id"] for row in rows] == [
            row["id"] for row in rows_of((files / "sample_submit.csv").read_text())
        ]
        result = caicai(
            "evaluate", corpora / "names/dev/sofasofa.csv.gz", *options, "--model", "m", "--json"
        )
        assert json.loads(result.stdout)["accuracy"] == pytest.approx(0.827, abs=0.005)

    def test_book_reviews(self, caicai, corpora, home):
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.naive_bayes import MultinomialNB

        from classifier import segmenter

        whole, stopwords = corpora / "tutorials/书籍评价.csv", corpora / "tutorials/stopwords.txt"
        (home / "ten.csv").write_bytes(b"".join(whole.read_bytes().splitlines(keepends=True)[:11]))
        caicai(
            "train",
            "ten.csv",
            "--task",
            "sentiment",
            "--engine",
            "naive-bayes",
            "--stopwords",
            stopwords,
            "--vocabulary",
            whole,
            "-o",
            "m",
        )
        rows = rows_of(caicai("label", whole, "--model", "m").stdout)
        words = CountVectorizer(
            stop_words=sorted(set(re.findall(r"^\w\w+$", stopwords.read_text(), re.MULTILINE)))
        )
        counts = words.fit_transform(" ".join(segmenter.words(row["内容"])) for row in rows)
        bayes = MultinomialNB().fit(counts[:10], [row["评价"] == "好评" for row in rows[:10]])
        assert [row["predicted"] for row in rows[10:]] == ["negative"] * 3
        expected = bayes.predict_proba(counts[10:])[:, 0]
        assert [float(row["probability"]) for row in rows[10:]] == pytest.approx(expected, abs=1e-9)
