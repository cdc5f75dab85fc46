"""E-mail: the headers that a person reads, every part of the body, and the files that it holds."""

import codecs
import mimetypes
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import MIMEPart
from encodings.aliases import aliases

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.members import Member
from surefoot.attachments.extract.web import read as web
from surefoot.text.decoding import Decoded, decoded

HEADERS = ("From", "To", "Cc", "Date", "Subject")
ICON_BYTES = 1000
"""A picture in the body that is smaller than this holds no words."""
_LATIN_1 = ("iso-8859-1", "latin1", "latin-1")
"""Mailers say this and write Windows-1252, which has € and the dashes too."""
_OFTEN_UNTRUE = (*_LATIN_1, "us-ascii")
_SIGNATURES = ("pkcs7-signature", "x-pkcs7-signature", "pgp-signature")

# Chinese mailers say GB2312 and write its superset, as in the name 朱镕基. Browsers allow for
# that, and this makes `email` do so too. It is safe here, in a process that reads one file.
aliases.update(gb2312="gb18030", gbk="gb18030")


def read(content: bytes, members: list[Member]) -> str:
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    message = message_from_bytes(content, policy=policy.default)
    if not message.keys():
        raise refusals.Refusal(refusals.DAMAGED)
    if message.get_content_subtype() == "encrypted" or (
        message.get_param("smime-type") == "enveloped-data"
    ):
        raise refusals.Refusal(refusals.ENCRYPTED)
    return _message(message, members)


def may_hold_text(file: Member) -> bool:
    return not file.is_picture or len(file.content) >= ICON_BYTES


def mail_text(headers: Mapping[str, object], files: list[Member], body: str) -> str:
    fields = {**headers, "Attachments": ", ".join(x.name for x in files if not x.is_picture)}
    return "".join(f"{name}: {value}\n" for name, value in fields.items() if value) + f"\n{body}"


def _message(message: MIMEPart, members: list[Member]) -> str:
    files: list[Member] = []
    body = "\n\n".join(text for text in _parts(message, files) if text.strip())
    members += filter(may_hold_text, files)
    return mail_text({name: _header(message, name) for name in HEADERS}, files, body)


def _header(message: MIMEPart, name: str) -> str:
    """As it was written, if it is malformed or in bytes that name no encoding."""
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    if raw.isascii():
        with suppress(IndexError, AttributeError, ValueError, TypeError):  # bugs of `email`
            return str(message[name] or "")
    text, guess = _text(raw.encode(errors="surrogateescape"), message.get_content_charset())
    return " ".join(text.split()) + f" ({guess}?)" * bool(guess)


def _parts(part: MIMEPart, files: list[Member]) -> Iterator[str]:
    """A mailer starts a new part of the body after each picture."""
    kind, subtype = part.get_content_maintype(), part.get_content_subtype()
    if kind == "multipart" and not part.is_multipart():  # Its boundary never came.
        yield _body(part)
    elif kind == "multipart" and subtype == "alternative":
        # The page has the tables and the struck text, and the plain one may only point to it.
        forms = [x for x in part.iter_parts() if x.get_content_subtype() != "calendar"]
        texts = ([*_parts(form, files)] for form in reversed(forms))
        yield from next((text for text in texts if "".join(text).strip()), [])
    elif kind == "multipart":
        for each in part.iter_parts():
            yield from _parts(each, files)
    elif part.get_content_type() == "message/rfc822":
        yield f"[attached message]\n{_message(_attached_message(part), files)}"
    elif kind == "text" and not (part.is_attachment() or part.get_filename()):
        yield _body(part)
    elif subtype not in _SIGNATURES and isinstance(content := part.get_payload(decode=True), bytes):
        suffix = mimetypes.guess_extension(part.get_content_type()) or ""
        name = " ".join((part.get_filename() or f"{kind}{suffix}").split())
        charset = part.get_content_charset()
        if kind == "text" and charset and charset not in _OFTEN_UNTRUE:
            with suppress(UnicodeError, LookupError):
                content = content.decode(charset).encode("utf-8-sig")
        files.append(Member(name, content, is_picture=kind == "image" and not part.is_attachment()))


def _attached_message(part: MIMEPart) -> MIMEPart:
    """Some mailers encode one, though they must not, and `email` then leaves it encoded."""
    message = part.get_content()
    if message.keys() or str(part["Content-Transfer-Encoding"]).lower() != "base64":
        return message
    return message_from_bytes(b64decode(message.get_payload()), policy=policy.default)


def _body(part: MIMEPart) -> str:
    if not isinstance(payload := part.get_payload(decode=True), bytes):
        return ""
    text, guess = _text(payload, part.get_content_charset())
    text = web.read(text) if part.get_content_subtype() == "html" else text.strip("\r\n")
    doubt = marks.GUESSED.format(guess, "paste it into a message instead")
    return f"{doubt}\n{text}" if guess else text


def _text(content: bytes, charset: str | None) -> Decoded:
    with suppress(UnicodeError, LookupError):  # Mailers often name the wrong charset, or none.
        return Decoded(
            content.decode("cp1252" if charset in _LATIN_1 else charset or "utf-8"), None
        )
    return decoded(content)
