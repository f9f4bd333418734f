"""The sites and names that an old game kept out."""

import re
from collections.abc import Iterator

from commands.core.mush import Mush
from mush.importing.dump import Dump
from mush.importing.folder import Folder
from mush.world import sites
from mush.world.accounts import BANNED_NAMES
from mush.world.sites import Access, SiteLock

MUX_DIRECTIVES = {"forbid_site": Access.BAN, "register_site": Access.NO_CREATE}

_ADDRESS = re.compile(r"[0-9.*?/]+|[0-9a-fA-F.*?/]*:[0-9a-fA-F:.*?/]*")


def _rules(game: Mush, folder: Folder) -> Iterator[tuple[str, Access | None, str]]:
    """Each site, what it is kept from if that can be said here, and the line."""
    if game.mux:
        for line in folder.directives:
            if line.name.endswith("_site"):
                site = "/".join(line.value.split())
                yield site, MUX_DIRECTIVES.get(line.name), f"{line.name} {line.value}"
        return
    file = folder.value("access_file", "access.cnf")
    for text in ((folder.holds(file) and folder.text(file)) or "").split("\n"):
        site, *words = text.partition("#")[0].lower().split() or ["@"]
        if site[0] == "@":
            continue
        options, access = set(words) - {"-2"}, None
        if not options or options & {"none", "!connect"}:
            access = Access.BAN
        elif "!create" in options or ("register" in options and "create" not in options):
            access = Access.NO_CREATE
        yield site, None if any(map(str.isdigit, options)) else access, text.strip()


def _store_names(game: Mush, dump: Dump, folder: Folder) -> None:
    file = folder.value("names_file", "names.cnf")
    text = "" if game.mux or not folder.holds(file) else folder.text(file) or ""
    banned = dict.fromkeys(name.strip().casefold() for name in text.split("\n"))
    for line in folder.directives:
        if line.name == "bad_name":
            banned[line.value.casefold()] = None
        elif line.name == "good_name":
            banned.pop(line.value.casefold(), None)
    names = [name for name in banned if name and name[0] != "#"]
    for name in names[sites.MOST_LOCKS :]:
        dump.report.note(f"Banned name left out, as only {sites.MOST_LOCKS} are kept", name)
    game.world.set_note(BANNED_NAMES, names[: sites.MOST_LOCKS])


def store(game: Mush, dump: Dump, folder: Folder) -> None:
    _store_names(game, dump, folder)
    locks: dict[str, SiteLock] = {}
    for written, access, line in _rules(game, folder):
        site = sites.site_of(written) if _ADDRESS.fullmatch(written) else None
        if written == "*" and access is Access.NO_CREATE:
            sites.set_registration(game, sites.Registration.CLOSED, "")
        elif site and access and written != "*" and len(locks) < sites.MOST_LOCKS:
            locks.setdefault(site, SiteLock(site, access, "", "import", game.services.now()))
        else:
            dump.report.note("Site rule not carried: see help @sitelock", line)
    if locks:
        sites.set_site_locks(game, locks.values())
        dump.carried["site lock"] += len(locks)
