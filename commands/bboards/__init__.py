"""Bulletin boards: groups of posts, with unread marks and locks, used through the +bb commands."""

OPTIONAL = True
COMMUNITY = True
