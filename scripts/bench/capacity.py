"""How many players one core holds with the 99th percentile of key echo under 10 ms."""

import sys

import load


async def main(sizes):
    rows = []
    for players in sizes:
        async with load.ours() as subject:
            memory, tally, _ = await load.full_house(subject, players, 15)
        rows.append((players, load.percentile(tally.echoes, 0.99), 100 * tally.cpu / 15, memory))
        if rows[-1][1] >= 10:
            break
    load.table(("players", "echo p99 ms", "CPU %", "KiB a player"), rows)


if __name__ == "__main__":
    load.run(main([int(size) for size in sys.argv[1:]] or [1000, 2000, 2500, 3000, 4000, 5000]))
