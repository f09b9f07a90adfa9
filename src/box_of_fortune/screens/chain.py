"""CHAIN: what runs when a player quits."""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import Refusal, explain
from ..play import ranking
from ..programs import chained
from ..settings.service import split_command
from ..store.work import for_account
from ..text import as_sentence, excerpt
from . import editing, menu, score_pages
from .ui import BACK, Item, Menu
from .visit import Visit

_QUOTA_SECONDS = 2  # between looks at what a program has written


async def run(visit: Visit) -> int:
    await visit.read_settings()
    name = visit.settings.chain
    match name and name.upper():
        case None:
            return 0
        case "GAMMNU":
            return await _games_menu(visit)
        case "SCORES":
            path = await for_account(visit.account, ranking.usual_scores, visit.site, visit.account)
            visit.print(await asyncio.to_thread(score_pages.scores_page, path, visit.settings.rule_set, visit.account))
            return 0
        case "EDITWHEEL":
            await editing.edit(visit)
            return 0
    return await _run(visit, name or "")


async def _run(visit: Visit, name: str) -> int:
    told = {"VANNA_USER": visit.account.name, "VANNA_SCORE": str(visit.score)}
    listed = name.upper() in (await asyncio.to_thread(visit.site.service)).programs
    if not (listed or (visit.any_chain and visit.resolved.sources["CHAIN"] == "local")):
        way = "; `vanna play --any-chain` runs a command of your own" if visit.account.in_shell else ""
        raise Refusal(
            f"CHAIN={excerpt(name, 30)} is not one of the programs that the sysop lists, so nothing was run{way}"
        )
    visit.restore_terminal()
    visit.doing = f"running {excerpt(name, 30)}"
    if not listed:
        return await visit.console.link.run(split_command(name), os.environ | told, None)
    if visit.account.folder:
        return await _run_listed(
            visit, name.upper(), told, await asyncio.to_thread(chained.home_of, visit.site, visit.account, name.upper())
        )
    scratch = await asyncio.to_thread(TemporaryDirectory, None, "vanna-guest-")
    try:
        return await _run_listed(visit, name.upper(), told, Path(scratch.name))
    finally:
        await asyncio.to_thread(scratch.cleanup)


async def _run_listed(visit: Visit, name: str, told: dict[str, str], home: Path) -> int:
    site, account, term = visit.site, visit.account, visit.console.term
    command = await asyncio.to_thread(chained.command, site, account, name, home, not account.in_shell)
    variables = told | {"PATH": chained.CLEAN_PATH, "LANG": "C.UTF-8", "HOME": str(home), "TMPDIR": str(home)}
    variables["TERM"] = term if re.fullmatch(r"[\w.+-]{1,64}", term) else "dumb"
    least = min(await asyncio.to_thread(chained.room_left, site, account, home), 0)  # one who is over may tidy up
    running = asyncio.create_task(visit.console.link.run(command, variables, home))
    try:
        while not (await asyncio.wait([running], timeout=_QUOTA_SECONDS))[0]:
            if await asyncio.to_thread(chained.room_left, site, account, home) < least:
                raise Refusal(f"{name} was stopped, as it took your files over the sysop's limit")
        return running.result()
    finally:
        running.cancel()
        await asyncio.wait([running])


async def _games_menu(visit: Visit) -> int:
    status = 0
    while True:
        programs = (await asyncio.to_thread(visit.site.service)).programs
        items = [
            Item("vanna", "Box of Fortune", "b"),
            *(Item(name, name) for name in programs),
            Item("quit", "Quit", "q"),
        ]
        choice = await visit.choose(Menu("GAMMNU: games on this host", items))
        try:
            if choice in ("quit", BACK):
                return status
            if choice == "vanna":
                await menu.main_menu(visit)
            else:
                status = await _run(visit, choice)
                visit.ui.tell(f"{choice} has ended" + (f" with status {status}." if status else "."))
        except (Refusal, OSError) as error:
            visit.ui.tell(as_sentence(explain(error)))
