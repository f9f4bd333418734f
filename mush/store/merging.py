"""Folds batches into one, so that a backlog is no larger than the part of the game that changed."""

from collections.abc import Sequence

from mush.world.saved import Batch, ObjectRow


def merge(batches: Sequence[Batch]) -> Batch:
    """The latest of each row, and every journal line in its order."""
    objects: dict[int, ObjectRow | None] = {}
    for batch in batches:
        objects.update({row.id: row for row in batch.objects})
        objects.update(dict.fromkeys(batch.destroyed))
    return Batch(
        objects=[row for row in objects.values() if row is not None],
        destroyed=[id_ for id_, row in objects.items() if row is None],
        records=list({row[:2]: row for batch in batches for row in batch.records}.values()),
        journal=[line for batch in batches for line in batch.journal],
        archive=list({row.key(): row for batch in batches for row in batch.archive}.values()),
    )
