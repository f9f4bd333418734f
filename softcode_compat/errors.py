"""How evaluation goes wrong."""

INVOCATION_LIMIT = "#-1 FUNCTION INVOCATION LIMIT EXCEEDED"
RECURSION_LIMIT = "#-1 FUNCTION RECURSION LIMIT EXCEEDED"
CALL_LIMIT = "#-1 CALL LIMIT EXCEEDED"
PERMISSION_DENIED = "#-1 PERMISSION DENIED"
OUT_OF_RANGE = "#-1 ARGUMENT OUT OF RANGE"
NOT_AN_INTEGER = "#-1 ARGUMENT MUST BE INTEGER"
NO_MATCH = "#-1 NO MATCH"


class SoftError(Exception):
    """Ends one function. Its message, such as `#-1 NO MATCH`, is that function's result."""


class OutOfTime(Exception):
    """Ends the whole command: it has used up its CPU time."""
