"""A strict Bot API server on the loopback address, with latency and errors on demand."""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web

from tests.botapi import rules
from tests.botapi.rules import ApiError

TOKEN = "123456789:AAtest-token_that-must-never-be-logged"
ME = {"id": 123456789, "is_bot": True, "first_name": "Caicai", "username": "caicai_bot"}
JSON_FIELDS = {
    "chat_id",
    "from_chat_id",
    "message_thread_id",
    "direct_messages_topic_id",
    "reply_markup",
    "reply_parameters",
}
# Refusals that follow from the state of a chat or a file, and not from a fault in the bot.
NO_FAULT = re.compile(
    "not modified|not found|too big|Too Large|not enough rights|protected content"
)


@dataclass
class Sent:
    """A message from the bot, as it stands now."""

    chat_id: int
    id: int
    text: str
    buttons: list
    params: dict
    at: float = field(default_factory=time.perf_counter)
    file: tuple[str, bytes] | None = None
    edits: int = 0
    relayed: str | None = None  # "forward" or "copy", if it is a member's message.

    @property
    def headline(self):
        return self.text.partition("\n")[0]

    def data(self, label):
        """The data of the one button whose label holds these words."""
        pattern = re.compile(rf"(?<![a-z]){re.escape(label)}")
        (data,) = [data for row in self.buttons for text, data in row if pattern.search(text)]
        return data


def chat_json(chat_id):
    if chat_id > 0:
        return {"id": chat_id, "type": "private"}
    kind = "supergroup" if chat_id < -(10**12) else "group"
    return {"id": chat_id, "type": kind, "title": f"Shop {-chat_id % 1000}"}


