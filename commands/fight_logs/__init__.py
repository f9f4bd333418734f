"""Reading and exporting the logs of fights."""
