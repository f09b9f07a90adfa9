"""What a page sends as JSON. Its keys go as binary messages, just as a terminal would send them."""

from typing import Annotated

import msgspec

LONGEST = 4096  # bytes; the page cuts a long paste into parts

_Cells = Annotated[int, msgspec.Meta(ge=0)]
_Short = Annotated[str, msgspec.Meta(max_length=200)]


class Hello(msgspec.Struct, tag="hello"):
    """Comes first, and only once."""

    columns: _Cells
    rows: _Cells
    name: _Short = ""
    password: _Short = ""  # none is a guest
    again: _Short = ""  # the password once more, for a new account
    touch: bool = False
    plain: bool = False
    token: _Short = ""  # of a session that this page had before
    place: _Short = ""  # such as join/CODE; none is the menu


class Resize(msgspec.Struct, tag="resize"):
    columns: _Cells
    rows: _Cells


class Ping(msgspec.Struct, tag="ping"):
    """A page cannot see WebSocket's own pings, so this is how it finds that its line is dead."""


decode = msgspec.json.Decoder(Hello | Resize | Ping).decode
