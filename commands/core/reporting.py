"""Telling of a change that staff have made to someone."""

from commands.core.call import Call
from mush.world.objects import Obj


def report(call: Call, subject: Obj, change: str, to_subject: str) -> None:
    """Say what changed to the wizard, to its subject, and to the audit log."""
    call.game.audit(call.actor, subject.name, f"{call.command.name}: {change}")
    call.tell(change)
    if subject is not call.actor:
        call.game.sessions.announce(subject, f"{call.actor.name} {to_subject}")
