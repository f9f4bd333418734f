"""Small Hero Designer files, written here."""

FIFTH, SIXTH = 'TEMPLATE="builtIn.Heroic.hdt"', 'TEMPLATE="builtIn.Heroic6E.hdt"'


def tag(name, *inside, **attributes):
    written = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f"<{name} {written}>{''.join(inside)}</{name}>"


def power(xmlid, levels=0, *inside, **attributes):
    return tag("POWER", *inside, XMLID=xmlid, LEVELS=levels, **attributes)


def hdc(template=FIFTH, name="Ann O'Hara", body="", **levels):
    bought = "".join(tag(stat, LEVELS=n) for stat, n in levels.items())
    return (
        f'<?xml version="1.0" encoding="UTF-16"?>\r\n<CHARACTER version="6.0" {template}>'
        f'<CHARACTER_INFO CHARACTER_NAME="{name}" PLAYER_NAME="Private"/>'
        f"<CHARACTERISTICS>{bought}</CHARACTERISTICS>{body}</CHARACTER>"
    )
