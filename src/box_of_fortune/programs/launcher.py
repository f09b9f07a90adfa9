"""The first thing that a child program runs:  python -I -S launcher.py PLAN PROGRAM ARGUMENT...

PLAN is a JSON object, which `chained.py` makes. This is a program of its own because preexec_fn is unsafe
where there are threads. It imports nothing of ours.

Landlock confines the program's files. It does not cover a file's mode, owner or times, other processes' limits, or
(before Linux 6.12) signals, so a seccomp filter refuses those, and sockets too.
"""

import ctypes
import errno
import json
import os
import resource
import signal
import struct
import sys
from contextlib import suppress

CANNOT_RUN = 126
_NICENESS = 10

_libc = ctypes.CDLL(None, use_errno=True)
_PR_SET_NO_NEW_PRIVS, _PR_CAP_AMBIENT, _PR_CAP_AMBIENT_CLEAR_ALL = 38, 47, 4
_CAPABILITY_VERSION_3 = 0x20080522

# linux/landlock.h. These system calls have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(6))
_MAKE_DIR, _MAKE_REG, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_RIGHTS_IN_VERSION = {1: _REFER - 1, 2: _TRUNCATE - 1, 3: 2 * _TRUNCATE - 1}
_SCOPE_SIGNAL, _FIRST_WITH_SCOPES = 1 << 1, 6
_READ = _EXECUTE | _READ_FILE | _READ_DIR
# No links, which could lead the sysop's backup to a file elsewhere; and no sockets, pipes or devices.
_CHANGE = _READ | _WRITE_FILE | _TRUNCATE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG | _REFER
_OF_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE

# seccomp.h
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.EPERM
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_REFUSED = """socket socketcall io_uring_setup setsid chmod fchmodat chown lchown fchownat chown32 lchown32
truncate truncate64 utime utimes futimesat setxattr lsetxattr removexattr lremovexattr ioprio_set keyctl"""
_REFUSED_BY_NUMBER = (452, 463, 466, 469)  # fchmodat2, setxattrat, removexattrat, file_setattr: newer than libseccomp
_ONLY_ON_ITSELF = {  # the argument that must be 0
    **dict.fromkeys(("prlimit64", "sched_setaffinity", "sched_setscheduler", "sched_setparam", "sched_setattr"), 0),
    **dict.fromkeys(("setpriority", "utimensat", "utimensat_time64"), 1),
}
_TIOCSTI, _FIOSETOWN, _SIOCSPGRP, _F_SETOWN, _F_SETOWN_EX = 0x5412, 0x8901, 0x8902, 8, 15


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(number := ctypes.get_errno() if result == -1 else -result, os.strerror(number))
    return result


def _call(function: str, *arguments: int | bytes) -> int:
    words = (each if isinstance(each, bytes) else ctypes.c_long(each) for each in arguments)
    return _checked(getattr(_libc, function)(*words))


def _restrict_files(readable: list[str], writable: list[str]) -> int:
    """Returns the kernel's version of Landlock."""
    version = _call("syscall", _CREATE_RULESET, 0, 0, 1)
    known = _RIGHTS_IN_VERSION[min(version, 3)]
    handled = struct.pack("QQQ", known, 0, _SCOPE_SIGNAL * (version >= _FIRST_WITH_SCOPES))
    rules = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for paths, rights in ((readable, _READ), (writable, _CHANGE)):
        for path in filter(os.path.exists, paths):
            place = os.open(path, os.O_PATH)
            allowed = rights & known & (-1 if os.path.isdir(path) else _OF_A_FILE)
            _call("syscall", _ADD_RULE, rules, 1, struct.pack("=Qi", allowed, place), 0)
            os.close(place)
    _call("syscall", _RESTRICT_SELF, rules, 0)
    return version


def _restrict_calls(signals_too: bool) -> None:
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def refuse(call: str | int, *test: int) -> None:
        number = call if isinstance(call, int) else seccomp.seccomp_syscall_resolve_name(call.encode())
        if number != -1:  # which is a name that this libseccomp does not know
            condition = struct.pack("IIQQ", *test) if test else None
            _checked(seccomp.seccomp_rule_add_array(rules, _REFUSE, number, bool(test), condition))

    for call in _REFUSED.split():
        refuse(call)
    for number in _REFUSED_BY_NUMBER:
        refuse(number)
    for call, argument in _ONLY_ON_ITSELF.items():
        refuse(call, argument, _NOT_EQUAL, 0, 0)
    refuse("setpriority", 0, _NOT_EQUAL, os.PRIO_PROCESS, 0)
    for call, requests in (("ioctl", (_TIOCSTI, _FIOSETOWN, _SIOCSPGRP)), ("fcntl", (_F_SETOWN, _F_SETOWN_EX))):
        for request in requests:
            refuse(call, 1, _MASKED_EQUAL, 0xFFFFFFFF, request)
    if signals_too:
        refuse("pidfd_send_signal")
        for call in ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"):
            refuse(call, 0, _NOT_EQUAL, os.getpid(), 0)
    _checked(seccomp.seccomp_load(rules))


def _confine(readable: list[str], writable: list[str]) -> None:
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    version = _restrict_files(readable, writable)
    _restrict_calls(signals_too=version < _FIRST_WITH_SCOPES)
    _call("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))  # in case the service runs as root


def main() -> None:
    plan, command = json.loads(sys.argv[1]), sys.argv[2:]
    if plan.get("own_pty"):
        os.login_tty(0)  # the pty must be the controlling terminal, or Ctrl-C does nothing
        # Linux gives each new session as much CPU as the server has, however nice its processes are: see sched(7).
        with suppress(OSError), open("/proc/self/autogroup", "w") as session:
            session.write(str(_NICENESS))
        os.nice(_NICENESS)
    for number in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT, signal.SIGHUP):  # which Python or nohup ignores
        signal.signal(number, signal.SIG_DFL)
    with suppress(OSError):  # the service may have been given a capability, to listen on port 22
        _call("prctl", _PR_CAP_AMBIENT, _PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0)
    if "most_bytes" in plan:
        resource.setrlimit(resource.RLIMIT_FSIZE, (plan["most_bytes"],) * 2)
    try:
        if "readable" in plan:
            _confine(plan["readable"], plan["writable"])
    except OSError as error:
        _give_up(f"this host cannot confine a program ({error.strerror or error}), so it runs only if it is TRUSTED")
    try:
        os.execv(command[0], command)
    except OSError as error:
        _give_up(f"{os.path.basename(command[0])} cannot be run: {error.strerror}")


def _give_up(reason: str) -> None:
    print(f"vanna: {reason}", file=sys.stderr)
    sys.exit(CANNOT_RUN)


if __name__ == "__main__":
    main()
