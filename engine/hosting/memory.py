"""Keeping a busy server at the size of what it holds.

Left alone, glibc gives threads heaps of their own, and lets ever larger blocks into them.
Streamlit starts a thread for every run, so in time each heap grows to fit the largest upload.
"""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_SETTINGS = {_M_ARENA_MAX: 1, _M_MMAP_THRESHOLD: 2**20, _M_TRIM_THRESHOLD: 2**24}


def return_freed_memory() -> None:
    """One heap for all threads, and none for blocks of over a megabyte."""
    if platform.libc_ver()[0] == "glibc":
        for setting in _SETTINGS.items():
            ctypes.CDLL(None).mallopt(*setting)
