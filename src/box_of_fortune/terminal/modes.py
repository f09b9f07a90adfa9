"""A terminal's modes by their names in RFC 4254, section 8, which are mostly termios' own."""

import termios
from collections.abc import Mapping

_FLAGS = {  # by their place in tcgetattr's list; parity and character size mean nothing to a pty
    0: ("IGNPAR", "INLCR", "IGNCR", "ICRNL", "IUCLC", "IXON", "IXANY", "IXOFF", "IMAXBEL", "IUTF8", "ISTRIP"),
    1: ("OPOST", "OLCUC", "ONLCR", "OCRNL", "ONOCR", "ONLRET"),
    3: (
        "ISIG",
        "ICANON",
        "XCASE",
        "ECHO",
        "ECHOE",
        "ECHOK",
        "ECHONL",
        "NOFLSH",
        "TOSTOP",
        "IEXTEN",
        "ECHOCTL",
        "ECHOKE",
    ),
}
_CHARACTERS = (
    *("VINTR", "VQUIT", "VERASE", "VKILL", "VEOF", "VEOL", "VEOL2", "VSTART", "VSTOP", "VSUSP"),
    *("VREPRINT", "VWERASE", "VLNEXT", "VDISCARD"),
)
_SPEEDS = ("OP_OSPEED",)
_CONTROL_CHARACTERS = 6
_DISABLED = 255
_IUTF8 = 0o40000  # Linux's; termios lacks it

NAMES = (*(name for names in _FLAGS.values() for name in names), *_CHARACTERS, *_SPEEDS)


def set_modes(descriptor: int, modes: Mapping[str, int]) -> None:
    attributes = termios.tcgetattr(descriptor)
    for at, names in _FLAGS.items():
        for name in modes.keys() & names:
            bit = getattr(termios, name, _IUTF8)
            attributes[at] = attributes[at] | bit if modes[name] else attributes[at] & ~bit
    for name in modes.keys() & _CHARACTERS:
        attributes[_CONTROL_CHARACTERS][getattr(termios, name)] = modes[name] if 0 < modes[name] < _DISABLED else 0
    for name in modes.keys() & _SPEEDS:
        if speed := getattr(termios, f"B{modes[name]}", 0):  # a speed of 0 would hang the line up
            attributes[4] = attributes[5] = speed
    termios.tcsetattr(descriptor, termios.TCSANOW, attributes)


def get_modes(descriptor: int) -> dict[str, int]:
    attributes = termios.tcgetattr(descriptor)
    flags = {name: int(bool(attributes[at] & getattr(termios, name, _IUTF8))) for at in _FLAGS for name in _FLAGS[at]}
    characters = {name: attributes[_CONTROL_CHARACTERS][getattr(termios, name)][0] for name in _CHARACTERS}
    return flags | characters
