"""CHAIN: what runs when a player quits."""

import asyncio
import os
import re
import shlex

from ..errors import Refusal, explain
from ..play import ranking
from ..store.work import for_account
from ..text import as_sentence, excerpt
from . import editing, menu, score_pages
from .ui import BACK, Item, Menu
from .visit import Visit

CLEAN_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/games:/usr/games"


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
    term = visit.console.term
    variables = {
        "PATH": CLEAN_PATH,
        "LANG": "C.UTF-8",
        "TERM": term if re.fullmatch(r"[\w.+-]{1,64}", term) else "dumb",
    }
    command = (await asyncio.to_thread(visit.site.service)).programs.get(name.upper())
    if not command and not visit.account.in_shell:
        raise Refusal(f"CHAIN={excerpt(name, 30)} is not one of the programs that the sysop lists, so nothing was run")
    if not command:
        variables = dict(os.environ)
        try:
            command = shlex.split(name)
        except ValueError as fault:
            raise Refusal(f"CHAIN cannot be read: {fault}") from None
    visit.restore_terminal()
    visit.doing = f"running {excerpt(name, 30)}"
    return await visit.console.link.run(
        command, variables | {"VANNA_USER": visit.account.name, "VANNA_SCORE": str(visit.score)}
    )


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
