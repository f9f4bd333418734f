"""What TinyMUX's numbers and bits stand for, by the names that this server uses."""

from string import ascii_uppercase

PASSWORD, MAIL_FOLDERS, CMDCHECK, CREATED, MODIFIED, REALITY = 5, 96, 198, 218, 219, 250
HIDDEN, LOCKED, GOD_ONLY, NO_EVAL = 0x8, 0x40, 0x200, 0x100000  # Attribute flags.

# The server's own working notes: semaphores, login records, mail drafts and the like.
BOOKKEEPING = {
    25: "*MONEY", 43: "NAME", 47: "SEMAPHORE", 84: "LOGINDATA", 96: "MAILFOLDERS", 200: "LASTPAGE",
    205: "MAILTO", 206: "MAILMSG", 207: "MAILSUB", 208: "MAILCURF", 210: "PROGCMD",
    211: "MAILFLAGS", 212: "DESTROYER", 213: "NEWOBJS", 224: "CONNINFO", 227: "LASTWHISPER",
}  # fmt: skip
RENAMED = {"REJECT": "HAVEN", "SIGNATURE": "MAILSIGNATURE"}  # Besides the usual short forms.

# The flags of built-in attributes, where they are not those of the standard one here.
_RULES = {
    "wizard": "EXITTO NAMEFORMAT MONIKER",
    "wizard no_clone no_inherit": "LAST",
    "wizard mortal_dark": "ALLOWANCE QUEUEMAX TIMEOUT PROTECTNAME",
    "wizard mortal_dark no_clone": "ACREATE ADESTROY",
    "wizard mortal_dark no_inherit": "REGINFO",
    "god mortal_dark no_clone no_inherit": "LASTIP LASTSITE QUOTA RQUOTA REASON",
    "const no_clone": "CREATED MODIFIED CMDCHECK",
    "no_clone": "APARENT",
    "visual": "PRONOUN",
    "visual no_inherit no_clone": "ALIAS",
}
BUILT_IN_FLAGS = {
    name: frozenset(("no_command", *flags.split()))
    for flags, names in _RULES.items()
    for name in names.split()
}

LOCKS = {
    42: "Basic", 59: "Enter", 60: "Leave", 61: "Page", 62: "Use", 63: "Give", 85: "Teleport",
    86: "Drop", 87: "Receive", 93: "Link", 94: "Telout", 97: "User", 98: "Parent",
    99: "Muxcontrol", 127: "Take", 209: "Speech", 217: "Chown", 225: "Mail", 226: "Open",
    231: "Visible",
}  # fmt: skip

# Each run of names counts up from its number.
_RUNS = {
    1: "OSUCCESS OFAILURE FAILURE SUCCESS",
    6: "DESCRIBE SEX ODROP DROP OKILL KILL ASUCCESS AFAILURE ADROP AKILL AUSE CHARGES RUNOUT "
    "STARTUP ACLONE APAYMENT OPAYMENT PAYMENT COST",
    26: "LISTEN AAHEAR AMHEAR AHEAR LAST QUEUEMAX IDESCRIBE ENTER OXENTER AENTER ADESCRIBE "
    "ODESCRIBE RQUOTA ACONNECT ADISCONNECT ALLOWANCE",
    44: "COMMENT USE OUSE",
    48: "TIMEOUT QUOTA LEAVE OLEAVE ALEAVE OENTER OXLEAVE MOVE OMOVE AMOVE ALIAS",
    64: "EALIAS LALIAS EFAIL OEFAIL AEFAIL LFAIL OLFAIL ALFAIL HAVEN AWAY IDLE UFAIL OUFAIL "
    "AUFAIL PFAIL TPORT OTPORT OXTPORT ATPORT",
    88: "LASTSITE INPREFIX PREFIX INFILTER FILTER",
    95: "FORWARDLIST",
    100: " ".join(f"V{letter}" for letter in ascii_uppercase),
    128: "MFAIL GFAIL OGFAIL AGFAIL RFAIL ORFAIL ARFAIL DFAIL ODFAIL ADFAIL TFAIL OTFAIL ATFAIL "
    "TOFAIL OTOFAIL ATOFAIL LASTIP UMBRADESC WRAITHDESC FAEDESC MATRIXDESC COMJOIN COMLEAVE "
    "COMON COMOFF",
    199: "MONIKER",
    201: "MAILSUCC AMAIL MAILSIGNATURE DAILY",
    214: "SAYSTRING SPEECHMOD EXITTO",
    220: "VRML_URL HTDESC REASON REGINFO",
    228: "ADESTROY APARENT ACREATE",
    232: "PRONOUN GMCP PROTECTNAME",
    240: "IDLETIMEOUT EXITFORMAT CONFORMAT NAMEFORMAT DESCFORMAT",
}
ATTRIBUTES = {n: name for first, run in _RUNS.items() for n, name in enumerate(run.split(), first)}

# Those with no name here have no effect in TinyMUX either, or none on an attribute with a value.
ATTRIBUTE_FLAGS = {
    0x1: "", 0x2: "god_dark", 0x4: "wizard", HIDDEN: "mortal_dark", 0x10: "internal", 0x20: "",
    LOCKED: "locked", 0x80: "", 0x100: "no_command", GOD_ONLY: "god", 0x400: "const",
    0x800: "visual", 0x1000: "no_inherit", 0x2000: "html", 0x4000: "no_parse", 0x8000: "regexp",
    0x10000: "no_clone", 0x20000: "const", 0x40000: "case", 0x80000: "debug", NO_EVAL: "no_eval",
    0x400000: "no_name", 0x800000: "", 0x10000000: "",
}  # fmt: skip

# A row is a word's 32 bits from the lowest. "-" is bookkeeping, and "?" has no known meaning.
FLAGS = (
    "- - - TRANSPARENT WIZARD LINK_OK DARK JUMP_OK STICKY DESTROY_OK HAVEN QUIET HALT DEBUG GOING "
    "MONITOR MYOPIC PUPPET CHOWN_OK ENTER_OK VISUAL IMMORTAL - OPAQUE VERBOSE TRUST NOSPOOF ROBOT "
    "SAFE ROYALTY AUDIBLE TERSE",
    "KEY ABODE FLOATING UNFINDABLE PARENT_OK LIGHT - - AUDITORIUM ANSI HEAD FIXED UNINSPECTED "
    "NO_COMMAND KEEPALIVE NOBLEED STAFF - GAGGED OPEN_OK ? XTERM256 ? ? VACATION - HTML BLIND "
    "SUSPECT NOACCENTS - SLAVE",
    "? " * 10
    + "SITEMON CMDCHECK UNICODE ALONE NOEXAMINE NOMODIFY INDESTRUCTIBLE NOEVAL NAVIGABLE ? ? ? "
    + " ".join(f"MARKER{n}" for n in range(10)),
)
POWERS = (
    "QUOTAS CHOWN_ANYTHING ANNOUNCE BOOT HALT CONTROL_ALL EXPANDED_WHO SEE_ALL FIND_UNFINDABLE "
    "NO_PAY NO_QUOTA HIDE IDLE SEARCH LONG_FINGERS PROG SITEADMIN ? ? COMM_ALL SEE_QUEUE "
    "SEE_HIDDEN MONITOR POLL NO_DESTROY GUEST PASS_LOCKS STAT_ANY STEAL_MONEY TPORT_ANYWHERE "
    "TPORT_ANYTHING UNKILLABLE",
    "BUILDER" + " ?" * 31,
)
