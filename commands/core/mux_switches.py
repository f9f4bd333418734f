"""How TinyMUX reads an abbreviated switch: as the first in its list that fits."""

# The capitals are the least that must be typed.
_SWITCHES = {
    "@assert": "Inline Queued",
    "@attribute": "Access Delete Rename",
    "@boot": "Port Quiet",
    "@break": "Inline Queued",
    "@clist": "full headers",
    "@clone": "Cost INHerit INVentory Location NOstrip PArent PReserve",
    "@cset": (
        "Anon Header LIst LOG LOUd Mute Nospoof Object PRivate PUblic Quiet Spoof Timestamp_logs"
    ),
    "@destroy": "INSTant OVERRIDE",
    "@doing": "Header Message Poll Quiet Unique",
    "@dolist": "Delimit Notify Space",
    "@dump": "Flatfile Structure Text",
    "@emit": "HEre HTml Room",
    "@femit": "Here Room",
    "@folder": "File List Read Set",
    "@fpose": "Default Nospace",
    "@function": "Delete List PREserve PRIvileged",
    "@mail": (
        "ABort ALIAs ALISt Bcc CC CLear DEbug DStats Edit FIle FOLder FORward FStats "
        "FWd List Nuke PRoof PUrge QUIck QUOte REAd REPly REPLYAll RETract REView "
        "SAfe SEnd STats Tag UNClear UNTag URgent"
    ),
    "@malias": "Add Chown Desc Delete List Remove Rename Status",
    "@motd": "Brief Connect Down Full List Wizard",
    "@notify": "All First Quiet",
    "@open": "Inventory Location",
    "@pemit": "Contents Html List Noeval Object Silent",
    "@ps": "All Brief Long Summary",
    "@quota": "All Fix Remaining Set Total",
    "@stats": "All Me Player",
    "@sweep": "COMmands CONnected Exits Here Inventory Listeners Players",
    "@switch": "All Default First Notify",
    "@teleport": "List Loud Quiet",
    "@trigger": "Quiet Notify",
    "@wall": "Admin Emit No_prefix Pose Wizard",
    "comtitle": "OFf ON",
    "examine": "Brief Debug Full Parent",
    "pose": "Default NOEval NOSpace",
}
_SAME = {"@nemit": "@emit", "@npemit": "@pemit"}


def spelled_out(command: str, typed: str) -> str | None:
    """The switch that TinyMUX would take this for."""
    for switch in _SWITCHES.get(_SAME.get(command, command), "").split():
        if switch.lower().startswith(typed) and not any(map(str.isupper, switch[len(typed) :])):
            return switch.lower()
    return None
