"""What players are shown of fights. Nothing here changes one."""
