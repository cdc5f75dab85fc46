"""What a driver's process sees of the environment, and what the agent's commands do not."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import NamedTemporaryFile

_ORDINARY = {
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TMPDIR", "TZ", "LANG", "LC_ALL", "LC_CTYPE"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
}


def ordinary(variable: str) -> bool:
    """Whether any program needs it, to find its files and reach the network."""
    return variable.upper() in _ORDINARY


@contextmanager
def unsetting(*variables: str) -> Iterator[str]:
    """The path of a script for the agent's shell to read before each command."""
    with NamedTemporaryFile("w", prefix="surefoot-", suffix=".sh") as script:
        print("unset", *variables, file=script, flush=True)
        yield script.name
