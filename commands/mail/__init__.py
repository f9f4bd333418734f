"""Mail between players."""
