"""The browser's door, by HTTP and WebSocket alone: who gets in, what is refused, and what is kept."""

import asyncio
import json
import os
import re
import signal
from pathlib import Path

import pytest
import websockets
from harness import eventually, saved_game
from web_client import connect, get, visit

from box_of_fortune.screens.full import qr
from box_of_fortune.server.web import trust
from box_of_fortune.settings.service import ServiceSettings


@pytest.fixture
def server(start):
    return start(web="0")


async def reconfigure(server, **keys):
    server.site.configure_service(**keys)
    server.process.send_signal(signal.SIGHUP)
    await eventually(lambda: "reloaded" in server.site.log)


def listening_ports(process):
    sockets = {path.readlink().name for path in Path(f"/proc/{process.pid}/fd").iterdir()}
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]


async def test_there_is_no_web_port_until_it_is_asked_for_and_then_it_is_on_loopback(site, start):
    plain = start()
    assert len(listening_ports(plain.process)) == 1
    plain.stop()
    assert [port[:8] for port in listening_ports(start(web="0").process)] == ["0100007F"] * 2
    assert "PORT or HOST:PORT" in site.vanna("serve", "--web", "http://x").stderr


async def test_the_page_is_small_strict_and_loads_nothing_else(server):
    for path in ("/", "/daily", "/join/BCDFG", "/watch/bcdfg/?from=chat"):
        head, body = await get(server, path)
        assert head.startswith("HTTP/1.1 200")
    assert len(body) < 50_000
    assert re.search(r"Content-Security-Policy: default-src 'none'; script-src 'sha256-[^' ]+';", head)
    assert not re.search(rb"""(src|href)=["']?(?!"?data:)|unsafe""", body + head.encode())
    for path in ("/etc/SERVER.INI", "/../var/puzzles/VANNA.DAT", "/join"):
        assert (await get(server, path))[0].startswith("HTTP/1.1 404")


@pytest.mark.parametrize("origin", ["https://example.org", "http://127.0.0.1:1", "null", "http://[", ""])
async def test_another_sites_page_is_refused(site, server, origin):
    with pytest.raises(websockets.InvalidStatus, match="403"):
        await connect(server, origin)
    await eventually(lambda: "is not this site's page" in site.log)


def test_a_name_that_points_at_loopback_is_not_our_page_unless_a_proxy_brings_it():
    ours = "http://game.example:8022", "game.example:8022"
    assert not trust.is_our_page(*ours, "127.0.0.1", ServiceSettings())
    assert trust.is_our_page(*ours, "127.0.0.1", ServiceSettings(proxy="127.0.0.1/32"))
    assert trust.is_our_page(*ours, "192.0.2.7", ServiceSettings())


async def test_a_forwarded_address_is_believed_only_from_a_named_proxy_and_can_be_banned(site, server):
    forwarded = {"X-Forwarded-For": "198.51.100.1, 192.0.2.7"}
    await (await visit(server, headers=forwarded)).see("Welcome")
    await reconfigure(server, PROXY="127.0.0.1")
    troll = await visit(server, headers=forwarded)
    await troll.see("Welcome")
    assert [row["address"] for row in site.json("who")] == ["127.0.0.1", "192.0.2.7"]
    site.vanna("user", "ban", "--address", "192.0.2.0/24")
    assert "banned" in await troll.hears("notice")
    assert "address is banned" in await (await visit(server, headers=forwarded)).hears("refused")
    await eventually(lambda: "refused 192.0.2.7 as 'ann': Your address is banned" in site.log)


async def test_a_full_server_says_so_but_takes_back_someone_who_reloads(site, server):
    await reconfigure(server, MAXUSERS=1)
    first = await visit(server)
    token = await first.hears("token")
    assert "The service is full" in await (await visit(server, "bob")).hears("refused")
    first.drop()
    again = await visit(server, token=token)
    await again.see("Welcome, ANN")
    await again.tap("Quit")
    await again.hears("ended")
    await (await visit(server, "bob")).see("Welcome, BOB")


