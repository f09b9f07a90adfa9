"""A host with Unix users of its own. They exist only in a mount namespace, so the real host is left alone."""

import os
import pwd
import shlex
import sys
from pathlib import Path

from harness import ROOT, VANNA, Site, needs, with_own_mounts

USERS = {"vanna": 5000, "ann": 5001, "bob": 5002, "forced": 5003, "shelled": 5004}


class Host:
    """The site belongs to the user `vanna`, as the manual has it."""

    def __init__(self, folder):
        needs("setpriv", root=True)
        self.folder = folder = Path(folder)
        folder.chmod(0o755)
        self.site = site = Site(folder / "site")
        site.environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG", "SSH"))}
        site.vanna("init")
        site.shared.chmod(0o2770)
        self.give_site_to_its_user()
        self.vanna = folder / "vanna"
        self.vanna.write_text(f'#!/bin/sh\nVANNA_ROOT={site.root} exec {shlex.join(VANNA)} "$@"\n')
        self.vanna.chmod(0o755)
        lines = [":".join(map(str, user)) for user in pwd.getpwall() if user.pw_name in ("root", "sshd")]
        for name, number in USERS.items():
            self.home(name).mkdir(parents=True)
            os.chown(self.home(name), number, number)
            shell = self.vanna if name == "shelled" else "/bin/sh"
            lines.append(f"{name}:*:{number}:{number}::{self.home(name)}:{shell}")
        (folder / "passwd").write_text("\n".join(lines) + "\n")
        self.inside = with_own_mounts(
            f"mount --bind {folder}/passwd /etc/passwd; {_open_the_way()} cd {folder}; umask 077"
        )

    def home(self, name):
        return self.folder / "home" / name

    def give_site_to_its_user(self):
        for path in (self.site.root, *self.site.root.rglob("*")):
            os.chown(path, USERS["vanna"], USERS["vanna"])

    def as_user(self, name, groups="--clear-groups"):
        """A prefix for a command."""
        identity = ["setpriv", f"--reuid={USERS[name]}", f"--regid={USERS[name]}", groups]
        return [*self.inside, *identity, "env", f"HOME={self.home(name)}", f"LOGNAME={name}"]

    def run(self, name, *arguments, **options):
        return self.site.vanna(*arguments, before=self.as_user(name), **options)


def _open_the_way():
    """Python or the checkout may be in root's home. That is covered with an open folder that holds only them."""
    needed = {Path(path).resolve() for path in (sys.base_prefix, sys.prefix, ROOT)}
    closed = {}
    for path in needed:
        if shut := [folder for folder in path.parents if not folder.stat().st_mode & 0o001]:
            closed.setdefault(shut[-1], []).append(path.relative_to(shut[-1]))
    return "".join(
        f"cd {folder}; mount -t tmpfs -o mode=755 none {folder}; "
        + "".join(f"mkdir -p {folder}/{part}; mount -c --bind ./{part} {folder}/{part}; " for part in sorted(parts))
        for folder, parts in closed.items()
    )
