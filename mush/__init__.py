"""A MUSH with real-time Hero System combat."""
