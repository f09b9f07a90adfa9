"""How many players one core holds with the 99th percentile of key echo under 10 ms, beside the floor."""

import sys

import load

SECONDS = 15


async def main(sizes):
    rows, holding = [], {"box": load.ours, "floor": load.floor}
    for players in sizes:
        for name, start in list(holding.items()):
            async with start() as subject:
                house = load.House(subject, players)
                await house.fill()
                await house.whole_load(SECONDS)
                echo = load.percentile(house.tally.echoes, 0.99)
                rows.append((name, players, echo, 100 * house.tally.cpu / SECONDS, house.kib_a_player))
            if echo >= 10:
                del holding[name]
    load.table(("server", "players", "echo p99 ms", "CPU %", "KiB a player"), rows)


if __name__ == "__main__":
    load.run(main([int(size) for size in sys.argv[1:]] or range(1000, 5001, 500)))
