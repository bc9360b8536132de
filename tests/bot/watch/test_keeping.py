"""What watching keeps, and for how long."""

import logging
import time

import pytest

from storage import DAY, now
from storage.cipher import Cipher
from storage.retention import purge
from tests.operating import back_up, restore
from tests.watching import (
    COLD,
    CUSTOMER,
    GOOD,
    HOURS,
    OWNER,
    PARTNER,
    RUDE,
    Shop,
    all_that_is_stored,
    kept,
    plant,
    quiet,
)
from tests.world import GROUP, open_default_store, until


@pytest.mark.parametrize("count", [120, pytest.param(10_000, marks=pytest.mark.slow)])
async def test_no_watched_text_is_kept_anywhere_even_decrypted(
    shop, home, caplog, monkeypatch, quick_digests, count
):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "storage")
    world, sealed, seal = shop.world, [], Cipher.seal
    # Whatever was encrypted at any moment, so that a row that came and went would show too.
    monkeypatch.setattr(Cipher, "seal", lambda own, data: sealed.append(data) or seal(own, data))
    texts = COLD, RUDE, GOOD, HOURS
    for number in range(count):
        more = {"photo": [{}]} if number % 5 == 0 else {}
        shop.member(1_000 + number % 300).post(f"{texts[number % 4]} zqx{number}", **more)
    await until(lambda: not world.telegram.pending, 300)
    await quiet(world)
    assert f"Messages: {count:,}" in (await shop.private().ask("/digest")).text
    assert (await kept(world.store))["remarks"] > count / 2

    files = [back_up(world, home / "backup.db"), *(home / "data").iterdir()]
    assert any(file.name.endswith("-wal") and file.stat().st_size for file in files)
    places = [file.read_bytes() for file in files]
    places += [*sealed, caplog.text.encode(), (await all_that_is_stored(world.store)).encode()]
    assert b"Shop 890" in places[-1]
    signs = ["zqx", *(text[:3] for text in texts), *(ascii(text[:3])[1:-1] for text in texts)]
    assert not [sign for sign in signs for place in places if sign.encode() in place]
    assert await world.corrections() == []


async def test_ids_go_after_thirty_days_and_so_does_an_admin_out_of_reach(shop, monkeypatch):
    store = shop.world.store
    await shop.hear(COLD)
    await plant(store, [("praise", "taste")], at=time.time() + 2 * DAY)
    await shop.world.stop()
    later = now() + 31 * DAY
    monkeypatch.setattr("storage.retention.now", lambda: later)
    await purge(store)
    assert await kept(store) == {"watched_groups": 1, "watchers": 1, "remarks": 1}
    async with store.write() as tx:
        await tx.watches.set(GROUP, OWNER, unreachable_since=now())
    await purge(store)
    assert await kept(store) == {}


async def test_a_restore_brings_back_no_ended_watch_and_ends_none(shop, home):
    world = shop.world
    await shop.watch(PARTNER)
    ended = await Shop(world, -55).watch()
    for group in shop, ended:
        await group.hear(COLD)
    await shop.hear(RUDE, by=71)
    backup = back_up(world, home / "backup.db")
    await ended.member(OWNER).ask("/unwatch")
    await shop.member(PARTNER).ask("/unwatch")
    await shop.private(CUSTOMER).ask("/forget confirm")
    begun = await Shop(world, -56).watch()
    await restore(backup)
    async with world.store.read() as tx:
        watches = [(own.chat_id, own.user_id) for own in await tx.watches.watchers()]
        assert watches == [(GROUP, OWNER), (-56, OWNER)]
        assert await tx.remarks.of_author(CUSTOMER) == []
    assert await ended.hear(RUDE) == []
    assert await begun.hear(RUDE)


async def test_a_backup_carries_a_watch_into_a_new_store(shop, home, monkeypatch):
    alert, _forwarded = await shop.hear(COLD)
    backup = back_up(shop.world, home / "backup.db")
    await shop.world.stop()
    monkeypatch.setenv("CAICAI_DATA_DIR", str(home / "elsewhere"))
    await restore(backup)
    async with open_default_store() as shop.world.store:
        await shop.world.start()
        await shop.private().press(alert, "Handled")
        assert alert.text.endswith("Handled")
        assert (await shop.hear(RUDE))[1].text == RUDE