async def test_an_unknown_table_a_bad_name_and_no_guests_each_get_a_reason(server):
    assert "no table with the code ZZZZZ" in await (await visit(server, place="join/zzzzz")).hears("notice")
    for place in ("join/--help", "config", "join/A B"):
        assert "not a table's code" in await (await visit(server, place=place)).hears("refused")
    assert "A name is up to 12" in await (await visit(server, "\x1b[2Jann")).hears("refused")
    await reconfigure(server, GUESTS="FALSE")
    assert "takes no guests" in await (await visit(server)).hears("refused")


async def test_an_account_is_the_same_one_as_over_ssh_but_has_no_sysop_powers_or_chain(site, server):
    site.configure(CHAIN="GAMMNU")
    login = {"password": "long enough"}
    assert await (await visit(server, **login)).hears("again")
    assert "did not match" in await (await visit(server, again="other words", **login)).hears("refused")
    await (await visit(server, again="long enough", **login)).see("Welcome, ann")
    await (await server.plain("ann", client_keys=None, **login)).expect("Welcome, ann")
    assert "not its password" in await (await visit(server, password="wrong words")).hears("refused")
    site.vanna("user", "sysop", "ann")
    page = await visit(server, **login)
    await page.tap("Puzzle editor")
    await page.until(lambda: "A new file of your own" in page.buttons)
    assert not [label for label in page.buttons if "shared" in label]
    await page.tap("Back")
    await page.tap("Quit")
    await page.hears("ended")
    assert b"GAMMNU" not in page.raw


@pytest.mark.parametrize(("url", "taken"), [("http://game.example", False), ("https://game.example/wheel", True)])
async def test_a_password_is_taken_only_over_https_and_links_give_weburl(server, url, taken):
    await reconfigure(server, WEBURL=url)
    page = await visit(server, origin=url.removesuffix("/wheel"), password="long enough", again="long enough")
    assert await page.hears("token") if taken else "only over HTTPS" in await page.hears("refused")
    await (await server.plain("bob", "table")).expect(f"{url}/join/[A-Z]{{5}}")
    assert (await get(server, "/wheel/join/BCDFG"))[0].startswith("HTTP/1.1 200" if taken else "HTTP/1.1 404")


@pytest.mark.parametrize(
    ("message", "code"),
    [(b"x" * 5000, 1009), ("{", 1007), ("[]", 1007), ('{"type": "resize", "columns": -1, "rows": "x"}', 1007)],
)
async def test_a_bad_message_closes_the_line_and_loses_nothing(site, server, message, code):
    page = await visit(server, place="daily")
    await page.see("your move")
    await page.socket.send(message)
    await page.until(lambda: page.ended)
    assert page.socket.close_code == code
    await eventually(lambda: "dropped 127.0.0.1" in site.log)
    await (await visit(server, token=page.told["token"])).see("ANN, your move")


async def test_a_page_that_stops_reading_is_dropped_and_a_flood_delays_nobody(site, server):
    deaf = await visit(server, size=(250, 80))
    await deaf.see("Welcome")
    deaf.socket.transport.pause_reading()
    other = await visit(server, "bob", place="daily")
    for _ in range(20):
        deaf.send("?q" * 1000)
    await other.tap("Answer")
    await other.see("your answer")
    await eventually(lambda: "it is not reading" in site.log)


async def test_a_tap_on_a_button_that_has_gone_is_no_move(site, server):
    page = await visit(server, password="long enough", again="long enough")
    await page.tap("Play")
    await page.see("your move")
    await page.press("\x1b_S\x07\x1b_play\x07\x1b_a\x07", "your answer")
    assert saved_game(site, "ann").state.spins == 0


