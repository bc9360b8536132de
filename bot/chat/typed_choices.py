"""Admins' buttons as typed commands, for an anonymous admin.

Telegram vouches for such an admin's messages. A press names the person, whom the list of admins
may leave out, so it cannot be told from any member's.
"""

from dataclasses import replace
from typing import Final

from markupsafe import Markup

from bot.chat.events import Event
from bot.locales import Translator
from bot.messages.quoting import lines
from bot.messages.replies import RefusalError, Reply

_COMMANDS: Final = ("settings", "corrections")


def with_typed_choices(_: Translator, event: Event, reply: Reply) -> Reply:
    """A reply to an event, with the command for each of its buttons if its sender needs them."""
    if not (event.anonymous_admin and event.command in _COMMANDS and reply.buttons):
        return reply
    choices = [
        Markup("<code>/{} {}</code> – {}").format(event.command, b.data.replace(":", " "), b.label)
        for row in reply.buttons
        for b in row
    ]
    offer = _("The buttons may refuse an anonymous admin. Send one of these instead:")
    return replace(reply, text=lines([reply.text, "", offer, *choices]))


def mistyped(_: Translator) -> RefusalError:
    """The refusal for a typed choice that no button offers."""
    return RefusalError(_("That is not one of my choices. Send the command alone to see them."))


def typed_choice(event: Event) -> list[str]:
    """The parts of the button's data that a command spells out, if it does."""
    return event.text.split() if event.command in _COMMANDS and not event.private else []
