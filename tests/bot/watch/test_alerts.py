import time

import pytest

from bot.watch import bursts
from tests.botapi import updates
from tests.botapi.rules import ApiError
from tests.botapi.server import chat_json
from tests.databases import both
from tests.watching import (
    COLD,
    CUSTOMER,
    GOOD,
    HOURS,
    OWNER,
    PARTNER,
    RUDE,
    Shop,
    kept,
    press,
    quiet,
)
from tests.world import GROUP, until

LINK = "https://t.me/c/1234567890"


@pytest.fixture
def no_bursts(monkeypatch):
    monkeypatch.setattr(bursts, "BURST", 0)


@both
async def test_from_watch_through_an_alert_and_a_digest_to_unwatch(world, quick_digests):
    shop = await Shop(world).watch()
    owner, group = shop.private(), shop.member().seen
    (notice,) = group
    assert all(words in notice.text for words in ("watching", "in private", "never store"))
    assert "Shop 890" in owner.seen[0].text

    complaint = shop.member().post(COLD)
    alert, forwarded = await shop.hear(GOOD, HOURS)
    assert alert.headline == "🔔 A complaint in Shop 890"
    assert "delivery" in alert.text
    assert f"{LINK}/{complaint['message_id']}" in alert.text
    assert (forwarded.text, forwarded.relayed) == (COLD, "forward")

    await press(owner, alert, "Handled")
    assert alert.text.endswith("✅ Handled")
    assert await shop.member(OWNER).send("/digest") == []
    digest = owner.seen[-1]
    assert "Complaints: 1 · 👍 Praise: 1 · 💬 Messages: 3" in digest.text
    assert all(words in digest.text for words in ("delivery: 1", "taste: 1", "No complaint is"))
    assert group == [notice]

    assert "deleted" in (await shop.member(OWNER).ask("/unwatch")).text
    assert await shop.hear(RUDE) == []
    assert await kept(world.store) == {}


async def test_a_member_can_do_none_of_it_and_learns_nothing(shop):
    alert, _forwarded = await shop.hear(COLD)
    member, alone, before = shop.member(), shop.private(CUSTOMER), await kept(shop.world.store)
    elsewhere = shop.world.user(CUSTOMER, GROUP - 1)
    for command in "/watch", "/unwatch", "/unwatch all", "/digest", "/digest daily 9":
        for asker in member, elsewhere:
            assert (await asker.ask(command)).text == "Only this group's admins can do that."
        assert "You watch no group" in (await alone.ask(command)).text
    own = -GROUP, int(time.time() + 9) * 1000
    forged = [data for row in alert.buttons for _label, data in row]
    forged += [data.replace("handled", verb) for data in forged[:1] for verb in ("split", "reopen")]
    forged += [f"{verb}:{own[0]}:{own[1]}" for verb in ("unhandled", "all_handled")]
    for data in [*forged, f"unwatch:{own[0]}", "schedule:open:0", "schedule:hour:9"]:
        for asker in member, alone:
            assert await asker.press(asker.seen[-1], data=data) == "That button has expired."
    assert "Only this group's admins" in await member.press(member.seen[-1], data="watch")
    assert await kept(shop.world.store) == before
    assert not any("Shop" in message.text for message in alone.seen)
    assert alert.data("Handled")


async def test_each_admin_who_asked_is_told_and_sees_what_another_did(shop):
    shop.world.telegram.admins[GROUP].add(63)
    await shop.watch(PARTNER)
    assert len(shop.member().seen) == 1
    ours, _forwarded = await shop.hear(COLD)
    theirs = shop.private(PARTNER).seen[1]
    assert theirs.text == ours.text
    assert shop.private(63).seen == []
    await press(shop.private(), ours, "Not a complaint")
    assert "/teach" in ours.text
    assert "Not a complaint" in theirs.text
    await press(shop.private(PARTNER), theirs, "Reopen")
    assert ours.data("Handled")
    assert await shop.world.corrections() == []


async def test_the_admins_own_messages_bring_nothing(shop):
    shop.world.telegram.admins[GROUP].add(PARTNER)
    assert await shop.hear(COLD, GOOD, by=PARTNER) == []
    assert await shop.hear(COLD, sender_chat=chat_json(GROUP)) == []
    assert "remarks" not in await kept(shop.world.store)


async def test_captions_albums_topics_channels_and_mentions(shop, no_bursts):
    album = {"photo": [{}], "media_group_id": "1"}
    assert [m.relayed for m in await shop.hear(None, COLD, None, **album)] == [None, "forward"]
    alert, _ = await shop.hear(RUDE, is_topic_message=True, message_thread_id=5)
    assert f"{LINK}/5/" in alert.text
    assert await shop.hear(RUDE, sender_chat={"id": GROUP - 5, "type": "channel"})
    assert await shop.hear(RUDE, reply_to=shop.member().seen[0])
    assert await shop.hear(f"@caicai_bot {RUDE}")
    assert not await shop.hear(RUDE, reply_to=shop.member().seen[-1])
    assert not await shop.hear(f"/review {RUDE}")


async def test_an_edit_alerts_once_if_it_makes_a_complaint(shop, no_bursts):
    async def edit(message, text, **more):
        changed = message | {"text": text, "edit_date": message["date"] + 5} | more
        shop.world.telegram.push(edited_message=changed)
        return await shop.hear()

    first, second = shop.member().post(GOOD), shop.member().post(HOURS)
    assert await shop.hear() == []
    assert (await edit(first, COLD))[1].text == COLD
    assert await edit(first, RUDE) == []
    assert await edit(second, RUDE, edit_date=0) == []
    assert await edit(second, RUDE, date=second["date"] - 90_000) == []
    assert await edit(second | {"message_id": 1}, RUDE) == []  # From before the watch.


