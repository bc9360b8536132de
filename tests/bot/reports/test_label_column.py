import pytest

from bot.reports.training_data import read_training_data
from bot.tables.errors import FileError
from classifier import GENDER, SENTIMENT

TWO_LABEL_COLUMNS = """review_text,rating,sentiment_label_vader
Great app and very fast,5,POSITIVE
Love it,5,POSITIVE
Great job breaking the app it crashes every time,1,POSITIVE
Terrible and slow,1,NEGATIVE
It never opens,1,NEUTRAL
Works very well,4,POSITIVE
"""


@pytest.fixture
def read(tmp_path):
    def labels(content, task=SENTIMENT, column=None):
        (path := tmp_path / "a.csv").write_text(content, encoding="utf-8")
        return read_training_data([path], task, label_column=column).labels

    return labels


@pytest.mark.parametrize("heading", ["sentiment_label_vader", "sentiment", "模型结果", "tone"])
def test_labels_that_may_be_guesses_are_asked_about(read, heading):
    content = TWO_LABEL_COLUMNS.replace("sentiment_label_vader", heading)
    with pytest.raises(FileError, match=f"--label-column with one of: rating, {heading}"):
        read(content)
    assert read(content, column="rating").count("negative") == 3
    assert read(content, column=heading).count("negative") == 1


@pytest.mark.parametrize(
    ("task", "content"),
    [
        (GENDER, "name,predicted_gender\nAnna,female\nJohn,male\n"),
        (GENDER, "name,gender,probability\nAnna,female,0.98\nJohn,male,0.99\n"),
        (SENTIMENT, "text,label,score\nLove it,POSITIVE,0.99\nAwful,NEGATIVE,0.97\n"),
    ],
)
def test_a_tools_own_output_is_asked_about(read, task, content):
    with pytest.raises(FileError, match="--label-column"):
        read(content, task)


@pytest.mark.parametrize(
    "content",
    [
        "review,label,pred\nLove it,1,negative\nAwful,0,positive\n",
        "review,sentiment,human_label\nLove it,neg,pos\nAwful,pos,neg\n",
        "review,label,predicted,probability\nLove it,pos,negative,0.6\nAwful,neg,positive,0.7\n",
        "review,rating,sentiment\nLove it,5,positive\nAwful,1,negative\n",
        "review,rating,label\nLove it,1,positive\nAwful,5,negative\n",
    ],
)
def test_true_labels_are_found_beside_others(read, content):
    assert read(content) == ["positive", "negative"]


@pytest.mark.parametrize("form", ["({})", "（{}）", "【{}】", "[ {} ]", "'{}'"])
def test_labels_in_brackets(read, form):
    rows = zip(["王秀芳", "李建军", "刘美玲", "张国强"], "女男女男", strict=True)
    content = "姓名,性别\n" + "".join(f"{name},{form.format(sex)}\n" for name, sex in rows)
    assert read(content, GENDER) == ["female", "male"] * 2
