"""Write what comes from the tables of keys: the shipped INI files and the settings reference.

Run it after changing a table; a test fails if these files are out of date.
"""

import textwrap
from pathlib import Path

from box_of_fortune.settings.game import KEYS
from box_of_fortune.settings.kinds import spell
from box_of_fortune.settings.service import SERVICE_KEYS

ROOT = Path(__file__).parents[1]
SHIPPED_VALUES = {"GLOBAL": "TRUE", "INPUT": "INFLD"}
MARKER = "<!-- Written by scripts/reference.py from here on. -->\n"

GAME_HEAD = """\
; The site's game settings. An account's own VANNA.INI overrides them key by key, except
; for the keys that SERVER.INI pins. Changes apply from the next game.
; Each key is shown with its default. To change one, take away the ; in front of it.
"""
SERVICE_HEAD = """\
; The service's settings. SIGHUP reloads them, all but LISTEN, PORT and WEB.
; Each key is shown with its default. To change one, take away the ; in front of it.
"""
PROGRAMS = """
; Programs that CHAIN may name and GAMMNU lists. Each runs confined, in a folder of the player's.
[programs]
;ADVENTURE=/usr/games/adventure
"""


def ini(keys):
    text = ""
    for name, key in keys.items():
        allowed = "" if key.kind.allowed == "text" else f" ({key.kind.allowed})"
        text += "\n" + textwrap.fill(key.help + allowed, 90, initial_indent="; ", subsequent_indent="; ") + "\n"
        text += f"{name}={SHIPPED_VALUES[name]}\n" if name in SHIPPED_VALUES else f";{name}={spell(key.default)}\n"
    return text


def table(keys):
    rows = ["| key | default | allowed | effect |", "|---|---|---|---|"]
    for name, key in keys.items():
        marks = " ★" * key.scoring
        effect = key.help + " Global file only." * key.global_only
        rows.append(f"| `{name}`{marks} | {spell(key.default) or 'none'} | {key.kind.allowed} | {effect} |")
    return "\n".join(rows) + "\n"


def generated():
    page = ROOT / "docs/settings.md"
    reference = (
        "\n## Game keys\n\n★ marks a key that bears on the score. The shipped `etc/VANNA.INI` sets "
        + " and ".join(f"`{name}={value}`" for name, value in SHIPPED_VALUES.items())
        + f".\n\n{table(KEYS)}\n## Service keys\n\n{table(SERVICE_KEYS)}"
    )
    return {
        ROOT / "etc/VANNA.INI": GAME_HEAD + ini(KEYS),
        ROOT / "etc/SERVER.INI": SERVICE_HEAD + ini(SERVICE_KEYS) + PROGRAMS,
        page: page.read_text().partition(MARKER)[0] + MARKER + reference,
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
