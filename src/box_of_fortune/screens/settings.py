"""The settings screen. With no account it is the site's own settings that are changed."""

import asyncio

from ..errors import Refusal, explain
from ..play import ranking
from ..settings.cascade import Resolved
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


# What players look for, in their words: each key's name, and what its values are called.
_EVERYDAY = {
    "SPEED": ("Speed", {"0.5": "slow", "1": "normal", "2": "fast", "4": "very fast"}),
    "BEEP": ("Sound", {"TRUE": "on", "FALSE": "off"}),
    "COLOR": ("Colour", {"TRUE": "on", "FALSE": "off"}),
    "RULES": ("Rules", {name: name.lower() for name in KEYS["RULES"].kind.choices}),
    "PLAIN": ("Screen reader", {"FALSE": "off", "TRUE": "on"}),
}
_ALL = Item("all", "All settings", "a", "Every key, with where its value comes from.")


async def edit(visit: Visit, account: Account | None) -> None:
    """Opens on the everyday settings, or for the site on all of them."""
    site, everything = visit.site, not account
    while True:
        await visit.read_settings()
        resolved = await for_account(account, config.read, site, account)
        warning = await for_account(account, ranking.warning, site, account, resolved.settings) if account else ""
        now = {name: spell(resolved.settings.value(name)) for name in KEYS}
        guest = account and not account.folder
        lasting = "A guest's settings last for this visit." if guest else "Changes apply from the next game."
        title = "The site's settings" if not account else "All settings" if everything else "Settings"
        items = _all_items(resolved, now) if everything else _everyday_items(now)
        choice = await visit.choose(Menu(title, items, [warning or lasting, *resolved.problems[:2]], unlisted=[*KEYS]))
        if choice == BACK and not (everything and account):
            return
        if choice in (BACK, _ALL.word):
            everything = not everything
            continue
        name = (
            choice if choice in KEYS else next(key for key, (label, _) in _EVERYDAY.items() if label.lower() == choice)
        )
        try:
            if account and resolved.sources[name] == "pinned":
                raise Refusal(f"{name} is pinned by the sysop")
            value = await _ask(visit, name, now[name], account) if choice in KEYS else _next_value(name, now[name])
            if value != BACK:
                text = None if value == _RESET else value
                await for_account(account, config.change, site, account, name, text, visit.account.in_shell)
                if not account or account.folder != visit.account.folder:
                    whose = account.name if account else "the site"
                    await asyncio.to_thread(audit.note, site, visit.account, f"changed {whose}'s {name}")
        except (Refusal, OSError) as error:
            visit.ui.tell(as_sentence(explain(error)))


def _everyday_items(now: dict[str, str]) -> list[Item]:
    items = [
        Item(label.lower(), f"{label + ':':<15}{values.get(now[name], now[name])}", detail="Choose it to change it.")
        for name, (label, values) in _EVERYDAY.items()
    ]
    return [*items, _ALL]


def _all_items(resolved: Resolved, now: dict[str, str]) -> list[Item]:
    return [
        Item(name, f"{name:<10} {now[name][:24]:<24} {_LAYERS[resolved.sources[name]]}", detail=about.help)
        for name, about in KEYS.items()
    ]


def _next_value(name: str, now: str) -> str:
    values = list(_EVERYDAY[name][1])
    return values[(values.index(now) + 1) % len(values)] if now in values else spell(KEYS[name].default)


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
