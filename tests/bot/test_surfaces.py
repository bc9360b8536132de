"""Given the same model, hints and corrections, every surface gives the same verdict."""

import json
import random
import re

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from classifier import TASKS
from tests.botapi import updates
from tests.samples import BLAME, PRAISE, SLANG
from tests.world import ADMIN, GROUP, until

COMMANDS = {"gender": "/name", "sentiment": "/review"}
REACTIONS = {"positive": "👍", "negative": "👎", "neutral": "🤔", "mixed": "🤔", "unsure": "🤔"}


def verdict_in(line):
    found = re.search(r"unsure|unisex|neutral|mixed|unknown", line)
    return (found or re.search(r"\b(female|male|positive|negative)\b", line))[0]


def made_up_texts(chance):
    names = {
        chance.choice("王李陈林") + chance.choice("晓子文") + chance.choice("宁芳强涵")
        for _ in range(6)
    }
    reviews = {"，".join(chance.sample(PRAISE + BLAME, 2)) for _ in range(5)}
    return {
        "gender": [*sorted(names), "Grace Kelly", "Wang Wei"],
        "sentiment": [*sorted(reviews), *chance.sample(SLANG, 2), "The food was cold"],
    }


async def in_chat(world, member, texts):
    """Each text's headline, once messages, `/why`, a list, files and reactions have agreed."""
    headlines, telegram = {}, world.telegram
    for task, command in COMMANDS.items():
        for text in texts[task]:
            headlines[text] = (await member.ask(f"{command} {text}")).headline
        assert (await member.ask(f"/why {text}")).headline == headlines[text]
        rows = await member.label(texts[task], command)
        assert [row["verdict"] for row in rows] == [verdict_in(headlines[t]) for t in texts[task]]
        assert all((row["sure"] == "true") == (row["verdict"] == row["predicted"]) for row in rows)

    listed = (await member.ask("/name " + "、".join(texts["gender"]))).text.split("\n")[2:-1]
    assert list(map(verdict_in, listed)) == [verdict_in(headlines[t]) for t in texts["gender"]]

    reviews = [text for text in texts["sentiment"] if text not in SLANG]  # Those read as talk.
    posted = {member.post(text)["message_id"]: text for text in reviews}
    await until(lambda: posted.keys() <= telegram.reactions.keys())
    for message_id, text in posted.items():
        assert telegram.reactions[message_id] == REACTIONS[verdict_in(headlines[text])]
    return headlines


async def inline(telegram, text, task):
    query_id = str(next(telegram.ids))
    query = {"id": query_id, "from": updates.user_json(42), "query": text, "offset": ""}
    telegram.push(inline_query=query)
    results = (await until(lambda: telegram.inline_answers.get(query_id)))["results"]
    return next(r["title"] for r in results if f"This {COMMANDS[task][1:]}" in r["title"])


def on_the_command_line(home, texts, task):
    guessed = CliRunner().invoke(app, ["guess", *texts, "--task", task, "--json"]).stdout
    (home / "in.txt").write_text("\n".join(texts), encoding="utf-8")
    CliRunner().invoke(app, ["label", "in.txt", "--task", task, "-o", "out.jsonl"])
    labelled = map(json.loads, (home / "out.jsonl").read_text(encoding="utf-8").splitlines())
    verdicts = [row["verdict"] for row in json.loads(guessed)]
    assert [row["verdict"] for row in labelled] == verdicts
    return verdicts


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
async def test_every_surface_agrees_and_undoing_everything_gives_the_first_answers_back(
    world, quick_files, home, seed
):
    chance = random.Random(seed)
    texts = made_up_texts(chance)
    async with world.store.write() as tx:
        await tx.chats.set(GROUP, auto_label=True)
    members = [await world.user(user_id, GROUP).agree() for user_id in (42, 43, 44)]

    first = await in_chat(world, members[0], texts)
    for task, own in texts.items():  # These two surfaces know no chat's corrections.
        assert [await inline(world.telegram, text, task) for text in own] == [first[t] for t in own]
        assert on_the_command_line(home, own, task) == [verdict_in(first[text]) for text in own]

    for _ in range(20):
        member, task = chance.choice(members), chance.choice(list(TASKS))
        text = chance.choice(texts[task]) + chance.choice(["", "", "。", " !"])
        answer = await member.ask(f"{COMMANDS[task]} {text}")
        label = chance.choice(["right", *TASKS[task].targets])
        await member.ask(f"/correct {label}", reply_to=answer)
        if chance.random() < 0.1:
            await world.user(ADMIN).ask("/retrain")
    await world.user(ADMIN).ask("/retrain")
    assert await in_chat(world, members[0], texts) != first

    for vote in chance.sample(votes := await world.corrections(), len(votes)):
        await world.user(vote.user_id, GROUP).ask("/undo")
    assert await in_chat(world, members[0], texts) == first
