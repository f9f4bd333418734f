"""Hero fights in declared rounds, at the pace of writing."""
