"""Why a file cannot be used. The message is English; chat translates its template."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.errors import InputError
from bot.locales import translatable
from classifier import ClassifierError


class FileError(InputError):
    """A cause, as a catalogue message with its values. `advice` is for the command line only."""

    def __init__(self, template: str, advice: str = "", **values: object) -> None:
        super().__init__(template)
        self.template, self.advice, self.values = template, advice, values

    def __str__(self) -> str:
        return " ".join([self.template.format(**self.values), self.advice]).strip()


class AmbiguousError(FileError):
    """A question that the user must answer: with a button in chat, else with an option.

    `examples` holds, for each choice, a line of the file as that choice would read it.
    """

    file = ""
    """Which of several files it is about."""

    def __init__(
        self,
        template: str,
        option: str = "",
        choices: Sequence[str] = (),
        examples: Mapping[str, str] | None = None,
    ) -> None:
        self.option, self.choices, self.examples = option, list(choices), dict(examples or {})
        listed = "".join(f"\n  {choice:<8} {line}" for choice, line in self.examples.items())
        super().__init__(
            template, f"Use --{option} with one of:{listed or ' ' + ', '.join(choices)}"
        )


def not_a_table() -> FileError:
    """The refusal of a format that is not read."""
    return FileError(
        translatable(
            "I read CSV, TSV, TXT, JSON, XLSX, XLS, RIS and BibTeX, and this is none of them."
        )
    )


def wrong_encoding(name: str) -> FileError:
    """The refusal of an encoding that the file is plainly not in."""
    message = translatable("The file is not {name} text. Save it again as UTF-8.")
    return FileError(message, "Or name its encoding with --encoding.", name=name)


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put a file's name in front of any error about it."""
    try:
        yield
    except (FileError, ClassifierError) as error:
        raise FileError("{name}: {cause}", name=path, cause=error) from None
