"""A game on a full screen: plays the table's updates, and sends keys to the prompt, the chat or the host's desk."""

from collections.abc import Awaitable, Callable

from ...errors import Refusal
from ...play.member import Closed, News, Notice, Rejected, Said, Update
from ...play.table import LONGEST_CHAT
from ...terminal import keys
from ...terminal.canvas import WIDTH
from ...terminal.field import Field
from ...text import as_sentence
from .. import help
from ..place import Place
from . import palette
from .animations import Animation, Frames, summary
from .footer import Footer
from .frame_timer import FrameTimer
from .picture import PROMPT_ROW, WANNA_HOME, GamePicture
from .prompt import CLOCK_WIDTH, Prompt
from .ui import FullUi

_HOST_KEYS = {"p": "pause", "s": "skip", "a": "accept", "u": "undo"}
_HURRY = 4
_MOST_BEHIND = 3  # updates; a screen further behind than this skips their animation


class _Leaving(Exception):
    pass


class FullGame:
    def __init__(self, ui: FullUi, place: Place, mend: Callable[[], Awaitable[None]]) -> None:
        self._ui, self._place, self._mend = ui, place, mend
        self._picture = GamePicture(ui.display, place.view, ui.settings.higuage)
        self._prompt: Prompt | None = None
        self._aside: tuple[str, Field] | None = None  # a chat line or a host's correction being typed
        self._footer = Footer(ui.display, place)
        self._hurrying = False  # a key has skipped a computer's move, so theirs go fast until a person's turn
        self._stale = True  # the lines below the message need drawing

    async def attend(self) -> Closed | None:
        """Until the table closes, or None if the member leaves first."""
        try:
            self._draw()
            while True:
                if closed := await self._read_inbox():
                    return closed
                await self._take_a_key()
        except _Leaving:
            return None

    async def _read_inbox(self) -> Closed | None:
        place, inbox = self._place, self._place.member.inbox
        while inbox:
            match message := inbox.popleft():
                case Update():
                    await self._show(message)
                    continue
                case Rejected(reason):
                    place.ordered = False
                    self._complain(reason)
                case Notice(text):
                    self._footer.add_notice(text)
                case News(text):
                    self._footer.add_news(text)
                    self._picture.podiums(place.view, place.table.absent())
                case Said(name, text):
                    self._footer.add_chat(name, text)
                case Closed():
                    return message
            self._stale = True
        return None

    async def _show(self, update: Update) -> None:
        ui, place, picture = self._ui, self._place, self._picture
        before = place.view
        self._prompt = None
        by_a_computer = bool(before.player.level) and before.phase != "deal"
        self._hurrying &= by_a_computer or before.phase == "deal"
        hurried = self._hurrying and by_a_computer and update.view.phase not in ("deal", "over")
        if update.events:
            if not (place.stood_in_for or place.runs_the_table):
                ui.display.clear(PROMPT_ROW, PROMPT_ROW)
                if by_a_computer:
                    ui.display.put(
                        PROMPT_ROW, 1, f"{before.player.name} is playing. Space hurries it along.", palette.QUIET
                    )
            ui.display.cursor = None
            if sum(isinstance(message, Update) for message in place.member.inbox) < _MOST_BEHIND:
                animation = Animation(
                    picture, before, update.view, place.banter, ui.beep, place.table.match.settings.drag
                )
                await self._animate(animation.play(update.events), hurried)
            picture.message = summary(update.events, update.view)
        elif update.view.turn != before.turn or update.view.called != before.called:  # undone
            picture.message, picture.exchange = "", None
        picture.wanna = WANNA_HOME
        self._footer.retire()
        place.shown(update)
        if place.asking and place.table.match.code and before.turn not in place.member.seats:
            ui.beep()
        self._draw()

    async def _animate(self, frames: Frames, hurried: bool) -> None:
        """A key skips it, and is not kept for the next prompt."""
        ui = self._ui
        speed = max(ui.settings.speed, 1) if self._place.table.match.code else ui.settings.speed
        speed *= _HURRY if hurried else 1
        with FrameTimer(frames, speed, self._show_frame, ui.console.wakeup) as timer:
            while timer.running and not (ui.console.keys and self._skipped()):
                await ui.console.wakeup.wait()

    def _show_frame(self) -> None:
        if self._aside:
            self._draw_aside()
        self._ui.display.flush()

    def _skipped(self) -> bool:
        skipped = False
        while (key := self._ui.next_key()) is not None:
            if key in (keys.INTERRUPT, "?") and not self._aside:
                self._ui.console.keys.appendleft(key)
                return True
            self._place.table.come_back(self._place.member)
            skipped |= not self._pressed_aside(key)
        if skipped:
            self._hurrying = bool(self._place.view.player.level)
        else:
            self._show_frame()
        return skipped

    async def _take_a_key(self) -> None:
        ui, place = self._ui, self._place
        self._retire()
        if self._stale or (self._prompt.asking if self._prompt else "") != place.asking:
            self._draw_lines()
        if place.ordered and keys.INTERRUPT not in ui.console.keys:
            await ui.console.wakeup.wait()  # keys typed meanwhile are for the prompt that comes next
            return
        key = await ui.key(self._footer.keep_time())
        if key is None:
            return
        if self._prompt:
            self._footer.dismiss_notices()
            self._retire()
        if place.stood_in_for and key != keys.INTERRUPT:
            place.table.come_back(place.member)
        elif not self._pressed_aside(key):
            await self._press(key)

    async def _press(self, key: str) -> None:
        ui, place, prompt = self._ui, self._place, self._prompt
        try:
            if key == keys.INTERRUPT:
                await self._leave()
            elif key == "?" and not (prompt and prompt.field and prompt.field.text):
                notices = ["NOTICES", *place.table.notices, ""] if place.table.notices else []
                await ui.show("Help", notices + help.page(place.view.rules, plain=False, hosting=place.runs_the_table))
                self._draw()
            elif key == "^E":
                await self._mend()
                self._draw()
            elif not prompt:
                if key != " " and place.member.seats and place.waiting_for() and not place.view.player.level:
                    place.reply(key)
            elif (reply := prompt.press(key)) is not None:
                self._stale = True
                place.reply(reply)
                prompt.clear()
                shown = place.typed_puzzle and not place.member.seats
                self._picture.say(f"The puzzle is {place.typed_puzzle}." if shown else self._picture.message)
            elif prompt.asking == "force":
                self._picture.gauge(place.force)
        except Refusal as refusal:
            if prompt and prompt.asking not in ("puzzle", "category"):  # those are worth mending
                prompt.clear()
            self._draw()
            self._complain(as_sentence(str(refusal)))

    async def _leave(self) -> None:
        ui, member = self._ui, self._place.member
        if member.keeper or member.watching:
            raise _Leaving
        ui.display.clear(PROMPT_ROW, PROMPT_ROW)
        question = "A guest's game is not saved. Leave it? [Y]es [N]o "
        ui.display.cursor = PROMPT_ROW, ui.display.put(PROMPT_ROW, 1, question, palette.ACCENT)
        key = await ui.any_key()
        if key in ("y", "Y", keys.INTERRUPT):
            raise _Leaving
        self._stale = True

    def _pressed_aside(self, key: str) -> bool:
        """Chat and the host's keys work at any moment. Says whether the key was one of theirs."""
        place, table = self._place, self._place.table
        try:
            if self._aside:
                self._type_aside(key, *self._aside)
            elif key == keys.TAB and table.chatting and not place.member.watching:
                self._aside = "Say", Field(LONGEST_CHAT)
            elif key == keys.TAB and table.match.code:
                table.say(place.member, "")  # which says why not
            elif key == "^T" and table.match.code and place.member is table.leader:
                table.switch_chat()
            elif place.runs_the_table and not place.asking and key.lower() in _HOST_KEYS:
                place.host_command(_HOST_KEYS[key.lower()])
            elif place.runs_the_table and not place.asking and key.lower() == "c":
                self._aside = "Name and new total", Field(30)
            else:
                return False
        except Refusal as refusal:
            self._complain(str(refusal))
        self._stale = True
        return True

    def _type_aside(self, key: str, label: str, field: Field) -> None:
        if key not in (keys.ENTER, keys.TAB, keys.ESCAPE, keys.INTERRUPT):
            field.press(key)
            return
        self._aside = None
        self._ui.display.clear(PROMPT_ROW, PROMPT_ROW)
        if key == keys.ENTER and label == "Say":
            self._place.table.say(self._place.member, field.text)
        elif key == keys.ENTER:
            self._place.host_command(f"score {field.text}")

    def _complain(self, text: str) -> None:
        self._picture.complain(text)
        self._ui.beep()

    def _retire(self) -> None:
        if self._footer.retire():
            self._draw()

    def _draw(self) -> None:
        self._picture.draw(self._place.view, self._place.table.absent())
        self._draw_lines()

    def _draw_lines(self) -> None:
        """The prompt, the foot line, and notices."""
        place, display = self._place, self._ui.display
        self._stale = False
        if (self._prompt.asking if self._prompt else "") != place.asking:
            self._prompt = Prompt(self._ui, place) if place.asking else None
        display.clear(PROMPT_ROW, PROMPT_ROW)
        display.cursor = None
        if self._aside:
            self._draw_aside()
        elif self._prompt:
            self._prompt.draw()
        elif place.stood_in_for:
            display.put(PROMPT_ROW, 1, "A computer is standing in for you. Press any key to take over.", palette.ACCENT)
        elif place.view.phase != "deal" and (answer := place.table.answer_for(place.member)):
            label = "Paused; P goes on. Only you see: " if place.table.paused else "Only you see: "
            display.put(PROMPT_ROW, display.put(PROMPT_ROW, 1, label, palette.QUIET), answer, palette.ACCENT)
        else:
            display.put(PROMPT_ROW, 1, place.waiting_for(), palette.QUIET)
        self._footer.draw()
        if place.asking == "force":
            self._picture.gauge(place.force)

    def _draw_aside(self) -> None:
        if self._aside:
            label, field = self._aside
            column = self._ui.display.put(PROMPT_ROW, 0, f" {label}: ", palette.GOOD)
            self._ui.draw_field(PROMPT_ROW, column, WIDTH - column - CLOCK_WIDTH, field)
