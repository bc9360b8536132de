"""The peers, each as a function from texts to labels."""

import re
import warnings
from pathlib import Path

FASTTEXT_FILE = Path(".cache/fasttext.bin")
FASTTEXT_SETTING = {"wordNgrams": 3, "dim": 10, "epoch": 5}
"""The best of five ordinary settings, on the Chinese dev sets."""
_UNIT = re.compile(r"[a-z0-9']+|\S")


def ngender(names):
    import ngender

    def guess(name):
        try:
            return ngender.guess(name)[0]
        except (AssertionError, ZeroDivisionError):
            return "unknown"

    return [guess(name) for name in names]


def gender_guesser(surname_first):
    from gender_guesser.detector import Detector

    detector = Detector(case_sensitive=False)
    return lambda names: [
        detector.get_gender(name.split()[-surname_first]).removeprefix("mostly_") for name in names
    ]


def snownlp(texts):
    with warnings.catch_warnings(action="ignore"):
        from snownlp import SnowNLP

    return ["positive" if SnowNLP(text).sentiments > 0.5 else "negative" for text in texts]


def vader(texts):
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    scores = map(SentimentIntensityAnalyzer().polarity_scores, texts)
    return ["positive" if score["compound"] >= 0.05 else "negative" for score in scores]


class FastText:
    """Fitted on the same rows and units as ours: Han characters and Latin words."""

    def __init__(self):
        import fasttext

        self._model = fasttext.FastText._FastText(str(FASTTEXT_FILE))

    @classmethod
    def trained(cls, corpora):
        import fasttext

        if not FASTTEXT_FILE.exists():
            rows = corpora.fitting_reviews().query("target != 0.5").sample(frac=1, random_state=0)
            FASTTEXT_FILE.parent.mkdir(exist_ok=True)
            lines = FASTTEXT_FILE.with_suffix(".txt")
            lines.write_text(
                "".join("__label__" + rows.label + " " + rows.text.map(cls.tokenise) + "\n"),
                encoding="utf-8",
            )
            model = fasttext.train_supervised(str(lines), **FASTTEXT_SETTING, thread=1, verbose=0)
            model.save_model(str(FASTTEXT_FILE))
            lines.unlink()
        return cls()

    @staticmethod
    def tokenise(text):
        return " ".join(_UNIT.findall(text.lower()))

    def __call__(self, texts):
        labels, _ = self._model.predict([self.tokenise(text) for text in texts])
        return [label[0][9:] for label in labels]
