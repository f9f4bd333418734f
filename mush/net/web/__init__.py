"""The web port: files, and WebSockets."""