class Telegram:
    def __init__(self):
        self.url = ""
        self.token = TOKEN
        self.latency = 0.0
        self.faults = defaultdict(
            deque
        )  # By method: an ApiError, a raw response, or seconds to hang.
        self.pending = deque()
        self.sent = defaultdict(list)
        self.on_sent = lambda _message: None
        self.keep = True
        self.toasts = {}
        self.reactions = {}
        self.inline_answers = {}
        self.menus = {}
        self.files = {}
        self.admins = defaultdict(set)
        self.hidden_admins = defaultdict(set)  # Anonymous ones, whom the list leaves out.
        self.privacy_mode = False
        self.posted = {}  # Members' texts in groups, by chat and message.
        self.protected = set()  # The groups that forbid forwarding.
        self.muted = set()  # The groups in which the bot may not write.
        self.blocked = set()
        self.migrated = {}
        self.forbidden = defaultdict(set)  # By chat: "document" or "photo".
        self.direct_messages = set()  # The chats that are a channel's direct messages.
        self.upload_limit = 50 << 20
        self.uploads = 0
        self.folder = None  # A self-hosted server's, with --local. It serves no files over HTTP.
        self.refusals = []  # Calls that broke a rule: each is a fault in the bot.
        self.webhook = {}
        self.polls = 0
        self.webhook_calls = 0
        self.ids = itertools.count(1)
        self._update_ids = itertools.count(500)
        self._news = asyncio.Event()
        self._poller = None

    @asynccontextmanager
    async def running(self, port=0):
        app = web.Application(client_max_size=200 << 20)
        app.add_routes(
            [
                web.post("/bot{token}/{method}", self._call),
                web.get("/file/bot{token}/{path:.*}", self._download),
            ]
        )
        runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True
        )
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    def push(self, **content):
        update = {"update_id": next(self._update_ids), **content}
        message = content.get("message") or content.get("edited_message")
        with suppress(KeyError, TypeError):  # Some tests send malformed ones.
            if message["chat"]["id"] < 0:
                text = message.get("text") or message.get("caption", "")
                self.posted[message["chat"]["id"], message["message_id"]] = text
        self.pending.append(update)
        self._news.set()
        return update

    async def deliver(self, urls, connections=1):
        """Post pending updates until cancelled, each until it gets a 200, as a webhook does."""
        targets = itertools.cycle(urls)
        busy = set()

        def chat_of(update):
            content = update.get("message") or update.get("callback_query", {}).get("message")
            return content["chat"]["id"] if content else None

        async def work(session):
            while True:
                update = next((u for u in self.pending if chat_of(u) not in busy), None)
                if not (update and self.webhook):
                    await asyncio.sleep(0.005)
                    continue
                busy.add(chat_of(update))
                headers = {"X-Telegram-Bot-Api-Secret-Token": self.webhook["secret_token"]}
                with suppress(aiohttp.ClientError):
                    async with session.post(
                        next(targets), json=update, headers=headers
                    ) as response:
                        if response.status == 200:
                            self.pending.remove(update)
                if update in self.pending:
                    await asyncio.sleep(0.02)
                busy.discard(chat_of(update))

        async with aiohttp.ClientSession() as session:
            await asyncio.gather(*(work(session) for _ in range(connections)))

    async def _call(self, request):
        method = request.match_info["method"]
        if request.content_type == "application/json":
            params = await request.json()
        else:
            form = await request.post()
            structured = JSON_FIELDS | {"offset", "timeout", "limit", "allowed_updates"}
            params = {k: json.loads(v) if k in structured else v for k, v in form.items()}
        if self.latency:
            await asyncio.sleep(self.latency)
        try:
            if request.match_info["token"] != self.token:
                raise ApiError("Unauthorized", 401)
            if self.faults[method]:
                fault = self.faults[method].popleft()
                if isinstance(fault, ApiError):
                    raise fault
                if isinstance(fault, web.Response):
                    return fault
                await asyncio.sleep(fault)
            return web.json_response({"ok": True, "result": await self._dispatch(method, params)})
        except ApiError as error:
            body = {"ok": False, "error_code": error.code, "description": error.description}
            return web.json_response(body | {"parameters": error.parameters}, status=error.code)

    async def _dispatch(self, method, params):
        handler = getattr(self, "_" + re.sub("([A-Z])", r"_\1", method).lower(), None)
        if handler is None:
            self.refusals.append(method)
            raise ApiError("Not Found", 404)
        chat_id = params.get("chat_id")
        if chat_id in self.blocked:
            raise ApiError("bot was blocked by the user", 403)
        if chat_id in self.migrated:
            raise ApiError(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=self.migrated[chat_id],
            )
        try:
            result = handler(params)
        except ApiError as error:
            if not NO_FAULT.search(error.description):
                self.refusals.append(f"{method}: {error.description}")
            raise
        return await result if asyncio.iscoroutine(result) else result

    async def _download(self, request):
        if (
            self.folder
            or request.match_info["token"] != self.token
            or request.match_info["path"] not in self.files
        ):
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["path"]])

    def _get_me(self, _params):
        return ME | {"can_read_all_group_messages": not self.privacy_mode}

    async def _get_updates(self, params):
        if self.webhook:
            raise ApiError("can't use getUpdates method while webhook is active", 409)
        self.polls += 1
        self._poller = me = object()
        self._news.set()  # Ends any other poll.
        while self.pending and self.pending[0]["update_id"] < params.get("offset", 0):
            self.pending.popleft()
        if not self.pending:
            self._news = asyncio.Event()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), params.get("timeout", 0))
        if self._poller is not me:
            raise ApiError("terminated by other getUpdates request", 409)
        allowed = set(params.get("allowed_updates") or ())
        batch = itertools.islice(self.pending, params.get("limit", 100))
        return [update for update in batch if not allowed or allowed & set(update)]

    def _delete_webhook(self, _params):
        self.webhook = {}
        return True

    def _set_webhook(self, params):
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", params.get("secret_token", "")):
            raise ApiError("secret token contains unallowed characters")
        self.webhook = params
        self.webhook_calls += 1
        return True

    def _get_webhook_info(self, _params):
        url = self.webhook.get("url", "")
        return {
            "url": url,
            "has_custom_certificate": False,
            "pending_update_count": len(self.pending),
        }

    def _set_my_commands(self, params):
        rules.check_commands(params["commands"], params.get("language_code"))
        scope = params["scope"]
        key = scope.get("chat_id", scope["type"]), params.get("language_code")
        self.menus[key] = {
            command["command"]: command["description"] for command in params["commands"]
        }
        return True

    def _post(self, params, text, file=None, relayed=None):
        chat_id = params["chat_id"]
        if chat_id in self.muted:
            raise ApiError("not enough rights to send text messages to the chat")
        if chat_id in self.direct_messages and "direct_messages_topic_id" not in params:
            raise ApiError("channel direct messages topic must be specified")
        message = Sent(
            chat_id,
            next(self.ids),
            text,
            rules.keyboard(params.get("reply_markup")),
            params,
            file=file,
            relayed=relayed,
        )
        if self.keep:
            self.sent[chat_id].append(message)
        self.on_sent(message)
        return self._as_json(message)

    def _as_json(self, message):
        shown = {
            "message_id": message.id,
            "date": int(time.time()),
            "chat": chat_json(message.chat_id),
        }
        markup = {"reply_markup": message.params["reply_markup"]} if message.buttons else {}
        return shown | markup | {"from": ME, "text": message.text}

    def _send_message(self, params):
        return self._post(params, rules.visible_text(params["text"], params.get("parse_mode")))

    def _relay(self, params, how):
        if (text := self.posted.get((params["from_chat_id"], params["message_id"]))) is None:
            raise ApiError(f"message to {how} not found")
        return self._post(params, text, relayed=how)

    def _forward_message(self, params):
        if params["from_chat_id"] in self.protected:
            raise ApiError("message has protected content and can't be forwarded")
        return self._relay(params, "forward")

    def _copy_message(self, params):
        """TDLib lets a bot copy even protected content."""
        return {"message_id": self._relay(params, "copy")["message_id"]}

    def _send_document(self, params, kind="document"):
        caption = rules.visible_text(
            params.get("caption", ""), params.get("parse_mode"), 1024, True
        )
        upload = params.pop(kind)
        with upload.file:
            content = upload.file.read()
        self.uploads += 1
        if len(content) > self.upload_limit:
            raise ApiError("Request Entity Too Large", 413)
        if kind in self.forbidden[params["chat_id"]]:
            raise ApiError(f"not enough rights to send {kind}s to the chat")
        return self._post(params, caption, (upload.filename, content))

    def _send_photo(self, params):
        return self._send_document(params, "photo")

    def _edit_message_text(self, params):
        found = [m for m in self.sent[params["chat_id"]] if m.id == params["message_id"]]
        if not found:
            raise ApiError("message to edit not found")
        message = found[0]
        text = rules.visible_text(params["text"], params.get("parse_mode"))
        buttons = rules.keyboard(params.get("reply_markup"))
        if (text, buttons) == (message.text, message.buttons):
            raise ApiError("message is not modified")
        message.text, message.buttons, message.params = text, buttons, message.params | params
        message.edits += 1
        return self._as_json(message)

    def _answer_callback_query(self, params):
        if len(params.get("text", "")) > 200:
            raise ApiError("MESSAGE_TOO_LONG")
        self.toasts[params["callback_query_id"]] = params.get("text", "")
        return True

    def _answer_inline_query(self, params):
        rules.check_inline_results(params["results"])
        self.inline_answers[params["inline_query_id"]] = params
        return True

    def _set_message_reaction(self, params):
        (reaction,) = params["reaction"]
        if reaction["emoji"] not in rules.REACTIONS:
            raise ApiError("REACTION_INVALID")
        self.reactions[params["message_id"]] = reaction["emoji"]
        return True

    def _get_chat_administrators(self, params):
        return [
            {
                "status": "creator",
                "is_anonymous": False,
                "user": {"id": user_id, "is_bot": False, "first_name": "A"},
            }
            for user_id in self.admins[params["chat_id"]]
        ]

    def _get_chat_member(self, params):
        chat_id, user_id = params["chat_id"], params["user_id"]
        is_admin = user_id in self.admins[chat_id] | self.hidden_admins[chat_id]
        user = {"id": user_id, "is_bot": False, "first_name": "A"}
        return {"status": "administrator" if is_admin else "member", "user": user}

    def _get_file(self, params):
        file_id = params["file_id"]
        if file_id not in self.files:
            raise ApiError("file not found")
        if len(self.files[file_id]) > 20 << 20:
            raise ApiError("file is too big")
        path = f"{self.folder}/{file_id}" if self.folder else file_id
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": path}