async def test_the_answer_never_reaches_a_players_page_early(site, server):
    site.write_puzzles({"SET AAAA": "QUIZZICAL JUKEBOX"})
    page = await visit(server, touch=True, place="daily")
    await page.tap("Answer")
    await page.see("your answer")
    sent = re.sub(r"\x1b\[[0-9;?]*.|[\ue000\ue001 ]", "", page.raw.decode()) + json.dumps(page.told)
    assert "_________" in sent
    assert not re.search("QUIZ|JUKE", sent, re.IGNORECASE)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_guests_get_their_table_back_after_a_restart_and_its_save_goes_when_they_do(site, server, how):
    ann = await server.plain("guest", "table")
    page = await visit(server, "bob", place=f"join/{(await ann.expect('Table ([A-Z]{5})'))[1]}")
    await ann.expect("BOB")
    await ann.reply("menu", "start")
    await ann.solve("WRONG")
    await page.see("BOB, your move")
    await asyncio.to_thread(server.stop, how)
    server.start()
    again = await visit(server, "bob", token=page.told["token"], place=f"join/{page.told['seat']}")
    await again.see("BOB, your move")
    await again.tap("Leave")
    await again.tap("Yes")
    await eventually(lambda: not list(site.root.glob("var/private/games/*.game")))


async def test_an_old_save_is_erased_at_the_start_only_if_no_account_can_resume_it(site, server):
    for name in ("guest", "ann"):
        table = await server.plain(name, "table")
        await table.reply("menu", "start")
        await table.prompt()
    server.stop()
    for path in site.root.glob("var/private/games/*.game"):
        os.utime(path, (0, 0))
    server.start()
    assert [path.stem for path in site.root.glob("var/private/games/*.game")] == [saved_game(site, "ann").id]


async def test_plain_mode_says_again_what_was_missed(server):
    page = await visit(server, plain=True, place="daily")
    await page.until(lambda: page.raw.endswith(b"move> "))
    page.drop()
    again = await visit(server, token=page.told["token"])
    await again.until(lambda: again.raw == page.raw)
    assert b"\x1b" not in page.raw


async def test_a_table_shows_its_link_and_where_it_fits_a_qr_code(server):
    big, small = await asyncio.gather(server.screen("ann", "table"), server.screen("bob", "table", size=(42, 18)))
    link = (await big.see(f"{server.link}/join/[A-Z]{{5}}"))[0]
    await big.until(lambda: all(row in big.text for row in qr.largest(link, 22, 40)))
    assert len(qr.largest(link, 22, 40)) >= 15
    await small.see("/join/")
    assert "▄▄▄▄▄" not in small.text


async def test_a_guest_who_hosts_a_party_does_not_project_their_ticket(server):
    host = await server.screen("guest", "table --rules party --host")
    code = (await host.see("Table ([A-Z]{5})"))[1]
    await visit(server, place=f"join/{code}")
    await host.see("Seated: ANN")
    await host.press("s", "To play: http")
    assert f"{code}-".encode() not in host.raw
    await host.press("\x0f", f"your code is {code}-[A-Z]{{4}}")


async def test_a_page_that_never_comes_back_gives_up_its_place(site, server):
    await reconfigure(server, IDLE=0.02)
    page = await visit(server, place="daily")
    await page.see("your move")
    page.drop()
    await eventually(lambda: "was idle" in site.log)
    await eventually(lambda: site.json("status")["connections"] == 0)
    await (await visit(server, token=page.told["token"])).see("Welcome")


async def test_a_partys_guest_gets_their_score_back_by_name_from_another_browser_but_its_host_needs_the_ticket(server):
    host = await visit(server, "teacher")
    for label in ("Class or party", "Open the party"):
        await host.tap(label)
    place = f"join/{(await host.see('Table ([A-Z]{5})'))[1]}"
    zed = await visit(server, "zed", place=place)
    await zed.see("Seated: ZED")
    for page in (host, zed):
        await page.socket.close()
    assert await (await visit(server, "Zed", place=place)).hears("token") == zed.told["token"]
    assert await (await visit(server, "teacher", place=place)).hears("token") != host.told["token"]
