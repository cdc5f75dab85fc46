"""What other people's programs see of our environment."""

_ORDINARY = {
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TMPDIR", "TZ", "LANG", "LC_ALL", "LC_CTYPE"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
}


def ordinary(variable: str) -> bool:
    """Whether any program needs it, to find its files and reach the network."""
    return variable.upper() in _ORDINARY
