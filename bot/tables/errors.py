"""Why a file cannot be used. The message is English; chat translates its template."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.errors import InputError
from classifier import ClassifierError


class FileError(InputError):
    """A cause, as a catalogue message with its values. `advice` is for the command line only."""

    def __init__(self, template: str, advice: str = "", **values: object) -> None:
        super().__init__(template)
        self.template, self.advice, self.values = template, advice, values

    def __str__(self) -> str:
        return " ".join([self.template.format(**self.values), self.advice]).strip()


class AmbiguousError(FileError):
    """A question that the user must answer: with a button in chat, else with an option."""

    def __init__(self, template: str, option: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(template, f"Use --{option} with one of: {', '.join(choices)}")
        self.option, self.choices = option, list(choices)


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put a file's name in front of any error about it."""
    try:
        yield
    except (FileError, ClassifierError) as error:
        raise FileError("{name}: {cause}", name=path, cause=error) from None
