"""An explanation in words, for `/why` and `caicai guess --why`."""

from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from bot.locales import Translator, words
from bot.messages.quoting import quote
from classifier import Explanation, Task
from classifier.glossary import Meaning

_MOST_PARTS: Final = 12


def explanation_lines(
    _: Translator, task: Task, explanation: Explanation, terms: Sequence[Meaning] = ()
) -> list[Markup]:
    """A line for each part. The weights shown add up to the score, and the shares to 100%."""
    first, second = (words.word(_, label) for label in task.labels)

    def line(what: Markup, weight: float, share: float) -> Markup:
        side = task.labels[weight > 0]
        return Markup("{} {} {:+.2f} · {:.0%}").format(words.icon(side), what, weight, share)

    def under_each(values: tuple[float, float]) -> Markup:
        return Markup("{} {:.4g}, {} {:.4g}").format(first, values[0], second, values[1])

    if explanation.stated:
        return [_("The title says so, whatever the name.")]
    found = []
    if terms:
        named = _(", ").join(words.meaning(_, own) for own in terms[:_MOST_PARTS])
        taught = _("Taught in this chat: {terms}", terms=named)
        found.append(line(taught, explanation.taught, explanation.share(explanation.taught)))
    for part in explanation.parts[:_MOST_PARTS]:
        found.append(line(quote(part.text, 24), part.weight, explanation.share(part.weight)))
        if part.likelihoods:
            found[-1] += _(" · likelihood: {each}", each=under_each(part.likelihoods))
    if rest := [part.weight for part in explanation.parts[_MOST_PARTS:]]:
        share = sum(map(explanation.share, rest))
        found.append(line(_("{count} weaker parts", count=len(rest)), sum(rest), share))
    for what, weight in (
        (_("the encoder's second opinion"), explanation.second_opinion),
        (_("the starting point"), explanation.base),
    ):
        if weight:
            found.append(line(what, weight, explanation.share(weight)))
    if explanation.priors:
        found.append(_("Prior: {each}", each=under_each(explanation.priors)))
    total = _(
        "Score {score}: the log-odds of {second} against {first}.",
        score=f"{explanation.score:+.2f}",
        first=first,
        second=second,
    )
    return [*found, total]
