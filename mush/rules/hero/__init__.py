"""The Hero System on the segment clock."""
