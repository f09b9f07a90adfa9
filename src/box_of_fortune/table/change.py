"""One change to a table, while it is being made."""

from random import Random

from msgspec.structs import replace

from ..game import events
from ..game.board import Puzzle
from ..game.engine import step
from ..game.events import Event
from ..game.moves import Move
from ..game.rules import BANKRUPT
from ..game.state import State
from .effects import Effect, Request, Send
from .messages import Closed, Message, Notice, Update
from .state import MemberId, Table
from .views import views

_SECONDS_TO_A_PROMPT = 10  # more than any animation that leads to one
_MOST_UNDOS = 50


class Change:
    """Holds the copy of the table that is being changed, and gathers the effects in order."""

    def __init__(self, table: Table, now: float, rng: Random) -> None:
        self.table, self.now, self.rng = table.copy(), now, rng
        self.effects: list[Effect] = []
        self._shown = _outward(table)

    def send(self, to: MemberId, message: Message) -> None:
        self.effects.append(Send(to, message))

    def tell(self, message: Message) -> None:
        """Sends to everyone, after their views, so that what it says is true of what they see."""
        self.show()
        self.effects += [Send(to, message) for to in self.table.everyone]

    def notify(self, text: str) -> None:
        """Tells of the game's settings or files. At a party only the leader is told, since it hides the scores."""
        if not self.table.match.state.rules.is_party:
            self.tell(Notice(text))
        elif leader := self.table.leader:
            self.send(leader, Notice(text))

    def show(self, happened: tuple[Event, ...] = ()) -> None:
        """Sends everyone their view, if anything in it may have changed."""
        if (outward := _outward(self.table)) != self._shown:
            self._shown = outward
            self.effects += [Send(to, Update(view, happened)) for to, view in views(self.table, self.table.everyone)]

    def show_to(self, to: MemberId) -> None:
        self.effects += [Send(to, Update(view)) for _, view in views(self.table, [to])]

    def show_only(self, to: list[MemberId], happened: tuple[Event, ...] = ()) -> None:
        """The others learn of the change with the next letter. So a party's work for each answer does not grow."""
        self._shown = _outward(self.table)
        self.effects += [Send(each, Update(view, happened)) for each, view in views(self.table, to)]

    def request(self, request: Request) -> None:
        self.table.awaiting = True
        self.effects.append(request)

    def dismiss(self, number: MemberId, last: Closed) -> None:
        self.forget(number)
        self.send(number, last)

    def dismiss_everyone(self, last: Closed) -> None:
        self.table.deserted = True
        for number in self.table.everyone:
            self.dismiss(number, last)

    def forget(self, number: MemberId) -> None:
        for group in (self.table.members, self.table.waiting, self.table.watchers, self.table.seen):
            group.pop(number, None)

    def make(self, move: Move) -> None:
        match = self.table.match
        rng = Random(f"{match.seed}/{match.state.spins}") if match.seed else self.rng  # the daily's spins are fixed
        clocked = match.settings.timed or len(self.table.members) > 1
        state = match.state if clocked else replace(match.state, changed_mind=False)  # so one may go back again
        self.commit(*step(state, move, rng))

    def commit(self, state: State, happened: list[Event], undoable: bool = True) -> None:
        """Puts a new state of the game in place, restarts the clocks, and shows it."""
        table, match = self.table, self.table.match
        before, match.state = match.state, state
        if state.phase in ("deal", "over") and state.text:
            match.last_puzzle = Puzzle(state.text, state.category, state.clue)
            table.history, table.before_wrong_answer = (), None
        elif match.host_mode and undoable and happened and before.to_move and not before.is_race:
            table.history = (*table.history, before)[-_MOST_UNDOS:]
        if match.host_mode and happened and isinstance(happened[0], events.WrongAnswer):
            table.before_wrong_answer = before
        if match.helped_this_round:
            banked = {event.seat for event in happened if isinstance(event, events.Banked)}
            match.helped |= match.helped_this_round & banked
            match.helped_this_round = frozenset() if state.phase == "deal" else match.helped_this_round
        if match.day:
            match.trail += "".join(map(_trail_mark, happened))
        table.serial, table.moved_at, table.turned_at = table.serial + 1, self.now, self.now
        table.puzzle_serial = table.serial if before.phase == "deal" else table.puzzle_serial
        limit, bonus = 0 if match.paused else match.time_limit(), state.rules.bonus
        one_clock = state.in_bonus and bonus and bonus.seconds and before.phase == state.phase == "answer"
        if not (one_clock and limit and match.deadline):
            table.prompt_open, table.stand_in_at = False, None
            match.deadline = self.now + limit + _SECONDS_TO_A_PROMPT if limit else None  # brought forward when it opens
        self.show(tuple(happened))


def _outward(table: Table) -> tuple[object, ...]:
    """All that views are made from, in a form that is quick to compare."""
    match = table.match
    return (
        *(table.serial, table.started, table.chatting, table.notices, table.stood_in, table.stand_in_at),
        *(match.state, match.owners, match.deadline, table.barred_until, table.prompt_open and bool(match.deadline)),
        *(
            list(table.members.items()),
            list(table.waiting),
            table.awaiting and match.host_mode == "types" and not match.state.to_move,
        ),
    )


def _trail_mark(event: Event) -> str:
    """Returns the event as one character of a daily result, which gives nothing away."""
    match event:
        case events.Called(found=0) | events.WrongAnswer() | events.LostTurn():
            return "x"
        case events.Called(paid=paid):
            return "o" if paid < 0 else "+"
        case events.Spun(space=space) if space == BANKRUPT:
            return "B"
        case events.Solved():
            return "!"
    return ""
