"""The table machine under any order of joins, drops, moves, orders, ticks and restarts. Nothing here sleeps."""

from random import Random

import msgspec
import pytest

from box_of_fortune.game import events, moves
from box_of_fortune.game.alphabets import LATIN
from box_of_fortune.game.board import Puzzle
from box_of_fortune.game.rules import PARTY, RULE_SETS
from box_of_fortune.game.state import Options, new_game
from box_of_fortune.settings.game import Settings
from box_of_fortune.table import commands, effects, machine
from box_of_fortune.table.match import Match
from box_of_fortune.table.messages import Closed, Refused, Results, Update
from box_of_fortune.table.names import guest_identity
from box_of_fortune.table.state import Table
from box_of_fortune.table.view import Ask, Power

PEOPLE = ["ann", "bob", "cy", "dee", "ed", "flo", "gus", guest_identity("AAAA"), guest_identity("BBBB")]
TEXTS = ["ZYGOTE WAXWING", "JACKDAW QUIZ", "VEXED NYMPH", "FJORD BANKS"]


class Evening:
    """Stands where the referee and the screens would. Members know only what they have been sent."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.now, self.joined = 1000.0, 0
        self.host_mode = rng.choice(["", "", "types", "file"])
        self.settings = Settings(turntim=30, timeout=rng.random() < 0.5, input="INFLD", plytim=20)
        self.table = Table(self.blank_match(rng.choice([*RULE_SETS, PARTY])))
        self.table.match.code = "CODE"
        self.views, self.identities, self.requests, self.saved, self.finished = {}, {}, [], None, []
        self.join("ann")

    def blank_match(self, rules):
        state, host = (
            new_game(rules, Options(botch_odds=2, puzzles=3, teams=2 * (rules == PARTY)), ()),
            "ann" * bool(self.host_mode),
        )
        return Match(f"{self.rng.random()}", state, self.settings, "ann", host=host, host_mode=self.host_mode)

    def send(self, sender, command):
        before, frozen = self.table, repr(self.table)
        self.table, done = machine.apply(before, sender, command, self.now, self.rng)
        assert repr(before) == frozen
        refused = any(isinstance(effect, effects.Send) and isinstance(effect.message, Refused) for effect in done)
        assert not refused or self.table is before
        if isinstance(command, commands.Leave):
            self.views.pop(sender, None)
        happened = {}
        for effect in done:
            if isinstance(effect, effects.Save):
                assert effect is done[0]
                self.saved = msgspec.json.encode(effect.match)
            elif isinstance(effect, effects.Log):
                pass
            elif not isinstance(effect, effects.Send):
                self.requests.append(effect)
            elif isinstance(effect.message, Update):
                self.views[effect.to] = effect.message.view
                happened[id(effect.message.events)] = effect.message.events
                self.check_secrecy(effect.to, effect.message)
            elif isinstance(effect.message, Closed):
                self.views.pop(effect.to, None)
        if before.match.id == self.table.match.id and before.started and self.table.started:
            self.check_money(before, command, [event for each in happened.values() for event in each])
        self.check_shape()

    def check_secrecy(self, to, update):
        game, match = update.view.game, self.table.match
        if "_" in game.board and game.phase not in ("deal", "over"):
            turned = {match.state.text[at] for at in match.state.turned}
            assert set(game.board) & set(LATIN.letters) <= {*game.called, *turned} or game.round != match.state.round
            host = self.identities[to] == match.host and not update.view.watching
            # An earlier round or game may have had the same text.
            shown = msgspec.structs.replace(update.view, editable=None, recap=None)
            shown = msgspec.structs.replace(shown, game=msgspec.structs.replace(game, record=()))
            assert host or self.secret not in repr((shown, update.events))
            assert host or not game.rules.is_party or "WRONG" not in repr(update)

    def check_money(self, before, command, happened):
        """Each total moves by just what everyone was told, unless the host has turned the game back."""
        if isinstance(command, commands.Undo | commands.Accept | commands.Join) or not self.views:
            return
        totals = [seat.total for seat in before.match.state.seats]
        for event in happened:
            if isinstance(event, events.Banked | events.Botched) and event.seat is not None:
                totals[event.seat] += event.amount
            elif isinstance(event, events.Answered):
                totals[event.seat] += event.won
            elif isinstance(event, events.Corrected):
                totals[event.seat] = event.total
        assert [seat.total for seat in self.table.match.state.seats] == totals

    def check_shape(self):
        table, match = self.table, self.table.match
        names = [seat.name for seat in match.state.seats]
        assert len(set(names)) == len(names) == len(match.owners) <= match.state.rules.most_seats
        assert self.views.keys() == table.everyone.keys()
        assert len(self.requests) == table.awaiting
        assert match.barred.isdisjoint(member.identity for member in table.everyone.values())
        quiet = match.state.rules.is_party and table.started  # others learn of an answer with the next letter
        assert quiet or all(view.game.seats == match.state.seats for view in self.views.values())
        if not table.started and table.members:
            assert set(filter(None, match.owners)) <= {member.identity for member in table.members.values()}
        if table.started:
            assert msgspec.json.decode(self.saved, type=Match) == match

    def join(self, identity, watching=False):
        self.joined += 1
        self.identities[self.joined] = identity
        self.send(self.joined, commands.Join(identity, identity.partition(":")[0], watching=watching))

    def answer_request(self):
        match self.requests.pop():
            case effects.NeedPuzzle(match, typed):
                self.secret = (typed or self.puzzle()).text
                report = effects.PuzzleReady(moves.Deal(Puzzle(self.secret, "ANY")), from_host=bool(match.host_mode))
            case effects.NeedMove(serial, view):
                assert "_" not in view.board or self.secret not in repr(msgspec.structs.replace(view, record=()))
                report = effects.MoveReady(serial, self.good_move(view))
            case effects.NeedBuzz(serial, _, levels):
                report = effects.MoveReady(serial, self.rng.choice([moves.TurnLetter(), moves.Buzz(min(levels))]))
            case effects.NeedResults(match):
                assert max(seat.total for seat in match.state.seats) == match.state.seats[match.state.winners[0]].total
                self.finished.append(match)
                report = effects.ResultsReady(Results(), self.blank_match(match.state.rule_set))
        before = self.table.match
        self.send(machine.NOBODY, report)
        if isinstance(report, effects.ResultsReady) and self.table.members:
            won = [sum(each.winnings for each in match.tally.values()) for match in (before, self.table.match)]
            assert won[1] - won[0] == sum(seat.total for seat in before.state.seats)

    def puzzle(self):
        return Puzzle(self.rng.choice(TEXTS), "ANY")

    def good_move(self, game, seats=()):
        rng, seat = self.rng, next((seat for seat in seats if seat in game.to_move), game.turn)
        match game.phase:
            case "toss-up" if rng.random() < 0.5:
                return moves.Buzz(seat)
            case "move":
                spin = "spin" in game.choices and rng.random() < 0.4
                return moves.Spin(seat) if spin else moves.Choose(seat, "answer")
            case "letter":
                return moves.Call(seat, rng.choice(LATIN.letters))
            case "consonant":
                return moves.Call(seat, rng.choice(LATIN.consonants))
            case "letters":
                return moves.Call(seat, "BCDFG"[: game.rules.bonus.consonants + game.player.wild_card] + "A")
            case "free spin" | "mystery" | "express":
                return moves.Decide(seat, rng.random() < 0.5)
        return moves.Answer(seat, self.secret if rng.random() < 0.5 else "WRONG")

    def reply(self, member):
        view = self.views[member]
        if view.ask == Ask.PUZZLE:
            self.send(member, commands.SetPuzzle(self.puzzle()))
        elif view.ask:
            self.send(member, commands.Play(view.serial, self.good_move(view.game, view.seats)))

    def restart(self):
        self.views, self.requests = {}, []
        self.table = machine.resumed(msgspec.json.decode(self.saved, type=Match), self.now)
        self.saved = msgspec.json.encode(self.table.match)  # a countdown is cut to its limit

    def anything(self):
        rng, member = self.rng, self.rng.choice([*self.views, *self.views, self.joined])
        view = self.views.get(member)
        serial = view.serial - (rng.random() < 0.1) if view else 0
        name = rng.choice([*self.table.names, "NEW", "NEWER"])
        orders = [
            *(commands.Leave(True), commands.Leave(False), commands.ComeBack(), commands.Start(), commands.Start()),
            *(commands.AddPlayer(name), commands.AddComputer("easy"), commands.RemoveSeat(name), commands.Rename(name)),
            *(commands.SetRules(rng.choice(list(RULE_SETS))), commands.Say("hi"), commands.SwitchChat()),
            *(commands.Pause(), commands.Undo(), commands.Accept(), commands.Skip(serial)),
            commands.Correct(rng.randrange(7), rng.randrange(3) * 200),
            *(commands.SetPuzzle(self.puzzle()), commands.Eject(name), commands.Complain(), commands.SwitchTeam()),
            commands.Play(serial, moves.Spin(rng.randrange(7))),
        ]
        match rng.choices(["order", "join", "reply", "shown", "request", "tick", "restart"], [8, 2, 8, 5, 8, 2, 0.1])[
            0
        ]:
            case "join":
                self.join(rng.choice(PEOPLE), watching=rng.random() < 0.2)
            case "reply" if asked := [number for number, each in self.views.items() if each.ask]:
                self.reply(asked[0])
            case "shown":
                self.send(member, commands.Shown(serial))
            case "request" if self.requests:
                self.answer_request()
            case "tick":
                self.now += rng.choice([1, 15, 40])
                self.send(machine.NOBODY, effects.Tick())
            case "restart" if self.table.started:
                self.restart()
            case "order":
                self.send(member, rng.choice(orders))

    def finish(self):
        """Whoever is here does only what their own view asks of them. That must be enough to end the game."""
        games = len(self.finished)
        for _ in range(3000):
            behind = [n for n, view in self.views.items() if self.table.seen.get(n, view.serial) != view.serial]
            behind = [number for number in behind if number in self.table.members]
            paused = [n for n, view in self.views.items() if view.paused and Power.HOST in view.powers]
            if len(self.finished) > games or not self.table.started:
                return
            if self.requests:
                self.answer_request()
            elif behind:
                self.send(behind[0], commands.Shown(self.views[behind[0]].serial))
            elif asked := [number for number, view in self.views.items() if view.ask]:
                self.reply(asked[0])
            elif paused:
                self.send(paused[0], commands.Pause())
            elif self.table.match.state.rules.is_party and not any(view.seats for view in self.views.values()):
                self.join(f"new{self.joined}")  # a host alone waits for someone to play
            else:
                assert self.table.wake_at, f"stuck: {self.table}"
                self.now = max(self.now, self.table.wake_at)
                self.send(machine.NOBODY, effects.Tick())
        raise AssertionError("the game never ends")


@pytest.mark.parametrize("seed", range(60))
def test_no_table_is_ever_stuck_no_view_holds_the_answer_and_the_money_adds_up(seed):
    evening = Evening(seed)
    for _ in range(4):
        for _ in range(evening.rng.randrange(250)):
            evening.anything()
            if not evening.table.members:
                evening = evening if evening.table.started else Evening(evening.rng.random())
                evening.join(evening.rng.choice([*filter(None, evening.table.match.owners), "ann"]))
        while not evening.table.members:
            evening.join(evening.rng.choice(PEOPLE))
        if not evening.table.started and evening.table.match.owners:
            evening.send(evening.table.leader, commands.Start())
        evening.finish()
    assert evening.finished or not evening.table.match.owners


def test_the_same_seed_plays_the_same_evening():
    def play():
        evening = Evening(7)
        for _ in range(400):
            evening.anything()
        return evening.table

    assert play() == play()
