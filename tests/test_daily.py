"""The daily puzzle."""

import asyncio
import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from box_of_fortune.play import daily
from box_of_fortune.store import calendar, statistics
from box_of_fortune.store.site import Site

EARLY, LATE = "Etc/GMT+12", "Etc/GMT-14"  # over a day apart, so their dates always differ


async def test_the_daily_puzzle_is_the_same_for_all_once_each_with_a_streak(site, server):
    site.configure("bob", ODDS=9, SETFORCE="TRUE", DRAG="TRUE", DATA="KIDS")
    figures = statistics.Statistics(
        streak=4, daily_solved=(calendar.today(Site(site.root)) - timedelta(days=1)).isoformat()
    )
    statistics.FORMAT.write(site.folder("bob") / "VANNA.STA", figures)
    games = [await server.plain(name, "daily") for name in ("ann", "bob")]
    await asyncio.gather(*(game.play(spins=4) for game in games))
    ann, bob = (re.findall(r"spins (.*)|Category: (.*)", game.text) for game in games)
    assert ann == bob
    results = [re.search(r"Box of Fortune \d.*", game.text)[0] for game in games]
    assert re.fullmatch(r"Box of Fortune [-\d]{10}: \$[\d,]+ [+xB]{1,4}! \(streak 1\)", results[0])
    assert results[1] == results[0].replace("streak 1", "streak 5")
    second_try = (await server.run("ann", "daily")).stdout
    assert results[0] in second_try
    assert "move> " not in second_try
    assert len(site.json("scores", "--rules", "daily")) == 2
    for table in ("daily", "weekly"):
        assert re.findall(r"(\d)\. (?:ann|bob)", site.vanna("scores", "--rules", table).stdout) == ["1", "1"]
        assert "2 accounts share that place" in site.vanna("scores", "--rules", table, "--remove", "1").stderr
    assert site.json("scores") == []
    guest = await server.plain("guest", "daily")
    await guest.play(spins=4)
    assert results[0].replace("streak 1", "streak 0") in guest.text
    assert "not ranked" in guest.text
    assert len(site.json("scores", "--rules", "daily")) == 2


async def test_losing_a_save_or_the_statistics_gives_no_second_try(site, server):
    await server.run("ann", "daily", "solve\nno\n")
    (save,) = site.folder("ann").glob("games/*")
    save.unlink()
    await (await server.plain("bob", "daily")).play()
    (site.folder("bob") / "VANNA.STA").unlink()
    for name in ("ann", "bob"):
        assert "You have had today's try" in (await server.run(name, "daily")).stdout


async def test_five_misses_lose_the_daily_puzzle_across_logins(server):
    await server.run("ann", "daily", "solve\nno\n" * 3)
    text = (await server.run("ann", "daily", "solve\nno\n" * 2)).stdout
    assert "2 misses left" in text
    assert "stumped xxxxx (streak 0)" in text


def date_in(zone):
    return datetime.now(ZoneInfo(zone)).date()


async def test_a_callers_own_time_zone_changes_neither_the_puzzle_nor_the_table(site, start):
    server = start(before=["env", f"TZ={EARLY}"])
    game = await server.plain("ann", "daily")
    await game.play()
    assert f"Box of Fortune {date_in(EARLY)}" in game.text
    assert f"Category: {game.last('Category')}" in site.vanna("daily", before=["env", f"TZ={LATE}"]).stdout
    assert [row["account"] for row in site.json("scores", "--rules", "daily")] == ["ann"]


async def test_a_try_finished_after_midnight_counts_for_its_own_day_and_earlier_days_are_kept(site, server):
    site.configure_service(TIMEZONE=EARLY)
    await (await server.plain("bob", "daily")).play()
    await server.run("ann", "daily")
    for number in range(6):
        await server.run("ann", f"play --players P{number}", "quit\n")
    site.configure_service(TIMEZONE=LATE)
    today = await server.plain("bob", "daily")
    await today.play()
    assert f"Play number {1 + (date_in(LATE) - date_in(EARLY)).days}: ssh -t -p {server.port} guest@" in today.text
    late = await server.plain("ann")
    await late.reply("menu", "older")
    await late.reply("menu", "6")
    await late.play()
    assert re.search(rf"Box of Fortune {date_in(EARLY)}: \$[\d,]+ !", late.text)
    assert [row["account"] for row in site.json("scores", "--date", date_in(EARLY))] == ["bob", "ann"]
    assert [row["account"] for row in site.json("scores", "--rules", "daily")] == ["bob"]
    days = [site.json("scores", "--date", day)[0]["score"] for day in map(date_in, (EARLY, LATE))]
    one_week = date_in(EARLY).isocalendar()[:2] == date_in(LATE).isocalendar()[:2]
    assert site.json("scores", "--rules", "weekly")[0]["score"] == (sum(days) if one_week else days[1])
    site.configure_service(TIMEZONE=EARLY)  # a clock that goes back gives no second try
    assert "move> " not in (await server.run("bob", "daily")).stdout


async def test_a_try_finished_after_the_next_days_joins_the_streak(site, server):
    zones = {date_in(zone): zone for zone in (EARLY, "UTC", LATE)}
    first, second = (zones[day] for day in sorted(zones)[:2])
    site.configure_service(TIMEZONE=first)
    await server.run("ann", "daily", "solve\nno\n")
    site.configure_service(TIMEZONE=second)
    await (await server.plain("ann", "daily")).play()
    late = await server.plain("ann", "resume")
    await late.play()
    assert (f"the puzzle of {date_in(first)}" in late.text, late.text.count("(+ a consonant")) == (True, 1)
    figures = site.json("stats", "--user", "ann")
    assert [figures[name] for name in ("streak", "best_streak", "solved", "wrong_answers")] == [2, 2, 2, 1]


async def test_the_result_has_coloured_squares_to_copy_where_the_terminal_has_them(server):
    screen = await server.screen("ann")
    await screen.see("Welcome")
    await screen.press("d", "your move")
    await screen.press("awrong\r", "4 misses left")
    await screen.solve()
    await screen.see("(?s)YOUR RESULT.*C to copy")
    await screen.press("c", "then press Enter")
    assert re.search(
        r"Box of Fortune #1: \$\d+,000\r\n🟥🟨\r\nssh -t -p \d+ guest@127.0.0.1 daily", screen.raw.decode()
    )
    await screen.press("\r", "Daily puzzle: solved, streak 1")


@pytest.mark.parametrize(("solved", "streak"), [("2027-03-01", 4), ("2027-02-28", 4), ("2027-02-27", 0)])
def test_a_streak_lasts_until_a_day_is_missed(solved, streak):
    assert daily.streak(statistics.Statistics(daily_solved=solved, streak=4), date(2027, 3, 1)) == streak
