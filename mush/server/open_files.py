"""Raises the process's limit on open files, since each connection takes one."""

import logging
import resource

log = logging.getLogger(__name__)

_PLENTY = 2**20


def raise_open_file_limit() -> None:
    """Raise it as far as is allowed. macOS reports no limit, but has a hidden one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _PLENTY if hard == resource.RLIM_INFINITY else hard
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return
    while wanted > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):
            wanted = wanted * 7 // 8
        else:
            return
    log.warning("The limit on open files, and so on connections, cannot be raised from %d", soft)