@both
async def test_a_burst_is_one_alert_with_a_count(shop):
    owner = shop.private()
    alert, _forwarded = await shop.hear(COLD)
    seen_alone = alert.data("Handled")
    later = await shop.hear(*[RUDE] * 29)
    assert alert.headline == "🔔 30 complaints in Shop 890"
    assert "service ×29" in alert.text
    assert [m.params["reply_parameters"]["message_id"] for m in later] == [alert.id] * 2
    assert all(m.params["disable_notification"] for m in later)

    await press(owner, alert, data=seen_alone)
    assert alert.text.count("✅") == 1
    before = len(owner.seen)
    assert "press again" in await press(owner, alert, "one by one")
    assert [m.relayed for m in owner.seen[before:]] == [None, "forward"] * 5
    await press(owner, alert, "All handled")
    assert all(m.text.endswith("Handled") for m in [alert, *owner.seen[before::2]])
    assert (await shop.hear(COLD))[0].headline == "🔔 A complaint in Shop 890"


async def test_two_groups_never_share_an_alert(shop):
    other = await Shop(shop.world, -55).watch()
    shop.member().post(COLD)
    alerts = [m for m in await other.hear(RUDE) if not m.relayed]
    assert sorted((m.headline[-7:], "t.me" in m.text) for m in alerts) == [
        ("Shop 55", False),
        ("hop 890", True),
    ]


async def test_a_protected_message_is_copied_and_a_deleted_one_is_owned_up_to(shop, no_bursts):
    telegram = shop.world.telegram
    telegram.protected.add(GROUP)
    _alert, copy = await shop.hear(COLD)
    assert (copy.text, copy.relayed) == (COLD, "copy")
    assert copy.params["protect_content"]
    del telegram.posted[GROUP, shop.member().post(RUDE)["message_id"]]
    (alert,) = await shop.hear()
    assert "may have been deleted" in alert.text


async def test_someone_who_is_no_longer_an_admin_gets_no_more(shop):
    await shop.watch(PARTNER)
    alert, _forwarded = await shop.hear(COLD)
    shop.world.telegram.admins[GROUP].remove(OWNER)
    (farewell,) = await shop.hear(RUDE)
    assert "no longer an admin" in farewell.text
    assert alert.headline == "🔔 A complaint in Shop 890"
    assert "2 complaints" in shop.private(PARTNER).seen[1].headline
    assert await shop.private().press(alert, "Handled") == "That button has expired."
    assert "You watch no group" in (await shop.private().ask("/digest")).text


async def test_alerts_wait_for_an_admin_who_cannot_be_written_to(world):
    shop = Shop(world)
    world.telegram.blocked.add(OWNER)
    await shop.watch()
    assert "https://t.me/caicai_bot?start=" in shop.member().seen[0].text
    await shop.hear(COLD)
    await shop.hear(RUDE)
    world.telegram.blocked.clear()
    shop.private().post("/start watch")
    welcome, alert, *forwarded = await shop.hear()
    assert "I am watching Shop 890" in welcome.text
    assert "2 complaints" in alert.headline
    assert [message.text for message in forwarded] == [COLD, RUDE]
    assert "I am Caicai" in (await shop.private().ask("/start")).text


@both
async def test_an_alert_survives_errors_and_a_restart(shop):
    world, faults = shop.world, shop.world.telegram.faults
    faults["getChatAdministrators"] += [ApiError("odd"), ApiError("Bad Gateway", 502)]
    faults["sendMessage"] += [ApiError("odd"), ApiError("Too Many", 429, retry_after=0), 60]
    shop.member().post(COLD)
    await until(lambda: not faults["sendMessage"])
    await world.restart()
    await quiet(world)
    assert [m.relayed for m in shop.private().seen[1:]] == [None, "forward"]


async def test_an_update_that_comes_twice_alerts_and_counts_once(shop):
    message = shop.member().post(COLD)
    alert, _forwarded = await shop.hear()
    shop.world.telegram.push(message=message)
    assert await shop.hear() == []
    assert alert.edits == 0
    async with shop.world.store.read() as tx:
        assert (await tx.watches.group(GROUP)).messages == 1


@both
async def test_a_watch_follows_its_group_into_the_supergroup(world, no_bursts):
    old, new = await Shop(world, -77).watch(), Shop(world)
    earlier, _forwarded = await old.hear(COLD)
    await world.stop()
    old.member().post(RUDE)
    world.telegram.push(
        message=updates.message(world.telegram, OWNER, -77, migrate_to_chat_id=GROUP)
    )
    world.telegram.migrated[-77], world.telegram.admins[GROUP] = GROUP, {OWNER}
    latest = new.member().post(COLD)
    await world.start()
    alert, *_ = await new.hear()
    assert alert.headline == "🔔 2 complaints in Shop 890"
    assert alert.text.count(LINK) == alert.text.count(f"{LINK}/{latest['message_id']}") == 1
    await press(new.private(), earlier, "Handled")
    assert earlier.text.endswith("Handled")


async def test_what_the_group_corrected_decides(shop, no_bursts):
    admin = await shop.member(OWNER).agree()
    await admin.teach(COLD, "neutral")
    await admin.teach(HOURS, "negative")
    assert await shop.hear(COLD) == []
    assert await shop.hear(HOURS)
    assert await (await Shop(shop.world, -55).watch()).hear(COLD)
