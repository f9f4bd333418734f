"""Characters from files: Hero Designer's, and our own exported sheets."""
