"""Getting rid of one troll without harming anyone else."""

import asyncio
import json

import asyncssh
import pytest
from harness import eventually


async def is_let_in(server, name, **options):
    try:
        return (await (await server.connect(name, **options)).run("scores")).exit_status == 0
    except (asyncssh.Error, ConnectionError):
        return False


async def test_who_tells_guests_apart_and_kick_takes_one(site, server):
    projector, troll = [await server.plain("guest") for _ in range(2)]
    await asyncio.gather(projector.prompt(), troll.prompt())
    assert [row["name"] for row in site.json("who")] == ["guest#1", "guest#2"]
    assert "name one as `who` does" in site.vanna("kick", "guest").stderr
    site.vanna("kick", "guest#2")
    await troll.expect("The sysop has disconnected you")
    await projector.reply("menu", "help")
    await projector.expect("COMMANDS")


async def test_a_ban_covers_the_accounts_keys_but_not_a_key_that_it_only_listed(site, server):
    await server.run("bob", "scores")
    await server.run("troll", "user key --add -", server.key("bob").export_public_key().decode())
    site.vanna("user", "ban", "troll")
    assert not await is_let_in(server, "fresh", client_keys=[server.key("troll")])
    assert await is_let_in(server, "bob")
    server.stop()
    server.start()
    assert not await is_let_in(server, "fresh", client_keys=[server.key("troll")])
    site.vanna("user", "unban", "troll")
    assert await is_let_in(server, "fresh", client_keys=[server.key("troll")])


async def test_a_range_of_addresses_is_banned_for_a_time(site, server):
    troll = await server.connect("guest", local_addr=("127.0.9.9", 0))
    ann = await server.plain("ann")
    await ann.prompt()
    site.vanna("user", "ban", "--address", "127.0.9.0/24", "--for", "1h")
    await troll.wait_closed()
    assert not await is_let_in(server, "other", local_addr=("127.0.9.10", 0))
    assert [row["address"] for row in site.json("user", "bans")] == ["127.0.9.0/24"]
    await ann.reply("menu", "help")
    await ann.expect("COMMANDS")
    site.vanna("user", "ban", "--address", "127.0.9.0/24", "--for", "1s")
    await eventually(lambda: site.json("user", "bans") == [])
    assert await is_let_in(server, "other", local_addr=("127.0.9.10", 0))


@pytest.mark.parametrize("rules", ["box", "daily"])
async def test_scores_are_removed_by_account_or_by_place(site, server, rules):
    for name in ("troll", "troll", "ann", "bob"):
        await (await server.plain(name, "daily" if rules == "daily" else "play --players X")).play()
    site.vanna("scores", "--rules", rules, "--remove", "troll")
    first, second = site.json("scores", "--rules", rules)
    assert {first["account"], second["account"]} == {"ann", "bob"}
    site.vanna("scores", "--rules", rules, "--remove", first["account"] if rules == "daily" else "1")  # they are tied
    assert site.json("scores", "--rules", rules) == [second]
    site.vanna("scores", "--rules", rules, "--remove", "1")
    assert site.json("scores", "--rules", rules) == []


async def test_removing_an_account_from_one_rule_sets_table_leaves_its_other_scores(site, server):
    for rules in ("box", "comal"):
        await (await server.plain("ann", f"play --players X --rules {rules}")).play()
    site.vanna("scores", "--rules", "comal", "--remove", "ann")
    assert [len(site.json("scores", "--rules", rules)) for rules in ("box", "comal")] == [1, 0]
    site.configure(RULES="COMAL")
    site.vanna("scores", "--remove", "ann")
    assert site.json("scores", "--rules", "box") == []


async def test_removing_one_pupil_keeps_out_that_name_and_not_the_class_behind_the_same_router(server):
    teacher = await server.plain("teacher", "table --rules party --host")
    code = (await teacher.expect(r"join ([A-Z]{5})"))[1]
    for name in ("AMY", "TROLL"):
        pupil = await server.plain("guest", f"join {code} --name {name}")
        await teacher.expect(name)
    await teacher.reply("menu", "kick")
    await teacher.reply("menu", "TROLL")
    await pupil.expect("has removed you")
    assert "removed from that table" in (await server.run("guest", f"join {code} --name troll")).stderr
    assert "AMY and LATE" in (await server.run("guest", f"join {code} --name late")).stdout


async def test_mending_a_file_and_changing_an_accounts_settings_on_a_screen_are_logged(site, server):
    await server.run("bob", "scores")
    with (site.shared / "VANNA.DAT").open("a") as file:
        file.write("lower case,thing\n")
    site.vanna("verify", "--fix", site.shared / "VANNA.DAT")
    site.vanna("config", "edit", "--user", "bob", input="sound\n")
    logged = [line.partition("on the host: ")[2] for line in site.log.splitlines() if "sysop" in line]
    assert logged == ["verify --fix: VANNA.DAT", "changed bob's BEEP"]


@pytest.mark.parametrize("troll_is", ["troll", "guest"])
async def test_the_opener_removes_a_person_who_cannot_come_back_and_a_report_logs_the_chat(site, server, troll_is):
    ann = await server.plain("ann", "table")
    code = (await ann.expect(r"join ([A-Z]{5})"))[1]
    bob = await server.plain("bob", f"join {code}")
    await ann.expect("ANN and BOB")
    troll = await server.plain(troll_is, f"join {code}")
    await ann.expect(troll_is.upper())
    await ann.reply("menu", "start")
    await asyncio.gather(troll.expect("wait> "), bob.expect("wait> "))
    troll.send("say you all smell\nkick ann\n")
    await troll.expect("Only the table's opener")
    await bob.expect("you all smell")
    bob.send("report\n")
    await eventually(lambda: "you all smell" in site.log and "reported by BOB (bob)" in site.log)
    await ann.reply("move", f"kick {troll_is}")
    await troll.expect("has removed you")
    for way in ("join", "watch"):
        assert "removed from that table" in (await server.run(troll_is, f"{way} {code}")).stderr
    await asyncio.gather(ann.play(), bob.play())
    assert "Game over" in bob.text


async def test_a_sysop_over_ssh_is_logged_and_can_do_nothing_outside_the_site(site, server, tmp_path):
    for name in ("boss", "troll"):
        await server.run(name, "scores")
    site.vanna("user", "sysop", "boss")
    for line, typed in (
        (f"config set --shared DATA {tmp_path}/outside", ""),
        ("config set --shared DATA ../../outside", ""),
        ("config load --shared -", f"DATA={tmp_path}/outside\n"),
        (f"puzzles add word thing --data {tmp_path}/outside", ""),
        (f"config set --shared CHAIN 'touch {tmp_path}/outside'", ""),
        ("config set --shared TRUSTED demo", ""),
        (f"backup {tmp_path}/outside", ""),
    ):
        assert (await server.run("boss", line, typed)).exit_status == 2, line
    assert not list(tmp_path.glob("*[oO][uU][tT][sS]*"))
    done = ("config set --shared ODDS 2", "puzzles add secret thing", "say hello", "user ban troll", "kick troll")
    for line in done:
        await server.run("boss", line)
    logged = [line.partition("sysop boss: ")[2] for line in site.log.splitlines() if "sysop boss: " in line]
    assert [entry.split()[0].rstrip(":") for entry in logged] == [line.split()[0] for line in done]
    assert "SECRET" not in site.log
    assert json.loads((await server.run("boss", "config show --shared --json")).stdout)["ODDS"]["value"] == 2
