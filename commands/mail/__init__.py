"""Mail between players."""

OPTIONAL = True
