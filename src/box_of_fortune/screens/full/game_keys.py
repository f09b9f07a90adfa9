"""Where a key goes during a full-screen game: to the prompt, the chat, a page, or the host's orders."""

import math
import time
from collections.abc import Awaitable
from functools import partial
from typing import Protocol, TypeVar

from ...errors import Refusal
from ...game.rules import PartyRound, TossUp
from ...table import commands
from ...table.view import Ask, Editable, TableView
from ...terminal import keys
from ...text import as_sentence
from .. import help, narration
from ..client import MOVE_WORDS, Leaving, TableClient
from .game_screen import GameScreen
from .ui import FullUi

T = TypeVar("T")


class Detours(Protocol):
    """The other screens that can be reached from a game."""

    async def mend(self, editable: Editable | None) -> None: ...

    async def table_menu(self, table: TableView) -> commands.Command | None: ...

    async def party_order(self, word: str, table: TableView) -> commands.Command | None: ...

    def way_in(self, table: TableView) -> str:
        """Returns the link or the command that joins this table."""


class GameKeys:
    """Reads keys and acts on them."""

    def __init__(self, ui: FullUi, client: TableClient, screen: GameScreen, detours: Detours, guest: bool) -> None:
        self._ui, self._client, self._screen, self._detours, self._guest = ui, client, screen, detours, guest
        self._order = ""  # a party's host's, which needs a menu

    async def take_input(self) -> None:
        ui, screen, guard = self._ui, self._screen, self._screen.guard
        screen.retire()
        if (screen.stale and not ui.console.keys) or screen.has_old_prompt:
            screen.draw_lines()
        seconds = min(screen.footer.keep_time(), guard.due - time.monotonic())
        key = await ui.key(None if seconds == math.inf else max(seconds, 0))
        try:
            if key is not None:
                await self._take_key(key)
            elif guard.due <= time.monotonic():
                self._act(guard.release())
            if order := self._order:
                self._order = ""
                await self._give_order(order)
        except Refusal as refusal:
            if screen.prompt and screen.prompt.asking not in (Ask.PUZZLE, Ask.CATEGORY):  # those are worth mending
                screen.prompt.clear()
            screen.draw()
            screen.complain(as_sentence(str(refusal)))

    async def _give_order(self, word: str) -> None:
        """The party waits while the host's menu is open, so that what they choose is still what they saw."""
        client, was_paused = self._client, self._client.table.paused
        if word == "accept" and client.game.is_race and not self._screen.revealed:
            raise Refusal("Near misses would give it away. Wait until it is over, or reveal it first.")
        if not was_paused:
            client.send(commands.Pause())
        if command := await self._cover(self._detours.party_order(word, client.table)):
            client.send(command)
        if not (was_paused or isinstance(command, commands.End)):
            client.send(commands.Pause())

    async def _take_key(self, key: str) -> None:
        screen = self._screen
        ui, client, prompt = self._ui, self._client, screen.prompt
        if prompt:
            screen.footer.dismiss_notices()
            screen.retire()
        if client.stood_in_for and key != keys.INTERRUPT:
            client.send(commands.ComeBack())
            screen.guard.skipped(key, time.monotonic())
        elif self._pressed_aside(key):
            pass
        elif key == keys.INTERRUPT:
            await self._leave()
        elif key == "?" and (isinstance(key, keys.Tapped) or not (prompt and prompt.field and prompt.field.text)):
            notices = ["NOTICES", *client.table.notices, ""] if client.table.notices else []
            await self._cover(ui.show("Help", notices + help.page(client.game.rules, False, client.hosting, ui.touch)))
        elif key == keys.PAGE_UP:
            await self._cover(ui.show(*_log_page(client)))
        elif key == "^E":
            await self._cover(self._detours.mend(client.table.editable))
        elif key == "^O" and client.table.code:
            if command := await self._cover(self._detours.table_menu(client.table)):
                client.send(command)
        else:
            self._guard_key(key)

    async def _cover(self, page: Awaitable[T]) -> T:
        self._screen.guard.release()
        result = await page
        self._ui.display.clear(self._ui.display.area)
        self._screen.draw()
        return result

    def _guard_key(self, key: str) -> None:
        screen = self._screen
        client, prompt, guard, now = self._client, screen.prompt, screen.guard, time.monotonic()
        if prompt and prompt.asking == Ask.TOSS_UP:
            self._buzz(key)
            return
        racing = prompt and prompt.asking == Ask.ANSWER and isinstance(client.game.this_round, TossUp | PartyRound)
        if racing or isinstance(key, keys.Tapped):  # a button is never part of a word
            self._act(key)
            return
        if prompt and (prompt.field or prompt.asking == Ask.FORCE):
            self._act(guard.typed(key, now, prompt.field.text if prompt.field else "") or "")
            return
        harmless: tuple[str, ...] = (
            {Ask.MOVE: ("a", "v"), Ask.FREE_SPIN: ("y", "n"), Ask.CATEGORY: ("1", "2", "3")}.get(prompt.asking, ())
            if prompt
            else ()
        )
        # Someone who is only looking on has no move to guard.
        harmless = harmless if prompt else ("p",) if client.hosting else (key.lower(),)
        first, *rest = guard.press(key, now, harmless, client.asking in (Ask.CONSONANT, Ask.VOWEL, Ask.LETTER)) or [""]
        self._ui.console.keys[:0] = rest  # a Space that has released a letter also skips what follows
        screen.stale = True
        if guard.is_puzzled and prompt:
            screen.picture.complain(
                "Press just one key, once." + " To solve, press A first." * (prompt.asking == Ask.MOVE)
            )
        self._act(first)

    def _buzz(self, key: str) -> None:
        """A letter buzzes and begins the answer. Space buzzes only once a letter shows, as it also hurries a deal."""
        client = self._client
        if len(client.table.seats) > 1:
            if key.isdecimal():
                client.reply(key)
        elif (len(key) == 1 and key != " ") or key == keys.PASTE:
            self._ui.console.keys.insert(0, key)
            client.reply("buzz")
        elif key in (" ", keys.ENTER) and any(map(str.isalpha, client.game.board)):
            client.reply("buzz")

    def _obey_host(self, key: str) -> None:
        screen, client = self._screen, self._client
        # P is obeyed at once, so the word `pause` has been obeyed by the time that it ends.
        word = next((word for word in client.host_words if key in (word[0], word) and key != "pause"), "")
        if word == "reveal":
            screen.revealed = not screen.revealed
        elif word in ("accept", "end") and client.party:
            self._order = word
        elif word:
            client.host_command(word)
        screen.stale = True

    def _act(self, key: str) -> None:
        """Takes a key, or a whole word that was typed in place of its key."""
        screen = self._screen
        client, prompt = self._client, screen.prompt
        if not key:
            return
        if not prompt:
            if client.hosting:
                self._obey_host(key.lower())
            elif key != " " and client.table.seats and client.waiting_for() and not client.game.player.level:
                screen.complain("Not yet." if client.party else "It is not your turn.")
        elif len(key) > 1 and key.islower():
            at_move = prompt.asking == Ask.MOVE and key in MOVE_WORDS and key != "vowel"  # its V has been acted on
            decides = prompt.asking in (Ask.MYSTERY, Ask.EXPRESS) and key in ("yes", "no")
            if at_move or decides or (prompt.asking, key) == (Ask.LETTER, "solve"):
                client.reply(key)
        elif (reply := prompt.press(key)) is not None:
            screen.stale = True
            client.reply(reply, prompt.board, screen.guard.lead_in)
            screen.guard.lead_in = ""
            prompt.clear()
            if prompt.asking in (Ask.PUZZLE, Ask.CATEGORY):
                shown = client.typed_puzzle and not client.table.seats
                screen.picture.message = f"The puzzle is {client.typed_puzzle}." if shown else ""
            screen.picture.say(screen.picture.message)
        elif prompt.asking == Ask.FORCE:
            screen.picture.gauge(client.force)

    async def _leave(self) -> None:
        ui = self._ui
        if not self._guest or self._client.table.watching:
            raise Leaving
        question = partial(self._screen.draw_question, "A guest's game is not saved. Leave it? [Y]es [N]o")
        if await ui.any_key(question) in ("y", "Y", keys.INTERRUPT):
            raise Leaving
        self._screen.stale = True

    def _pressed_aside(self, key: str) -> bool:
        screen = self._screen
        if taken := screen.aside.press(key, screen.guard.is_busy(time.monotonic())):
            screen.guard.release()
            screen.stale = True
        return taken

    def skip_animation(self, answer_follows: bool) -> bool:
        """Returns whether a waiting key skips it. That key is kept only if it may be the start of an answer."""
        screen, client, skipped = self._screen, self._client, False
        while (key := self._ui.next_key()) is not None:
            if key in (keys.INTERRUPT, "?", "^O", keys.PAGE_UP) and not screen.aside.field:
                self._ui.console.keys.insert(0, key)
                return True
            if client.stood_in_for and not client.connection.busy:
                client.send(commands.ComeBack())
            if self._pressed_aside(key):
                continue
            skipped = True
            begins_answer = answer_follows and (client.party or key == keys.PASTE or (len(key) == 1 and key.isalnum()))
            if begins_answer or (client.hosting and key != " "):  # a host's may be an order
                self._ui.console.keys.insert(0, key)
                break
            screen.guard.skipped(key, time.monotonic())
            if key == " " and client.game.phase == "move" and not client.game.player.level:
                break  # a quick player's letter may be here already
        if not skipped:
            screen.offer_buttons(animating=True)
            screen.show_frame()
        return skipped


def _log_page(client: TableClient) -> tuple[str, list[str]]:
    """Returns its heading and its lines."""
    game = client.game
    above = [f"Clue: {game.clue}", ""] * bool(game.clue) + ["CHAT", *client.chat[:-6:-1], ""] * bool(client.chat)
    if client.party:
        return "Standings", above + narration.party_standings(game, len(game.seats))
    return "This round, latest first", above + (client.log_lines()[::-1] or ["Nothing has happened yet."])
