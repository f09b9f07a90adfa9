"""One party, at several sizes: how soon a letter reaches the last screen, and what an answer costs."""

import asyncio
import re
import statistics
import time

import load

SIZES = (25, 50, 100, 200)


class Pupil(load.Player):
    """Notes when each write reaches it."""

    def __init__(self):
        super().__init__()
        self.times, self.seen = [], b""

    def data_received(self, data, datatype):
        self.times.append(time.time())
        self.seen = data
        super().data_received(data, datatype)


async def one_party(size, window):
    async with load.ours(window) as subject:
        (subject.site.shared / "LONG.DAT").write_text("THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG,PHRASE\n")
        host = await subject.player("host", "table --rules party --host --teams 4 --data LONG", b"join ", Pupil)
        code = re.search(rb"join ([A-Z]{5})", host.seen)[1].decode()
        start = time.time()
        pupils = await subject.crowd(size, lambda n: subject.player(f"p{n}", f"join {code}", b"Seated", Pupil))
        joining = time.time() - start
        await host.after(b"s\r", b"Puzzle")
        await asyncio.sleep(7.5)  # the stake is spun, and the first letters turn
        (save,) = subject.site.root.glob("var/private/games/*.game")
        delays, cpu = [], subject.cpu()
        for _ in range(8):
            for pupil in pupils:
                pupil.times.clear()
            while not all(pupil.times for pupil in pupils):
                await asyncio.sleep(0.05)
            # A letter is saved before it is shown, so the file's time is when it turned.
            delays.append(1000 * (max(pupil.times[0] for pupil in pupils) - save.stat().st_mtime))
        letter_cpu = 1000 * (subject.cpu() - cpu) / len(delays)
        await host.after(b"p", b"aused")
        await host.after(b"p", b"goes on")
        cpu, answering = subject.cpu(), pupils[:20]
        for pupil in answering:
            await pupil.after(b"\x1b[200~the quick brown fox jumps over the lazy dog\x1b[201~\r", b"has it")
        answer_cpu = 1000 * (subject.cpu() - cpu) / len(answering)
    return f"{size} at {window[0]}x{window[1]}", joining, statistics.median(delays), max(delays), letter_cpu, answer_cpu


async def main():
    rows = [await one_party(size, (80, 24)) for size in SIZES] + [await one_party(SIZES[-1], (120, 36))]
    heading = ("people", "s for all to join", "ms to the last screen, median", "worst", "CPU ms a letter")
    load.table((*heading, "CPU ms an answer"), rows)


if __name__ == "__main__":
    load.run(main())
