"""`vanna verify`."""

import os
from contextlib import nullcontext
from pathlib import Path

import click

from ..errors import Refusal, explain
from ..puzzles.file import Problem, PuzzleFile
from ..puzzles.prizes import read_prizes
from ..puzzles.verify import problems_of
from ..text import count
from .caller import Caller, json_option

_PUZZLES, _PRIZES = ".DAT", ".PRZ"


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@json_option
@click.option("--quiet", is_flag=True, help="Say nothing: the exit status tells.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--classic", is_flag=True, help="As --strict, and fail above the 4,096 puzzles of 1992.")
@click.option("--spelling", is_flag=True, help="Warn of words that are not in the dictionary. These never fail.")
@click.option("--prizes", "are_prizes", is_flag=True, help="They are prize files, whatever their names.")
@click.option("--fix", is_flag=True, help="Mend the count, duplicates and all that is read anyway, keeping a backup.")
@click.option("--no-backup", is_flag=True, help="With --fix, keep no copy of the old file.")
@click.pass_obj
def verify(
    caller: Caller,
    names: tuple[str, ...],
    as_json: bool,
    quiet: bool,
    strict: bool,
    classic: bool,
    spelling: bool,
    are_prizes: bool,
    fix: bool,
    no_backup: bool,
) -> int:
    """Check puzzle and prize files, or the folders that hold them. Exit status: 0 fine, 1 bad, 2 unreadable."""
    status, reports = 0, []
    for name in [file for given in names for file in _files_in(caller, given)]:
        noun, found, mended = "prize" if are_prizes or name.upper().endswith(_PRIZES) else "puzzle", 0, []
        try:
            if noun == "prize":
                prizes, problems = read_prizes(*caller.read(name))
                found = len(prizes)
            else:
                mended = _fix(caller, name, backup=not no_backup) if fix else []
                file = PuzzleFile(*caller.read(name), caller.progress("Checking"))
                found, problems = len(file), problems_of(file, classic, spelling)
        except (Refusal, OSError) as error:
            caller.complain(error)
            status, problems = 2, [Problem(0, "error", "unreadable", explain(error, whole_path=True))]
        else:
            errors = sum(problem.severity == "error" for problem in problems)
            if errors or ((strict or classic) and any(problem.code != "spelling" for problem in problems)):
                status = max(status, 1)
            if not (quiet or as_json):
                caller.print(*mended)
                caller.report(False, None, (f"{name}:{p.line}: {p.severity}: {p.message}" for p in problems))
                tally = count(found, noun), count(errors, "error"), count(len(problems) - errors, "warning")
                caller.print(f"{name}: {', '.join(tally)}")
        if as_json:
            counts = {"puzzles": 0} | {f"{noun}s": found}
            reports.append({"file": name, **counts, "problems": [problem._asdict() for problem in problems]})
    caller.report(as_json, reports, [])
    return status


def _files_in(caller: Caller, name: str) -> list[str]:
    if caller.account or not os.path.isdir(name):
        return [name]
    found = [os.path.join(name, entry) for entry in sorted(os.listdir(name))]
    if not (found := [path for path in found if path.upper().endswith((_PUZZLES, _PRIZES))]):
        raise Refusal(f"{name} has no {_PUZZLES} or {_PRIZES} file in it")
    return found


def _fix(caller: Caller, name: str, backup: bool) -> list[str]:
    from ..puzzles.draft import Draft
    from ..store import audit, files
    from ..store.site import site_holding

    caller.needs_shell("--fix")
    if name == "-":
        raise Refusal("--fix needs a file, not standard input")
    path = Path(name).absolute()
    path.stat()  # so that no lock is made beside a file that is not there
    # A file that no game or editor has used needs no lock, and none is left beside it.
    in_use = files.lock_path(path).exists() or files.find(path.parent, f"{path.stem}.IDX").exists()
    site = site_holding(path) or (caller.allow_new_site() if in_use else None)
    with site.locked(path) if site else nullcontext():
        file = PuzzleFile(*caller.read(name))
        if not any(p.severity == "warning" or p.code in ("wrong-count", "damaged") for p in problems_of(file)):
            return []
        draft, copy = Draft(file), path.with_name(path.name + ".bak")
        draft.drop_duplicates()
        if backup and copy.exists():
            copy = files.keep_copy(path, "bak")
        elif backup:
            files.write(copy, path.read_bytes(), path.stat().st_mode & 0o777)
        files.write(path, draft.encode())
    if site and path.is_relative_to(site.root):
        audit.note(site, None, f"verify --fix: {path.name}")
    caller.warn(*([f"vanna: {file.loss()}"] if file.loss() else []))
    return [
        f"{name}: mended" + (f"; the old file is {copy.name}" if backup else ""),
        *filter(None, [draft.upgrade_note]),
    ]
