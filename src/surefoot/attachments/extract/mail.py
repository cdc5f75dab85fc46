"""E-mail: the headers that a person reads, the names of the attachments, and the body."""

import codecs
from collections.abc import Mapping
from email import message_from_bytes, policy
from email.message import MIMEPart
from encodings.aliases import aliases

from surefoot.attachments.extract import html, refusals
from surefoot.text.decoding import decode

HEADERS = ("From", "To", "Cc", "Date", "Subject")

# Chinese mailers say GB2312 and write its superset, as in the name 朱镕基. Browsers allow for
# that, and this makes `email` do so too. It is safe here, in a process that reads one file.
aliases.update(gb2312="gb18030", gbk="gb18030")


def read(content: bytes) -> str:
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    message = message_from_bytes(content, policy=policy.default)
    if not message.keys():
        raise refusals.Refusal(refusals.DAMAGED)
    if message.get_content_subtype() == "encrypted" or (
        message.get_param("smime-type") == "enveloped-data"
    ):
        raise refusals.Refusal(refusals.ENCRYPTED)
    return _message(message)


def mail_text(headers: Mapping[str, object], attachments: list[str], body: str) -> str:
    fields = {**headers, "Attachments": ", ".join(attachments)}
    return "".join(f"{name}: {value}\n" for name, value in fields.items() if value) + f"\n{body}"


def _message(message: MIMEPart) -> str:
    bodies = (_body(message.get_body([kind])) for kind in ("plain", "html"))
    names = [name for part in message.walk() if (name := part.get_filename())]
    forwarded = [
        f"\n\n[attached message]\n{_message(part.get_content())}"
        for part in message.iter_attachments()
        if part.get_content_type() == "message/rfc822"
    ]
    body = next(filter(str.strip, bodies), "") + "".join(forwarded)
    return mail_text({name: message[name] for name in HEADERS}, names, body)


def _body(part: MIMEPart | None) -> str:
    if part is None or not isinstance(payload := part.get_payload(decode=True), bytes):
        return ""
    try:
        text = payload.decode(part.get_content_charset("utf-8"))
    except (UnicodeError, LookupError):  # mailers often name the wrong charset, or none
        text = decode(payload)
    return html.read(text) if part.get_content_subtype() == "html" else text
