"""Making, linking, owning, finding and destroying objects."""
