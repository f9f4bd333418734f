"""Makes the server's backups in a process of its own, where they cannot hold up the clock."""

import json
import os
import sys

from mush.settings import BackupSettings
from mush.store.backup_folder import BackupFolder
from mush.store.errors import StoreError

_LOW_PRIORITY = 10


def answer(db: str, settings: BackupSettings, now: float) -> dict[str, object]:
    try:
        made = BackupFolder(db, settings).back_up(now)
    except StoreError as error:
        return {"error": str(error)}
    return {"file": str(made.file), "size": made.size}


if __name__ == "__main__":
    os.nice(_LOW_PRIORITY)
    request = json.loads(sys.stdin.readline())
    print(json.dumps(answer(request["db"], BackupSettings(**request["settings"]), request["now"])))
