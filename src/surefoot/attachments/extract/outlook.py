"""Outlook's .msg files, which read like any other e-mail."""

from email import policy

from oxmsg import Message

from surefoot.attachments.extract import html
from surefoot.attachments.extract.mail import mail_text

# MAPI property ids. A sent or draft message has these, but no Internet headers.
DISPLAY_CC, DISPLAY_TO = 0x0E03, 0x0E04


def read(content: bytes) -> str:
    message = Message.load(content)
    headers = {
        "From": policy.default.header_fetch_parse("From", message.sender or ""),
        "To": message.properties.str_prop_value(DISPLAY_TO),
        "Cc": message.properties.str_prop_value(DISPLAY_CC),
        "Date": message.sent_date,
        "Subject": message.subject,
    }
    names = [attachment.file_name or "(unnamed)" for attachment in message.attachments]
    return mail_text(headers, names, message.body or html.read(message.html_body or ""))
