"""Which site a browser's request comes from."""

from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    """A URL's origin as a browser writes it, or "" if it is not an http or https address."""
    try:
        parts = urlsplit(url.strip().lower())
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
            return ""
        usual = parts.port == _DEFAULT_PORTS[parts.scheme]
    except ValueError:
        return ""
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"
