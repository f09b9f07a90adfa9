"""The root of the tree, and the way in from the shell."""

import importlib
import logging
import os
import sys
from pathlib import Path
from typing import NoReturn

import click

from ..errors import Refusal, complaint
from ..text import harmless
from .caller import Caller

_MODULES = {
    "playing": ("play", "resume", "daily", "table", "join", "watch", "edit", "simulate"),
    "scores": ("scores", "stats", "results"),
    "config": ("config",),
    "verify": ("verify",),
    "puzzles": ("puzzles",),
    "users": ("user",),
    "sysop": ("serve", "init", "who", "kick", "say", "status", "check", "backup", "restore"),
}
COMMANDS = {command: module for module, commands in _MODULES.items() for command in commands}


class _LazyGroup(click.Group):
    """Imports a command's module only when that command is given."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__package__}.{COMMANDS[cmd_name]}"), cmd_name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--root",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The site; else $VANNA_ROOT, this folder if it is one, /srv/vanna, or your data folder.",
)
@click.option("--direct", is_flag=True, help="Play on the files, as with no server, even if one is running.")
@click.option("-c", "line", metavar="COMMAND", help="As a login shell: obey this as the service would.")
@click.version_option(package_name="box-of-fortune", message="Box of Fortune %(version)s")
@click.pass_obj
def vanna(caller: Caller, /, **options: object) -> None:
    """Box of Fortune. Start with `vanna play`, or `vanna serve` for others to join over SSH."""
    if any(options.values()):  # in the shell, `routing` has taken these off already
        raise Refusal("--root, --direct and -c work only from the command line on the host")


def run(arguments: list[str], caller: Caller) -> object:
    """An exit status or, from a command that needs a terminal, an Interactive."""
    try:
        return vanna.main(arguments, "vanna", standalone_mode=False, obj=caller) or 0
    except click.exceptions.NoArgsIsHelpError as usage:
        caller.warn(*usage.format_message().splitlines())
    except click.UsageError as usage:
        hint = f" See `{usage.ctx.command_path} --help`." if usage.ctx else ""
        caller.warn(f"vanna: {' '.join(usage.format_message().split())}{hint}")
    except click.Abort:
        return 130
    except (Refusal, OSError) as error:
        caller.complain(error)
    except MemoryError:
        caller.warn("vanna: there is not enough memory for that")
    return 2


def finish(status: object) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(harmless(complaint(error)), file=sys.stderr)
            status = 2
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.exit(status if isinstance(status, int) else 0)


def main() -> None:
    logging.basicConfig(format="vanna: %(message)s")
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    caller, words = Caller(sys.stdout, sys.stderr), sys.argv[1:]
    if words[:1] not in (["verify"], ["--version"]):  # which need no site, and are often run in loops
        from . import routing

        try:
            wish = routing.read(words)
            if (status := routing.by_server(wish)) is not None:
                finish(status)
        except (Refusal, OSError) as error:
            caller.complain(error)
            finish(2)
        caller.root, words = wish.root, wish.words
        if wish.forced:
            caller.become_player()
    finish(run(words, caller))
