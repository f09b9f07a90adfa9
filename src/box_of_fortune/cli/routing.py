"""Where a command from the shell is carried out: by the running server, or here on the site's files.

Someone whose only way in is the game, as a ForceCommand or a login shell, is treated as the service treats a player.
"""

import os
import shlex
import socket
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import Refusal
from ..settings.service import split_command
from ..store import config, files
from ..store.site import INSTALLED, Site, find_site, named_site, read_ini, shell_account
from . import socket_client

_GAMES = ("play", "resume", "daily", "table", "join", "watch")
# These mean the site's to someone who can write its files. For anyone else the server takes them, as it would over SSH.
_OTHERS = (
    "edit",
    "scores",
    "stats",
    "results",
    "config",
    "puzzles",
    "simulate",
    "user",
    "who",
    "kick",
    "say",
    "status",
)
_SENDS_A_FILE = (("puzzles", "import"), ("config", "load"), ("user", "key"))
_MAY_ASK = ("-", "edit", "passwd", "drop", "remove", "add")


class Wish(NamedTuple):
    """A command line, with the options that come before the command taken off."""

    words: list[str]
    root: Path | None = None
    direct: bool = False
    forced: bool = False  # the words came by way of sshd, from someone who may have no shell


def read(arguments: list[str]) -> Wish:
    words, root, direct, line = list(arguments), None, False, None
    while words and (
        words[0] == "--direct" or words[0].startswith("--root=") or (words[0] in ("--root", "-c") and words[1:])
    ):
        option, _, value = words.pop(0).partition("=")
        direct |= option == "--direct"
        root = Path(value or words.pop(0)) if option == "--root" else root
        line = words.pop(0) if option == "-c" else line
    if line is not None or words[:1] in ([], ["play"]):
        line = os.environ.get("SSH_ORIGINAL_COMMAND") or line
    if line is not None:
        from .remote import split

        return Wish(split(line), root, direct, forced=True)
    if not words and (os.isatty(0) or "SSH_CONNECTION" in os.environ):  # a login shell is given no arguments
        return Wish(["play"], root, direct, forced=True)
    return Wish(words, root, direct)


def by_server(wish: Wish) -> int | None:
    """Returns the exit status, or None if the command is for the files."""
    words, command = wish.words, "".join(wish.words[:1])
    own = command in _GAMES or (command in _OTHERS and "--own" in words) or words[:2] == ["user", "link"]
    own |= command in ("stats", "results") and not any(word.startswith("--user") for word in words)
    if not wish.forced and (wish.direct or not (own or command in _OTHERS) or _stays_here(words)):
        return None
    sites = _sites(wish.root)
    # A site that was made only to play while the host's server was down does not keep its owner's commands.
    runs_own = any(is_usual and site.has_been_served for site, is_usual in sites)
    for site, is_usual in sites:
        theirs = (is_usual or not runs_own) and not os.access(site.puzzles, os.W_OK)
        wanted = wish.forced or own or theirs or (command == "scores" and not is_usual and "--remove" not in words)
        if wanted and not wish.direct and (line := socket_client.connect(site.players_socket)):
            return None if _resumes_here(wish) else _converse(line, site, wish)
    return None


def _stays_here(words: list[str]) -> bool:
    """Only a Unix user's own file may name a command of theirs, so nothing on the server can choose one for them."""
    names_folder = any(word.partition("=")[0] == "--account" for word in words)
    sets_chain = (
        words[:2] in (["config", "set"], ["config", "unset"]) and "--own" in words and "CHAIN" in map(str.upper, words)
    )
    return names_folder or sets_chain or "--help" in words or "-h" in words


def _sites(root: Path | None) -> list[tuple[Site, bool]]:
    """Returns the sites whose server might be meant, and whether each is the one that the command would work on."""
    try:
        usual = [(find_site(root), True)]
    except Refusal:  # there are two
        usual = []
    is_all = named_site(root) or any(site.root == INSTALLED for site, _ in usual)
    return usual if is_all else [*usual, (Site(INSTALLED), False)]


def _resumes_here(wish: Wish) -> bool:
    """A game that was saved with no server is in the user's own folder, and is finished from there."""
    folder = shell_account(None).folder if wish.words[:1] == ["resume"] and not wish.forced else None
    if not folder or not any(folder.glob("games/*.game")):
        return False
    site = find_site(wish.root, may_make=True)
    return not site.exists or os.access(site.puzzles, os.W_OK)


def _converse(line: socket.socket, site: Site, wish: Wish) -> int:
    words = [word for word in wish.words if wish.forced or word != "--any-chain"]
    account = shell_account(None)
    assert account.folder
    ini, figures = read_ini(files.find(account.folder, config.LOCAL_INI)).text, ""
    with suppress(OSError):  # not by `store.statistics`, which is slow to import
        figures = files.find(account.folder, "VANNA.STA").read_text("utf-8", "replace")
    own_chain = _own_chain(site) if words != wish.words else None
    source, sent = 0 if words[0] in _GAMES or any(word in _MAY_ASK for word in words) else None, ""
    if tuple(words[:2]) in _SENDS_A_FILE and not wish.forced:
        sent = next((word for word in words[2:] if os.path.isfile(word)), "")
        source = os.open(sent, os.O_RDONLY) if sent else source
    status, score = socket_client.converse(
        line, shlex.join(words), source, own_ini=ini, own_statistics=figures, own_chain=bool(own_chain), file_name=sent
    )
    if status or not own_chain:
        return status
    from ..terminal.foreground import run_in_foreground

    told = {"VANNA_USER": account.name, "VANNA_SCORE": str(score)}
    return run_in_foreground(split_command(own_chain), os.environ | told, None)


def _own_chain(site: Site) -> str | None:
    settings, sources, _ = config.read(site, shell_account(None))
    return (
        settings.chain
        if settings.chain and sources["CHAIN"] == "local" and not site.service().lists(settings.chain)
        else None
    )
