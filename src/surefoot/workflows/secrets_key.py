"""The key under which a SecretStore's values are stored. It is a file, and not in the database."""

import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from surefoot.kernel.errors import SurefootError
from surefoot.workflows.manifests import Resource, SecretStore


class WrongKey(SurefootError):
    """The key is missing here, or is not the one that encrypted a store."""


class SecretsKey:
    """Any resource but a SecretStore passes through unchanged."""

    def __init__(self, home: Path) -> None:
        self._file = home / "secrets.key"

    def encrypted(self, resource: Resource) -> Resource:
        if not isinstance(resource, SecretStore):
            return resource
        from cryptography.fernet import Fernet

        if not self._file.exists():
            # A temporary file has mode 600, and a link to it appears whole or not at all.
            with NamedTemporaryFile(dir=self._file.parent, buffering=0) as draft:
                draft.write(Fernet.generate_key())
                with suppress(FileExistsError):
                    self._file.hardlink_to(draft.name)
        try:
            return _with_values(resource, Fernet(self._file.read_bytes()).encrypt)
        except (OSError, ValueError) as error:
            raise WrongKey(f"Cannot use {self._file} ({error}). Restore or delete it.") from None

    def decrypted(self, resource: Resource) -> Resource:
        if not isinstance(resource, SecretStore):
            return resource
        from cryptography.fernet import Fernet, InvalidToken

        try:
            return _with_values(resource, Fernet(self._file.read_bytes()).decrypt)
        except OSError as error:
            cause = f"cannot be read ({error.strerror})"
        except (InvalidToken, ValueError):
            cause = "is another key"
        raise WrongKey(
            f"{resource.ref} in project {resource.project} is encrypted, and {self._file} on "
            f"{socket.gethostname()} {cause}. Copy that file from the machine that applied the "
            "store, or from a backup. If the key is lost, apply the store again or delete it."
        )


def _with_values(store: SecretStore, change: Callable[[bytes], bytes]) -> SecretStore:
    data = {name: change(value.encode()).decode() for name, value in store.spec.data.items()}
    return store.model_copy(update={"spec": store.spec.model_copy(update={"data": data})})
