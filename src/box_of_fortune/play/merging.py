"""Joining a Unix user's account to an SSH account of theirs, with all that it has stored."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ..errors import Refusal
from ..programs import chained
from ..settings.ini import read_lines
from ..store import config, credentials, files, reports, scores, statistics, unix_users
from ..store.site import Account, Site, read_ini
from . import ranking, saves


def join_accounts(site: Site, source: Account, target: Account) -> None:
    """The source's name stays taken, since shared scores bear it. Done again after a crash, it finishes the job."""
    old, new = site.folder_to_write(source), site.folder_to_write(target)
    assert old and new
    _move_saves(site, source, target)
    _merge_records(site, old, new)
    theirs = {line.key for line in read_lines(read_ini(files.find(new, config.LOCAL_INI)).text)}
    for line in read_lines(read_ini(files.find(old, config.LOCAL_INI)).text):
        if line.key not in theirs:
            with suppress(Refusal):  # it was being ignored anyway
                config.change(site, target, line.key, line.value)
    for path in [*old.glob("[!.]*.*"), *(old / chained.FOLDER).glob("*"), *reports.paths(old)]:
        files.make_folder(new / path.relative_to(old).parent)
        _move(path, new / path.relative_to(old))
    with credentials.changing(site, source.name) as leaving:
        with credentials.changing(site, target.name) as staying:
            staying.unix = list(dict.fromkeys([*staying.unix, *leaving.unix]))
            staying.unproved += [key for key in leaving.unproved if key not in staying.keys]
            staying.keys = list(dict.fromkeys([*staying.keys, *leaving.keys]))
        for each in leaving.unix:
            unix_users.ask_to_join(site, each, target.name, "")
        leaving.unix, leaving.keys, leaving.unproved, leaving.password = [], [], [], ""


def _move(path: Path, to: Path) -> None:
    """A puzzle file or a program's folder whose name is in use gets another. For the rest, the target's stands."""
    free = files.find(to.parent, to.name)
    if path.is_dir() or path.suffix.upper() == ".DAT":
        names = (files.find(to.parent, f"{to.stem[:28]}-{number}{to.suffix}") for number in range(2, 1000))
        free = next(each for each in (free, *names) if not each.exists())
    if not free.exists():
        path.rename(free)


def _move_saves(site: Site, source: Account, target: Account) -> None:
    assert source.folder

    def renamed(name: str) -> str:
        return target.name if name == source.name else name

    for match_id in reversed(saves.ids(site, source.folder)):
        if match := saves.read(site, source.folder, match_id):
            owners = tuple(map(renamed, match.owners))
            moved = replace(match, opener=renamed(match.opener), host=renamed(match.host), owners=owners)
            saves.SaveFile(site, moved, target if moved.opener == target.name else site.account("guest")).write()
            saves.let_go(site, source.folder, match_id)


def _merge_records(site: Site, old: Path, new: Path) -> None:
    if (own := ranking.own_scores(old)).exists():
        with scores.changing(site, ranking.own_scores(new)) as table:
            for score in scores.HighScores(own).scores:
                table.add(score._replace(account=new.name.lower()))
        own.unlink()
    if (path := statistics.path_of(old)).exists():
        with statistics.FORMAT.changing(site, statistics.path_of(new)) as figures:
            figures.add(statistics.read(old))
        path.unlink()
