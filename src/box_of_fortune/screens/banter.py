"""What Wanna, Mac the compere and the computers say. No line comes twice in a game."""

import zlib
from typing import NamedTuple

from ..game import events
from ..game.events import Event
from ..game.rules import BANKRUPT, LOSE_TURN
from ..game.view import View

LONGEST = 38  # what fits between the two of them

# An entry is Mac's line, a bar, then Wanna's; either may be empty. A computer speaks in Mac's place.
LINES = {
    "welcome": (
        "Good evening! Say hello, Wanna.|Hello, Wanna.",
        "Welcome! You look splendid, Wanna.|Eighty columns are very slimming.",
        "We're live. Is the alphabet ready?|All twenty-six. I counted twice.",
        "What a fine-looking player!|You say that to every terminal.",
        "Ready, Wanna?|I've been stretching since noon.",
        "Welcome to the show! New gown?|Three characters, all couture.",
        "Lights, camera...|Consonants!",
        "Is this thing on?|It has been on since 1987.",
        "Lovely crowd tonight.|I can hear them typing.",
        "How was your day off, Wanna?|I alphabetized the spice rack.",
        "Big money tonight, I feel it.|That's your wallet, sitting wrong.",
        "Places, everyone!|I only have the one.",
    ),
    "round": (
        "A fresh puzzle, Wanna?|Baked it myself.",
        "Any hints for us?|It's made of letters.",
        "How are the shoes holding up?|Better than the jokes.",
        "This one had me stumped.|So did the dressing-room door.",
        "Do you know this one, Wanna?|I only ever see the backs.",
        "Onward!|I walk four miles a show, you know.",
        "The board is looking shiny.|Somebody has to dust it, Mac.",
        "I have a good feeling about this one.|You had one about that tie.",
        "Anything can happen now.|Mostly consonants.",
        "Did you oil the wheel?|With your hair tonic.",
    ),
    "toss-up": (
        *(
            "Fingers on buzzers!|Mine are busy.",
            "Quick wits, now.|You may sit this out, Mac.",
            "|No walking for me this time.",
        ),
        *("First to know it wins.|I know it. Does that count?", "Eyes on the board!|Or on me. Either is fine."),
        *(
            "These turn themselves.|And they call it progress.",
            "Don't blink.|Too late.",
            "On your marks...|Exclamation marks?",
        ),
    ),
    "party": (
        *("Everybody plays!|Even the back row.", "No peeking at your neighbor.|They don't know either."),
        *("Pencils down, keyboards up.|", "|I love a full house.", "Speed pays!|So does spelling."),
        *("Here comes another.|I hid it myself.", "Thinking caps on.|Mine has sequins.", "|Hands up won't help. Type!"),
    ),
    "revealed": (
        "Clever crowd!|They take after me.",
        "There it is.|Obvious, afterwards.",
        "Look at those scores move!|",
    ),
    "final spin": ("Allow me.|He has waited all night for this.", "My turn at last!|Lift with your knees, Mac."),
    "wild card": ("Keep that up your sleeve.|I have no sleeves.", "|Wild! I said it first."),
    "wedge": ("Fortune favors the bold!|I couldn't look.", "Ten thousand!|And I nearly dusted it off."),
    "express": ("All aboard!|Mind the gap.", "Next stop, the answer.|No refunds."),
    "bonus": (
        "This is the big one.|I can't look. But I have to.",
        "Quiet in the studio, please.|That means you, Mac.",
        "One puzzle from glory!|I've warmed up my clapping hand.",
        "Nervous, Wanna?|My pixels are tingling.",
    ),
    "hit": (
        *("|There it is!", "Wanna, if you would.|I would.", "|Just where I left it.", "Nicely called.|"),
        *("|One of my favorites.", "That'll help.|", "|Ta-da!", "Light it up!|", "|Coming right up."),
        *("It's taking shape.|", "|I had a hunch.", "Good instinct.|", "|Fresh from the alphabet."),
        *("Every letter counts.|No, Mac. Numbers count.", "|Mind the wet paint.", "You've done this before.|"),
        *("|All in the wrist.", "A sound investment.|", "|That one was hiding.", "Bull's-eye.|"),
        *("|And they said I'd never use spelling.", "Keep them coming.|", "|Voila!", "The plot thins.|"),
    ),
    "many": (
        *("Off you go, Wanna!|In these heels?", "|I'm getting my steps in.", "A bumper crop!|"),
        *("Take your time.|I'm paid by the tile.", "|They came in a family pack.", "Jackpot! Well, not THE jackpot.|"),
        *("|Somebody fetch my skates.", "Look at her go!|Years of training.", "|Is there an echo in here?"),
        "Leave some for the others!|",
    ),
    "miss": (
        *("Sorry, no.|I looked everywhere.", "|Not even behind the board.", "Not this time.|"),
        *("A fine letter. Just not here.|", "|I'll have a little rest, then.", "Ooh, unlucky.|"),
        *("|That one has the night off.", "Nothing, Wanna?|Not a serif.", "It was worth a try.|"),
        *("|We had one yesterday.", "The board says no.|", "|Fresh out, I'm afraid."),
        *("So close. Alphabetically.|", "|It's in the next puzzle. Maybe.", "Bold choice!|Wrong, but bold."),
    ),
    "repeat": ("We've had that one.|And it was lovely.", "|It's on the list, dear.", "Again?|No encores."),
    "bankrupt": (
        *("Oh, the humanity.|Oh, the money.", "|I can't watch.", "Easy come...|Don't finish that, Mac."),
        *("Who put that square there?|You did.", "|I'll send a card.", "It's only money.|It WAS only money."),
        *("Ouch.|I felt that from here.", "The wheel gives, the wheel takes.|"),
    ),
    "lose turn": (
        *("Have a seat.|Have mine. I never use it.", "|At least you keep the cash.", "The wheel has spoken.|Rudely."),
        *("A short intermission.|", "|Think of it as thinking time.", "Not your spin.|"),
    ),
    "big money": (
        "Big money!|Pick a popular one!",
        "Now we're talking.|",
        "|That's more than my gown.",
        "Steady now.|",
    ),
    "prize": (
        "Solve it and it's yours!|I'll wrap it.",
        "|I had my eye on that.",
        "Hold on tight to that.|",
        "|It suits you.",
    ),
    "wrong": (
        *("I'm afraid not.|I liked yours better.", "|So confident, too.", "Judges? No.|We have judges?"),
        *("Not quite.|", "|Spelling counts, sadly.", "A lovely answer.|To some other puzzle."),
    ),
    "solved": (
        *(
            "That's it!|I knew it all along.",
            "Well played!|Stand back, I'm turning.",
            "Yes, indeed!|Oh, THAT's what it says.",
        ),
        *("Brilliant!|My favorite part.", "Right you are!|Clap, Mac. Like this.", "You've got it!|Here I go!"),
        *("Solved!|And not a moment too soon.", "Bravo!|Somebody's been reading."),
    ),
    "botch": (
        *("Er, Wanna?|Oh, fiddlesticks.", "You missed one.|I was saving it.", "Ahem.|That one's sticky."),
        *("Wanna...|I meant to do that.", "One more, dear.|Who put that there?", "Notice anything?|My contact lens!"),
        *("Behind you!|It moved. I saw it.", "We're still on the air.|Oops.", "Almost perfect.|It's called suspense."),
        *("It's one job, Wanna.|It's twenty-six jobs.", "Try the other hand.|That's my waving hand."),
        *("Shall I get it?|Don't you dare.", "The sponsors are calling.|Take a message."),
        *("Is it the shoes?|It is never the shoes.", "Deep breaths.|I trained for the ballet."),
    ),
    "jackpot": ("What a finish!|Cue the confetti!", "You did it!|Remember who turned the letters."),
    "stumped": ("So near!|Come back soon. I'm always here.", "That was a tough one.|I blame the writers."),
    "easy hit": ("I got one! I got one!|", "Was that good? That was good!|", "I just like its shape.|", "Wheee!|"),
    "easy miss": ("Is that not a letter?|", "Oopsie.|", "I was thinking about lunch.|", "Aw, buttons.|"),
    "easy solved": ("I can READ!|So you can, sweetheart.", "Did I win a pony?|"),
    "medium hit": ("Called it.|", "Still got it.|", "Ka-ching!|", "Just warming up, folks.|"),
    "medium miss": ("Bah. Loose wire.|", "I want a recount.|", "That was a practice one.|", "Worked in rehearsal.|"),
    "medium solved": ("Read it and weep!|Manners, please.", "And the crowd goes wild!|"),
    "hard hit": ("As predicted.|", "Elementary.|", "The odds were adequate.|", "Naturally.|"),
    "hard miss": ("Improbable. Noted.|", "I shall revise my model.|", "Check again, please.|No.", "How curious.|"),
    "hard solved": ("I knew some time ago.|Nobody likes a show-off.", "A pleasant exercise.|"),
}


