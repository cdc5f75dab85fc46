"""Outlook's .msg files, which read like any other e-mail."""

from email import policy

from oxmsg import Message
from oxmsg.attachment import Attachment

from surefoot.attachments.extract import refusals
from surefoot.attachments.extract.mail import mail_text, may_hold_text
from surefoot.attachments.extract.members import Member
from surefoot.attachments.extract.web import read as web

# MAPI property ids. A sent or draft message has these, but no Internet headers.
DISPLAY_CC, DISPLAY_TO = 0x0E03, 0x0E04
DISPLAY_NAME, CONTENT_ID = 0x3001, 0x3712


def read(content: bytes, members: list[Member]) -> str:
    message = Message.load(content)
    headers = {
        "From": policy.default.header_fetch_parse("From", message.sender or ""),
        "To": message.properties.str_prop_value(DISPLAY_TO),
        "Cc": message.properties.str_prop_value(DISPLAY_CC),
        "Date": message.sent_date,
        "Subject": message.subject,
    }
    members += filter(may_hold_text, map(_member, message.attachments))
    return mail_text(headers, members, message.body or web.read(message.html_body or ""))


def _member(attachment: Attachment) -> Member:
    label = attachment.file_name or attachment.properties.str_prop_value(DISPLAY_NAME)
    name = " ".join((label or "(unnamed)").split())
    if (content := attachment.file_bytes) is None:  # an Outlook item, or a link
        return Member(name, refusal=refusals.UNSUPPORTED)
    is_cited = bool(attachment.properties.str_prop_value(CONTENT_ID))
    return Member(name, content, is_picture=is_cited and "image/" in (attachment.mime_type or ""))
