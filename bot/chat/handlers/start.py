"""`/start` and `/help`."""

from markupsafe import Markup

from bot.chat.turn import Turn
from bot.locales import Translator
from bot.messages.quoting import lines


async def start(turn: Turn) -> None:
    """Introduce the bot."""
    _ = turn.translate
    await turn.say(lines([_introduction(_), _("/help lists what else I can do.")]))


def _introduction(_: Translator) -> Markup:
    return _(
        "I am Caicai (猜猜). Send me a name, such as 王芳, and I guess its gender. Send me a"
        " review, a list or a spreadsheet, and I say what is praise and what is a complaint. When"
        " I am wrong, tell me, and I learn."
    )


async def show_help(turn: Turn, commands: dict[str, str]) -> None:
    """List the commands that the user may use."""
    _ = turn.translate
    listed = [Markup("/{} – {}").format(name, _(summary)) for name, summary in commands.items()]
    in_groups = _("In a group, use a command, mention me or reply to me.")
    own_id = (
        _("Your user id is <code>{id}</code>.", id=turn.event.user_id)
        if turn.event.private
        else None
    )
    await turn.say(lines([_introduction(_), in_groups, "", *listed, own_id]))
