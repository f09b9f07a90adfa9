"""The table of game settings. The parser, the settings screen, `config` and the reference page all read it."""

import re
from dataclasses import dataclass

from ..game.rules import RULE_SETS
from .kinds import FLAG, TEXT, Value, key, keys_of, matching, number, one_of, whole

FILE_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}"
_ROOT = rf"(?P<name>{FILE_NAME})(?i:\.DAT)?"
OWN_OR_SHARED = re.compile(_ROOT)
SHARED = re.compile(rf"(?=.*[:\[])(?:[A-Za-z]+[0-9]*:)?{_ROOT}(?:\[[0-9]+, ?[0-9]+\])?")

_DATA = matching(
    rf"{FILE_NAME}(?i:\.DAT)?|{SHARED.pattern}|.*/.+",
    "a file's root name such as KIDS, or DSK0:KIDS[7,6] for the shared one",
)
_PROGRAM = matching(".*", "a program's name, or nothing", lambda text: None if text.upper() in ("", "NONE") else text)
USUAL_TOSSTIM, PLAIN_TOSSTIM = 1.2, 3.0
_SECONDS = whole(0, 3600)


@dataclass(frozen=True, slots=True)
class Settings:
    """The game keys, as the cascade has resolved them for one account."""

    rules: str = key("BOX", one_of(*map(str.upper, RULE_SETS)), "Which of the games is played.")
    odds: int = key(
        3,
        whole(1, 1000),
        "Wanna misses a letter with a chance of 1 in this. With 1 she botches once a round, unpaid.",
        scoring=True,
    )
    bonus: bool = key(
        True, FLAG, "Botches pay: a round's first into the jackpot, further ones to its winner.", scoring=True
    )
    prizes: bool = key(
        True, FLAG, "Rounds after the first may have a prize, from VANNA.PRZ beside the puzzle file.", scoring=True
    )
    przodds: int = key(2, whole(1, 1000), "A round has a prize with a chance of 1 in this.", scoring=True)
    attempts: int = key(
        3, whole(1, 99), "Tries at the bonus puzzle. Left unset, it is 1 when time-outs are on.", scoring=True
    )
    rotate: bool = key(True, FLAG, "The dollar values move round the wheel after each round.", scoring=True)
    speed: float = key(1.0, number(0.1, 1000), "Divides every wait: 2 is twice as fast.")
    beep: bool = key(True, FLAG, "Ring the terminal's bell.")
    data: str = key(
        "VANNA",
        _DATA,
        "The puzzle file: your own of that name, else the shared one. Only the global file may give a path.",
        scoring=True,
    )
    global_: bool = key(
        False, FLAG, "Share the used-puzzle bitmap and high scores, beside the puzzle file. FALSE keeps your own."
    )
    newpuz: bool = key(
        False, FLAG, "Skip the original puzzles: as many as the file's header says, else the first 895.", scoring=True
    )
    logic: bool = key(
        True, FLAG, "Choose long puzzles for rounds 4 and 5 and a short one for the bonus round.", scoring=True
    )
    logmin: int = key(25, whole(1, 44), "With LOGIC, the fewest characters in rounds 4 and 5.", scoring=True)
    logmax: int = key(24, whole(12, 49), "With LOGIC, the most characters in the bonus round.", scoring=True)
    passes: int = key(
        7, whole(0, 1000), "With LOGIC, random passes for a puzzle of the right size before the whole file is searched."
    )
    display: bool = key(False, FLAG, "With LOGIC, show how many passes a puzzle took.")
    verify: bool = key(False, FLAG, "Before the first puzzle, report a wrong count in a sequential file's header.")
    lock: str = key(
        "LOKSER",
        one_of("LOKSER", "XLOCK"),
        "LOKSER is a kernel lock. XLOCK adds a lock file, for network disks.",
        global_only=True,
    )
    chain: str | None = key(
        None, _PROGRAM, "What runs on exit: GAMMNU, SCORES, EDITWHEEL or a program that the sysop lists."
    )
    input: str = key(
        "BASIC", one_of("BASIC", "INFLD"), "BASIC: type, then Enter. INFLD: single keys, arrows and field editing."
    )
    strobe: bool = key(True, FLAG, "With INFLD, a highlight that the arrows move along the list of moves.")
    timeout: bool = key(False, FLAG, "With INFLD, play against the clocks BONTIM, SLVTIM and PLYTIM.", scoring=True)
    bontim: int = key(45, _SECONDS, "Seconds for each try at the bonus puzzle; 0 is no limit.", scoring=True)
    slvtim: int = key(30, _SECONDS, "Seconds for each answer; 0 is no limit.", scoring=True)
    plytim: int = key(0, _SECONDS, "Seconds for every other prompt; 0 is no limit.", scoring=True)
    turntim: int = key(
        60, whole(1, 3600), "At a table you open, seconds before a computer stands in for someone who does not move."
    )
    tosstim: float = key(
        USUAL_TOSSTIM,
        number(0.05, 10),
        "Seconds between a toss-up's letters; its clocks stretch with it. Left unset, it is 3 with PLAIN.",
    )
    drag: bool = key(False, FLAG, "The spin slows to a stop. With SETFORCE, strength really aims.", scoring=True)
    setforce: bool = key(False, FLAG, "Set each spin's strength on a gauge, by digit or arrows.", scoring=True)
    higuage: bool = key(False, FLAG, "Put the gauge under the puzzle, not at the bottom. HIGAUGE is taken too.")
    charset: str = key(
        "AUTO",
        one_of("AUTO", "UTF8", "DEC", "CP437", "ASCII"),
        "How lines are drawn. AUTO goes by TERM and the locale.",
    )
    color: bool = key(True, FLAG, "Use colour, where the terminal has it.")
    boxoff: bool = key(False, FLAG, "No line drawing, whatever the terminal can do.")
    modeon: bool = key(False, FLAG, "Treat the terminal as having mode attributes, which take no room.")
    modeoff: bool = key(
        False, FLAG, "Treat the terminal as having field attributes, each of which takes a cell. MODEON wins."
    )
    plain: bool = key(False, FLAG, "The whole game in sentences, for screen readers and scripts.")
    inherit: bool = key(True, FLAG, "FALSE in a local file makes it ignore the global one, apart from pinned keys.")
    sleep: bool = key(False, FLAG, "Does nothing: waits always follow the clock.")
    newrules: str = key("", TEXT, "Does nothing: the new rules are always in force.")

    @property
    def rule_set(self) -> str:
        return self.rules.lower()

    @property
    def timed(self) -> bool:
        return self.timeout and self.input == "INFLD"

    @property
    def aiming(self) -> bool:
        return self.drag and self.setforce

    def value(self, name: str) -> Value:
        found: Value = getattr(self, attribute(name))
        return found

    def stakes(self) -> dict[str, Value]:
        """The keys that bear on the score, each as it takes effect."""
        stakes = {name: self.value(name) for name, about in KEYS.items() if about.scoring}
        stakes |= {"TIMEOUT": self.timed, "DRAG": self.aiming}
        if not self.timed:
            stakes |= dict.fromkeys(("BONTIM", "SLVTIM", "PLYTIM"))
        return stakes


KEYS = {name.rstrip("_"): about for name, about in keys_of(Settings).items()}
ALIASES = {"HIGAUGE": "HIGUAGE", "COLOUR": "COLOR"}
IGNORED = ("SLEEP", "NEWRULES")
BUILT_IN_PROGRAMS = ("GAMMNU", "SCORES", "EDITWHEEL")


def attribute(name: str) -> str:
    return "global_" if name == "GLOBAL" else name.lower()
