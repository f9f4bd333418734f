import attrs


def flatten(section, prefix=""):
    """Every setting's value by its dotted key."""
    found = {}
    for name, value in attrs.asdict(section, recurse=False).items():
        key = prefix + name
        found |= flatten(value, f"{key}.") if attrs.has(type(value)) else {key: value}
    return found
