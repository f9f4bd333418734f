"""Patterns for what makes a terminal act rather than print. Both directions remove them."""

# Each alternative also takes a sequence that was cut short, and none crosses a line end.
ESCAPE_SEQUENCE = (
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?"  # cursor movement, erasing, colour
    r"|\x1b[\]PX^_][^\x07\x1b\x9c\n]*(?:\x07|\x9c|\x1b\\)?"  # titles, links, device strings
    r"|\x1b[NO][ -~]"  # arrow and function keys
    r"|\x1b[ -/]*[0-~]?"
)

# C0 but for tab and newline, DEL, C1, line separators, bidi overrides and isolates, the BOM.
CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]"
