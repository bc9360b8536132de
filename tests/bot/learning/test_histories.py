"""Whatever people and the operator do, in whatever order, nothing that was removed comes back."""

import random
from dataclasses import dataclass, field

import numpy as np
import pytest

import classifier
from bot.background.pools import Pools
from bot.learning import exchange
from bot.learning.bases import load_bases
from bot.learning.gate import Gate
from bot.learning.layers import Layers
from bot.learning.rows import training_rows
from bot.settings import Settings
from storage.schema import metadata
from tests import operating
from tests.botapi import updates
from tests.samples import SLANG
from tests.sheets import as_csv
from tests.world import ADMIN, World

USERS = (6_100_000_001, 6_200_000_002, ADMIN)
GROUP, SUPERGROUP = -77, -1_000_000_000_077


@dataclass
class History:
    """Acts through the chat, and keeps its own account of what has been taken back.

    Every correction is of a text of its own, so a text names its vote.
    """

    world: World
    chance: random.Random
    home: object
    group: int = GROUP
    votes: dict = field(default_factory=dict)  # Text: its corrector, its author, and if in private.
    deleted: set = field(default_factory=set)
    erased: set = field(default_factory=set)  # Their votes stay, as hashes.
    left: set = field(default_factory=set)  # Forgotten, and not seen since.
    withdrew: set = field(default_factory=set)
    banned: set = field(default_factory=set)
    backups: list = field(default_factory=list)
    exports: list = field(default_factory=list)
    text_of: dict = field(default_factory=dict)  # By uid.

    def someone(self):
        user_id = self.chance.choice(USERS)
        self.left.discard(user_id)
        return self.world.user(user_id, self.chance.choice([user_id, self.group]))

    async def agree(self, user):
        self.left.discard(user.id)
        self.withdrew.discard((user.id, user.chat_id > 0))
        await user.agree()

    async def correct(self):
        user, text = self.someone(), f"{self.chance.choice(SLANG)}{len(self.votes)}"
        author = (
            user if user.chat_id > 0 else self.world.user(self.chance.choice(USERS), self.group)
        )
        for person in user, author:
            await self.agree(person)
        written = updates.message(self.world.telegram, author.id, user.chat_id, text)
        answer = await user.ask("/review", reply_to=written)
        await user.ask(f"/correct {self.chance.choice(['negative', 'neutral'])}", reply_to=answer)
        self.votes[text] = user.id, author.id, user.chat_id > 0
        self.text_of |= {v.uid: text for v in await self.world.corrections() if v.text == text}

    async def undo(self):
        user = self.someone()
        own = await self.world.corrections(user_id=user.id, chat_id=user.chat_id)
        self.deleted |= {self.text_of[vote.uid] for vote in own[-1:]}
        await user.ask("/undo")

    async def withdraw(self):
        user = self.someone()
        await user.ask("/privacy withdraw")
        self.withdrew.add((user.id, user.chat_id > 0))
        for text, (corrector, author, private) in self.votes.items():
            if private == (user.chat_id > 0) and user.id in (corrector, author):
                (self.deleted if corrector == user.id else self.erased).add(text)

    async def forget(self):
        user = self.someone()
        await user.ask("/forget confirm")
        self.left.add(user.id)
        self.withdrew |= {(user.id, True), (user.id, False)}
        self.deleted |= {text for text, (*people, _) in self.votes.items() if user.id in people}

    async def ban(self):
        user_id = self.chance.choice(USERS[:2])
        await self.as_admin(f"/{'unban' if user_id in self.banned else 'ban'} {user_id}")
        self.banned ^= {user_id}

    async def retrain(self):
        await self.as_admin("/retrain")

    async def as_admin(self, command):
        await self.world.user(ADMIN).send(command)

    async def send_file(self):
        rows = [["name", "review"], ["王芳", "很好吃"]]  # It asks which column.
        await self.someone().upload("a.csv", as_csv(rows), "@caicai_bot")

    async def upgrade_group(self):
        if self.group == GROUP:
            await self.world.user(ADMIN, GROUP).send(migrate_to_chat_id=SUPERGROUP)
            self.group = SUPERGROUP

    async def back_up(self):
        name = self.home / f"copy{len(self.backups)}"
        self.backups.append(operating.back_up(self.world, name.with_suffix(".db")))
        self.exports.append(await operating.export(self.world, name.with_suffix(".csv")))

    async def restore(self):
        await operating.restore(self.chance.choice(self.backups))

    async def import_corrections(self):
        await exchange.load(self.world.store, self.chance.choice(self.exports))

    async def check(self):
        await self.check_rows()
        await self.check_layers()

    async def check_rows(self):
        for vote in await self.world.corrections():
            text = self.text_of[vote.uid]
            assert text not in self.deleted
            assert vote.text == (None if text in self.erased else text)
            assert vote.chat_id in (vote.user_id, self.group)
        exported = {row["text"] for row in await operating.exported_rows(self.world)}
        assert not exported & (self.deleted | self.erased)
        async with self.world.store.read() as tx:
            assert set(await tx.people.banned()) == self.banned
            consents = {(user, chat > 0) for user, chat in await tx.people.every_consent()}
            assert not consents & self.withdrew
            for table in metadata.sorted_tables:  # Of someone who left, only a ban is kept.
                cells = {
                    cell for row in await tx.connection.execute(table.select()) for cell in row
                }
                assert not cells & (
                    self.left - self.banned if table.name == "people" else self.left
                )

    async def check_layers(self):
        """Each live layer is just what its rows give, and every one of those may be trained on."""
        store, task = self.world.store, classifier.SENTIMENT
        layers = Layers(store, load_bases(Settings()), Gate({}), Pools().refits)
        async with store.read() as tx:
            active = await tx.versions.active([self.group, *USERS])
            held = {scope: await tx.versions.row_ids(version) for scope, version in active.items()}
        allowed = [v for v in await self.world.corrections() if v.user_id not in self.banned]
        for scope, ids in held.items():
            votes = [vote for vote in allowed if vote.id in ids]
            assert len(votes) == len(ids)
            beneath, live = await layers.beneath(scope, active), await layers.stack(scope, active)
            if live is not beneath:
                layer = beneath.model.learn(training_rows(task, scope, votes))
                found = [
                    m.predict(self.votes) for m in (live.model, beneath.model.with_layer(layer))
                ]
                assert np.array_equal(found[0].scores, found[1].scores)
                assert np.array_equal(found[0].middles, found[1].middles)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_nothing_that_was_removed_comes_back(world, quick_files, home, seed):
    chance = random.Random(seed)
    history = History(world, chance, home)
    weights = {
        history.correct: 9,
        history.undo: 2,
        history.withdraw: 2,
        history.forget: 1,
        history.ban: 1,
        history.retrain: 3,
        history.send_file: 1,
        history.upgrade_group: 1,
        history.back_up: 3,
        history.restore: 3,
        history.import_corrections: 2,
    }
    opening = [history.correct] * 4 + [history.retrain, history.back_up]
    for step in opening + chance.choices(list(weights), list(weights.values()), k=40):
        await step()
        await history.check()
    assert history.deleted
