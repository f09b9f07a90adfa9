"""What every peer shows: a coloured box of 24 squares, one lit, round a board, with a prompt below.

Each obeys the keys that the load sends to the real game: `s` spins for 31 frames at 15 a second, a key then
stands for the consonant, and `a` opens a field that echoes. bubbletea.go draws the same.
"""

import asyncio
import gc

FRAMES, FRAME = 31, 1 / 15
PLACES = [(2, n) for n in range(7)] + [(n, 6) for n in range(4, 14, 2)]
PLACES += [(14, n) for n in range(6, -1, -1)] + [(n, 0) for n in range(12, 2, -2)]
PROMPTS = {"move": "ANN, your move:", "spin": "", "consonant": "ANN, call a consonant:", "answer": "ANN, your answer: "}


def square(number, lit):
    label = f"${100 + 50 * number}"
    return ((f"[{label}]" if lit else label).center(10), "30;103" if lit else f"1;3{2 + number % 4}")


def row(y, lit, prompt):
    """Pieces of text, each with its colour."""
    numbers = sorted((across, number) for number, (down, across) in enumerate(PLACES) if down == y)
    bar = ("│", "94")
    if len(numbers) == 7:
        return [bar, *(piece for _, number in numbers for piece in (square(number, number == lit), bar))]
    if numbers:
        left, right = (square(number, number == lit) for _, number in numbers)
        return [bar, left, bar, (("│█│▒" * 12).center(54), "32"), bar, right, bar]
    if 1 <= y <= 15:
        return [("├" + "─" * 76 + "┤", "94")]
    return [({0: " BOX OF FORTUNE", 18: " ANN  Round $0  Total $0", 22: prompt}.get(y, ""), "1")]


async def listen(session_class):
    import asyncssh  # not at the top, where it would count against textual-serve

    class AnyKey(asyncssh.SSHServer):
        def public_key_auth_supported(self):
            return True

        def validate_public_key(self, username, key):
            return True

        def session_requested(self):
            return session_class()

    key = asyncssh.generate_private_key("ssh-ed25519")
    options = {"encoding": None, "line_editor": False, "max_startups": None, "gss_host": None, "compression_algs": None}
    options |= {"encryption_algs": ["aes256-ctr"], "mac_algs": ["hmac-sha2-256-etm@openssh.com"]}  # as the game's are
    server = await asyncssh.listen(
        "127.0.0.1", 0, server_factory=AnyKey, server_host_keys=[key], backlog=1024, **options
    )
    gc.freeze()
    print(server.get_port(), flush=True)
    await asyncio.Future()
