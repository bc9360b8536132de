"""Guesses the gender of a name and the sentiment of a review. See docs/python-api.md.

>>> import classifier
>>> classifier.shipped("gender").guess("王芳").label
'female'
>>> classifier.shipped("sentiment").predict(["很好吃", "太慢了"]).labels.tolist()
['positive', 'negative']
>>> classifier.route(["王芳", "很好吃", "明天几点开会"])
['gender', 'sentiment', 'none']
"""

from classifier.catalogue import from_bytes, load, shipped, train
from classifier.characters import fold
from classifier.contrast import Clause, contrast
from classifier.countries import country_named
from classifier.disagreement import country_differences
from classifier.errors import ClassifierError, EncoderError, ModelFileError, TrainingError
from classifier.evaluation import Evaluation, evaluate
from classifier.examples import Examples
from classifier.hints import NO_HINTS, Hints
from classifier.model import Model
from classifier.names.reader import are_given_names
from classifier.predictions import Explanation, Part, Prediction, Predictions
from classifier.routing import NONE, Message, read_message, route
from classifier.tasks import GENDER, SENTIMENT, TASKS, Task
from classifier.validation import Validation, cross_validate
from classifier.verdicts import MIXED, NEUTRAL, UNISEX, UNKNOWN, UNSURE

__all__ = [
    "GENDER",
    "MIXED",
    "NEUTRAL",
    "NONE",
    "NO_HINTS",
    "SENTIMENT",
    "TASKS",
    "UNISEX",
    "UNKNOWN",
    "UNSURE",
    "ClassifierError",
    "Clause",
    "EncoderError",
    "Evaluation",
    "Examples",
    "Explanation",
    "Hints",
    "Message",
    "Model",
    "ModelFileError",
    "Part",
    "Prediction",
    "Predictions",
    "Task",
    "TrainingError",
    "Validation",
    "are_given_names",
    "contrast",
    "country_differences",
    "country_named",
    "cross_validate",
    "evaluate",
    "fold",
    "from_bytes",
    "load",
    "read_message",
    "route",
    "shipped",
    "train",
]
