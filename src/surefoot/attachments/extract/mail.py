"""E-mail: the headers that a person reads, every part of the body, and the files that it holds."""

import codecs
import mimetypes
from collections.abc import Iterator, Mapping
from email import message_from_bytes, policy
from email.message import MIMEPart
from encodings.aliases import aliases

from surefoot.attachments import marks
from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.members import Member
from surefoot.attachments.extract.web import read as web
from surefoot.text.decoding import decoded

HEADERS = ("From", "To", "Cc", "Date", "Subject")
ICON_BYTES = 1000
"""A picture in the body that is smaller than this holds no words."""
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
    return mail_text({name: message[name] for name in HEADERS}, files, body)


def _parts(part: MIMEPart, files: list[Member]) -> Iterator[str]:
    """A mailer starts a new part of the body after each picture."""
    kind, subtype = part.get_content_maintype(), part.get_content_subtype()
    if kind == "multipart" and subtype == "alternative":
        # The page has the tables and the struck text, and the plain one may only point to it.
        forms = [x for x in part.iter_parts() if x.get_content_subtype() != "calendar"]
        texts = ([*_parts(form, files)] for form in reversed(forms))
        yield from next((text for text in texts if "".join(text).strip()), [])
    elif kind == "multipart":
        for each in part.iter_parts():
            yield from _parts(each, files)
    elif part.get_content_type() == "message/rfc822":
        yield f"[attached message]\n{_message(part.get_content(), files)}"
    elif kind == "text" and not (part.is_attachment() or part.get_filename()):
        yield _body(part)
    elif subtype not in _SIGNATURES and isinstance(content := part.get_payload(decode=True), bytes):
        suffix = mimetypes.guess_extension(part.get_content_type()) or ""
        name = " ".join((part.get_filename() or f"{kind}{suffix}").split())
        files.append(Member(name, content, is_picture=kind == "image" and not part.is_attachment()))


def _body(part: MIMEPart) -> str:
    if not isinstance(payload := part.get_payload(decode=True), bytes):
        return ""
    try:
        text, guess = payload.decode(part.get_content_charset("utf-8")), None
    except (UnicodeError, LookupError):  # mailers often name the wrong charset, or none
        text, guess = decoded(payload)
    text = web.read(text) if part.get_content_subtype() == "html" else text.strip("\r\n")
    doubt = marks.GUESSED.format(guess, "paste it into a message instead")
    return f"{doubt}\n{text}" if guess else text
