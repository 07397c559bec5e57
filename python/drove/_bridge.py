"""Owning a world of the C code's, one thread at a time."""

import os
import threading
import weakref

from ._errors import error_for, warn
from ._native import Function, core, encode, texts

_all: "weakref.WeakSet[Bridge]" = weakref.WeakSet()
_all_lock = threading.RLock()
_held: list["Bridge"] = []


class Bridge:
    """A world with its timeline and deaths. Hold `lock` for any use of `handle` or `world`."""

    def __init__(self, words: list[str], *, scenario: str | None = None, resume: bool = False) -> None:
        self.lock = threading.RLock()
        self.handle = core.bridge_create()
        if not self.handle:
            raise MemoryError
        # Not at exit, when a daemon thread may still be stepping.
        weakref.finalize(self, core.bridge_destroy, self.handle).atexit = False
        self._words = texts(words)  # the C code goes on pointing into these
        if resume:
            self.call(core.bridge_resume, len(words), self._words)
        else:
            self.call(core.bridge_start, len(words), self._words, scenario and encode(scenario))
        self.world = core.bridge_world(self.handle)
        with _all_lock:
            _all.add(self)

    def call(self, function: Function, *arguments: object) -> None:
        with self.lock:
            status = function(self.handle, *arguments)
            for line in core.bridge_warnings(self.handle).splitlines():
                warn(line.decode(errors="replace"))
            if status:
                raise error_for(status, core.bridge_message(self.handle).decode(errors="replace"))


def _hold_all() -> None:
    """A child must not get a world that another thread is halfway through changing, nor its lock."""
    _all_lock.acquire()
    for bridge in list(_all):
        bridge.lock.acquire()
        _held.append(bridge)


def _release_all() -> None:
    while _held:
        _held.pop().lock.release()
    _all_lock.release()


os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_release_all)
