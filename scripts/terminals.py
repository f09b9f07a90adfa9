"""List the terminals of ncurses' terminfo that cannot take ANSI cursor moves, in terminal/not_ansi.txt.

Needs Debian's ncurses-bin and ncurses-term.
"""

import subprocess
import textwrap
from pathlib import Path

LIST = Path(__file__).parents[1] / "src/box_of_fortune/terminal/not_ansi.txt"
HEAD = "# Names that ncurses' terminfo gives no ANSI cursor move. Written by scripts/terminals.py.\n"


def takes_ansi(name):
    move = subprocess.run(["tput", "-T", name, "cup", "5", "70"], capture_output=True).stdout
    return move.rstrip(b"\0").replace(b"\x9b", b"\x1b[").endswith((b"\x1b[6;71H", b"\x1b[6;71f"))


if __name__ == "__main__":
    folders = [Path(folder) for folder in ("/lib/terminfo", "/usr/share/terminfo")]
    names = {path.name for folder in folders for path in folder.glob("?/*") if "+" not in path.name}
    others = sorted({name.lower() for name in names if not takes_ansi(name)})
    LIST.write_text(HEAD + textwrap.fill(" ".join(others), 120, break_on_hyphens=False) + "\n")
