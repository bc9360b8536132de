"""The errors that the library raises for bad input. Each message names the cause."""


class ClassifierError(ValueError):
    """Input that the library cannot use."""


class ModelFileError(ClassifierError):
    """A model file that is missing, damaged or from a newer release."""


class TrainingError(ClassifierError):
    """Rows or options from which no model can be made."""


class EncoderError(ClassifierError):
    """The encoder cannot be loaded."""
