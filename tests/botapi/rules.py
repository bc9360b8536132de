"""What the Bot API refuses."""

import html
import re

TAG = re.compile(r"<(/?)(b|i|u|s|code|pre)>")
ENTITY = re.compile(r"&(?!(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);)")
REACTIONS = {"👍", "👎", "🤔", "❤", "🔥", "😁", "😢"}


class ApiError(Exception):
    def __init__(self, description, code=400, **parameters):
        prefix = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: "}.get(code, "")
        self.code, self.description, self.parameters = code, prefix + description, parameters


def visible_text(text, parse_mode, most=4096, may_be_empty=False):
    """The text that a reader sees. Length is counted in UTF-16 units, the stricter reading."""
    if len(text.encode()) > 32768:
        raise ApiError("text is too long")
    if parse_mode == "HTML":
        opened = []
        for closing, name in TAG.findall(text):
            if not closing:
                opened.append(name)
            elif not opened or opened.pop() != name:
                raise ApiError("can't parse entities: unmatched end tag")
        bare = TAG.sub("", text)
        if opened or "<" in bare or ">" in bare or ENTITY.search(bare):
            raise ApiError("can't parse entities: unsupported start tag or entity")
        text = html.unescape(bare)
    if not (text.strip() or may_be_empty):
        raise ApiError("message text is empty")
    if len(text.encode("utf-16-le")) // 2 > most:
        raise ApiError("message is too long")
    return text.strip()


def keyboard(markup):
    """The buttons, as rows of (label, data)."""
    rows = [
        [(b["text"], b["callback_data"]) for b in row]
        for row in (markup or {}).get("inline_keyboard", [])
    ]
    if sum(map(len, rows)) > 100 or any(len(row) > 8 for row in rows):
        raise ApiError("reply markup is too long")
    for label, data in (button for row in rows for button in row):
        if not label or not 1 <= len(data.encode()) <= 64:
            raise ApiError("BUTTON_DATA_INVALID")
    return rows


def check_commands(commands, language):
    if len(commands) > 100 or not re.fullmatch("([a-z]{2})?", language or ""):
        raise ApiError("invalid language code specified")
    for command in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", command["command"]):
            raise ApiError("BOT_COMMAND_INVALID")
        if not 1 <= len(command["description"]) <= 256:
            raise ApiError("BOT_COMMAND_DESCRIPTION_INVALID")


def check_inline_results(results):
    ids = [result["id"] for result in results]
    if (
        len(ids) > 50
        or len(set(ids)) < len(ids)
        or not all(1 <= len(i.encode()) <= 64 for i in ids)
    ):
        raise ApiError("RESULT_ID_INVALID")
    for result in results:
        content = result["input_message_content"]
        visible_text(content["message_text"], content.get("parse_mode"))
