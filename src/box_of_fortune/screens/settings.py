"""The settings screen. With no account it is the site's own settings that are changed."""

import asyncio

from ..errors import Refusal, explain
from ..play import ranking
from ..settings.game import KEYS
from ..settings.kinds import spell
from ..store import audit, config
from ..store.site import Account
from ..store.work import for_account
from ..text import as_sentence
from .ui import BACK, Item, Menu, Question
from .visit import Visit

_LAYERS = {
    "local": "local (yours)",
    "global": "global (the site's)",
    "pinned": "pinned by the sysop",
    "default": "default",
}
_RESET = "reset"


async def edit(visit: Visit, account: Account | None) -> None:
    site = visit.site
    while True:
        await visit.read_settings()
        resolved = await for_account(account, config.read, site, account)
        warning = await for_account(account, ranking.warning, site, account, resolved.settings) if account else ""
        items = [
            Item(
                name,
                f"{name:<10} {spell(resolved.settings.value(name))[:24]:<24} {_LAYERS[resolved.sources[name]]}",
                detail=about.help,
            )
            for name, about in KEYS.items()
        ]
        lasting = (
            "A guest's settings last for this visit."
            if account and not account.folder
            else "Changes apply from the next game."
        )
        name = await visit.choose(
            Menu("Settings" if account else "The site's settings", items, [warning or lasting, *resolved.problems[:2]])
        )
        if name == BACK:
            return
        try:
            if account and resolved.sources[name] == "pinned":
                raise Refusal(f"{name} is pinned by the sysop")
            if (value := await _ask(visit, name, spell(resolved.settings.value(name)), account)) != BACK:
                await for_account(
                    account,
                    config.change,
                    site,
                    account,
                    name,
                    None if value == _RESET else value,
                    visit.account.in_shell,
                )
                if not account:
                    await asyncio.to_thread(audit.note, site, visit.account, f"changed the site's {name}")
        except (Refusal, OSError) as error:
            visit.ui.tell(as_sentence(explain(error)))


async def _ask(visit: Visit, name: str, now: str, account: Account | None) -> str:
    about = KEYS[name]
    stakes = (
        " It bears on the score: a value other than the site's makes your games unranked."
        if about.scoring and account
        else ""
    )
    back_to = "the site's value" if account else "the default"
    if about.kind.choices:
        items = [
            *(Item(choice, choice + (" (now)" if choice == now else "")) for choice in about.kind.choices),
            Item(_RESET, f"Return to {back_to}"),
        ]
        return await visit.choose(Menu(name, items, [about.help + stakes]))
    text = (
        f"{name} is {now or 'not set'}. {about.help}{stakes} Give {about.kind.allowed}; "
        f"an empty line returns to {back_to}."
    )
    value = await visit.ask(Question("value", text))
    return BACK if value is None else value.strip() or _RESET
