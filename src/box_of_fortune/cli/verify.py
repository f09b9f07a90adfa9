"""`vanna verify`."""

from pathlib import Path

import click

from ..errors import Refusal, complaint, explain
from ..puzzles.file import Problem, PuzzleFile
from ..puzzles.verify import problems_of
from ..text import count
from .caller import Caller, json_option


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@json_option
@click.option("--quiet", is_flag=True, help="Say nothing: the exit status tells.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--classic", is_flag=True, help="As --strict, and fail above the 4,096 puzzles of 1992.")
@click.option("--spelling", is_flag=True, help="Warn of words that are not in the dictionary. These never fail.")
@click.option("--fix", is_flag=True, help="Mend the count, duplicates and all that is read anyway, keeping a backup.")
@click.pass_obj
def verify(
    caller: Caller,
    names: tuple[str, ...],
    as_json: bool,
    quiet: bool,
    strict: bool,
    classic: bool,
    spelling: bool,
    fix: bool,
) -> int:
    """Check puzzle files. Exit status: 0 fine, 1 bad, 2 unreadable."""
    status = 0
    reports, lines = [], []
    for name in names:
        try:
            if fix:
                lines += _fix(caller, name)
            file = PuzzleFile(*caller.read(name), caller.progress("Checking"))
        except (Refusal, OSError) as error:
            caller.warn(complaint(error))
            status = 2
            reports.append(
                {"file": name, "puzzles": 0, "problems": [Problem(0, "error", "unreadable", explain(error))._asdict()]}
            )
            continue
        problems = problems_of(file, classic, spelling)
        errors = sum(problem.severity == "error" for problem in problems)
        if errors or ((strict or classic) and any(problem.code != "spelling" for problem in problems)):
            status = max(status, 1)
        reports.append({"file": name, "puzzles": len(file), "problems": [problem._asdict() for problem in problems]})
        lines += [f"{name}:{problem.line}: {problem.severity}: {problem.message}" for problem in problems]
        lines.append(
            f"{name}: {count(len(file), 'puzzle')}, {count(errors, 'error')}, "
            f"{count(len(problems) - errors, 'warning')}"
        )
    caller.report(as_json, reports, [] if quiet else lines)
    return status


def _fix(caller: Caller, name: str) -> list[str]:
    from ..puzzles.draft import Draft
    from ..store import files

    caller.needs_shell("--fix")
    if name == "-":
        raise Refusal("--fix needs a file, not standard input")
    path = Path(name)
    path.stat()  # so that no lock is made beside a file that is not there
    with caller.site.locked(path):
        file = PuzzleFile(*caller.read(name))
        if not any(
            problem.severity == "warning" or problem.code in ("wrong-count", "damaged") for problem in problems_of(file)
        ):
            return []
        draft = Draft(file)
        draft.drop_duplicates()
        backup = path.with_name(path.name + ".bak")
        if backup.exists():
            backup = files.keep_copy(path, "bak")
        else:
            files.write(backup, path.read_bytes(), path.stat().st_mode & 0o777)
        files.write(path, draft.encode())
    return [f"{name}: mended; the old file is {backup.name}"]