class Exchange(NamedTuple):
    speaker: str
    line: str
    wanna: str


class Banter:
    """Remembers which lines one game has used."""

    __slots__ = ("_start", "_used")

    def __init__(self, game: str) -> None:
        self._start = zlib.crc32(game.encode())  # so that everyone at a table hears the same
        self._used: dict[str, int] = {}

    def about(self, event: Event, view: View) -> Exchange | None:
        """Once an occasion's lines are used up, they keep quiet about it."""
        occasion = _occasion(event, view)
        seat = view.seats[getattr(event, "seat", None) or 0]
        for speaker, kind in ((seat.name, f"{seat.level} {occasion}"), ("Mac", occasion)):
            lines, used = LINES.get(kind, ()), self._used.get(kind, 0)
            if used < len(lines):
                self._used[kind] = used + 1
                return Exchange(speaker, *lines[(self._start + used) % len(lines)].split("|"))
        return None


def _occasion(event: Event, view: View) -> str:
    match event:
        case events.Dealt():
            usual = "party" if view.rules.is_party else "toss-up" if view.is_race else "round"
            return "bonus" if view.in_bonus else "welcome" if view.round == 1 else usual
        case events.Staked():
            return "" if view.rules.is_party else "final spin"
        case events.TurnedWedge(won=won):
            return "wedge" if won else "bankrupt"
        case events.Revealed(solvers=solvers):
            return "revealed" if solvers else "stumped"
        case events.Spun(space=space):
            big = isinstance(space, int) and space >= 1000
            return (
                "bankrupt" if space == BANKRUPT else "lose turn" if space == LOSE_TURN else "big money" if big else ""
            )
        case events.Called(found=found, repeated=repeated):
            return "repeat" if repeated else "many" if found > 2 else "hit" if found else "miss"
        case events.Solved():
            return "jackpot" if view.in_bonus else "solved"
    occasions = {
        events.PickedUpPrize: "prize",
        events.WrongAnswer: "wrong",
        events.Botched: "botch",
        events.Unsolved: "stumped",
        events.WonWildCard: "wild card",
        events.Boarded: "express",
        events.Derailed: "bankrupt",
    }
    return next((occasion for kind, occasion in occasions.items() if isinstance(event, kind)), "")
