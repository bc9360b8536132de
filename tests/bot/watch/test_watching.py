"""Starting and ending a watch."""

import pytest

from tests.botapi import updates
from tests.botapi.server import ME, chat_json
from tests.databases import both
from tests.watching import COLD, CUSTOMER, GOOD, OWNER, PARTNER, RUDE, Shop, kept, press
from tests.world import GROUP

ANONYMOUS = {"sender_chat": chat_json(GROUP)}


async def change(shop, old, new):
    shop.world.telegram.push(my_chat_member=updates.membership(shop.chat_id, old, new))
    return await shop.hear()


async def test_a_bot_that_cannot_see_says_how_to_fix_that(world):
    shop, admins = Shop(world), world.telegram.admins[GROUP]
    world.telegram.privacy_mode = True
    await shop.watch()
    assert all("Make me an admin" in who.seen[0].text for who in (shop.member(), shop.private()))
    assert "Make me an admin" in (await shop.private().ask("/digest")).text
    admins.add(ME["id"])
    assert await shop.member(OWNER).send("/watch") == []
    assert "Make me an admin" not in shop.private().seen[-1].text
    admins.remove(ME["id"])
    (warning,) = await change(shop, "administrator", "member")
    assert "Make me an admin" in warning.text


async def test_without_the_encoder_the_admin_is_told_what_to_expect(shop):
    assert "miss most complaints" in shop.private().seen[0].text


async def test_a_group_that_cannot_be_told_is_not_watched(world):
    world.telegram.muted.add(GROUP)
    shop = await Shop(world).watch()
    assert "not watching it after all" in shop.private().seen[-1].text
    assert await kept(world.store) == {}


async def test_an_anonymous_admin_watches_by_a_button(world):
    shop, owner = Shop(world), world.user(OWNER, GROUP)
    offer = await owner.ask("/watch", **ANONYMOUS)
    assert "Remain anonymous" in await owner.press(offer, "Alert me")
    world.telegram.hidden_admins[GROUP].add(OWNER)
    await owner.press(offer, "Alert me")
    assert await shop.hear(COLD)
    assert "your own chat" in (await owner.ask("/digest", **ANONYMOUS)).text
    assert "/unwatch all" in (await owner.ask("/unwatch", **ANONYMOUS)).text
    await owner.ask("/unwatch all", **ANONYMOUS)
    assert await kept(world.store) == {}


async def test_one_admin_leaves_and_the_other_goes_on(shop):
    await shop.watch(PARTNER)
    await shop.hear(COLD)
    assert "still watching" in (await shop.member(OWNER).ask("/unwatch")).text
    assert await shop.hear(RUDE) == []
    partner = shop.private(PARTNER)
    assert "2 complaints" in partner.seen[1].headline
    await press(partner, await partner.ask("/unwatch"), "Shop 890")
    assert await kept(shop.world.store) == {}


@both
@pytest.mark.parametrize("way", ["removed", "removed unnoticed", "forget"])
async def test_removing_the_bot_or_forgetting_the_admin_deletes_all(shop, way):
    await shop.hear(COLD, GOOD)
    assert len(await kept(shop.world.store)) == 5
    if way == "removed":
        assert "no longer in" in (await change(shop, "administrator", "kicked"))[0].text
    elif way == "forget":
        await shop.private().ask("/forget confirm")
    else:
        shop.world.telegram.blocked.add(GROUP)
        await shop.hear(RUDE)
    assert await kept(shop.world.store) == {}


async def test_a_customer_who_asks_is_forgotten(shop):
    await shop.hear(COLD, GOOD)
    await shop.hear(RUDE, by=71)
    await shop.private(CUSTOMER).ask("/forget confirm")
    async with shop.world.store.read() as tx:
        assert await tx.remarks.of_author(CUSTOMER) == []
        assert [remark.author_id for remark in await tx.remarks.unhandled(GROUP)] == [71]


async def test_the_group_hears_its_language_and_each_admin_their_own(world):
    shop = Shop(world, language="zh-hant")
    world.telegram.admins[GROUP] = {OWNER}
    await shop.member(OWNER).send("/settings group_lang en")
    await shop.watch()
    assert "I am watching" in shop.member().seen[-1].text
    assert (await shop.hear(COLD))[0].headline == "🔔 Shop 890 有一則客訴"


async def test_a_title_stays_text_and_is_kept_current(shop):
    renamed = chat_json(GROUP) | {"title": "<b>麵 & 飯"}
    assert (await shop.hear(COLD, chat=renamed))[0].headline.endswith("<b>麵 & 飯")
