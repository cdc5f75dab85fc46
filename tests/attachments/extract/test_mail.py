from base64 import b64encode
from email.message import EmailMessage

import pytest

from surefoot.attachments.extract.reading import extract
from surefoot.attachments.source import read_source


def mail(subject, body, subtype="plain"):
    message = EmailMessage()
    message["From"], message["Subject"] = "张三 <zhang@example.com>", subject
    message["X-Spam-Score"] = "0"
    message.set_content(body, subtype=subtype)
    return message


def test_a_mail_gives_its_headers_the_names_of_its_attachments_and_its_body(read):
    message = mail("预算", "<p>请看<b>附件</b></p>", "html")
    message.add_attachment(b"%PDF", "application", "pdf", filename="预算表.pdf")
    assert read("a.eml", message.as_bytes()) == (
        "From: 张三 <zhang@example.com>\nSubject: 预算\nAttachments: 预算表.pdf\n\n请看附件"
    )


def test_an_empty_plain_body_gives_way_to_the_html_one(read):
    message = mail("Hi", "")
    message.add_alternative("<p>The real body</p>", subtype="html")
    assert read("a.eml", message.as_bytes()).endswith("\n\nThe real body")


def test_a_forwarded_mail_is_read_too(read):
    message = mail("Fwd", "See below.")
    message.add_attachment(mail("Original", "The news."))
    text = read("a.eml", message.as_bytes())
    assert "See below.\n\n[attached message]\n" in text
    assert text.endswith("Subject: Original\n\nThe news.")


def test_gb2312_means_its_superset_as_chinese_mailers_intend(read):
    name = "朱镕基".encode("gbk")
    head = b"Subject: =?gb2312?B?%s?=\nContent-Type: text/plain; charset=gb2312" % b64encode(name)
    assert read("a.eml", head + b"\n\n" + name) == "Subject: 朱镕基\n\n朱镕基"


def test_a_body_that_names_no_charset_is_still_read(read):
    assert read("a.eml", "Subject: Hi\n\n会议改到周五。".encode("gbk")).endswith("会议改到周五。")


def test_an_encrypted_mail_is_refused(refusal):
    head = "Subject: Hi\nContent-Type: application/pkcs7-mime; smime-type=enveloped-data"
    assert "encrypted" in refusal("a.eml", f"{head}\n\nQUJD")


def test_an_outlook_message_has_the_same_headers(read, public_documents):
    text = read("a.msg", (public_documents / "outlook.msg").read_bytes())
    assert "\nTo: test.recipient@example.com\nDate: 2024-12-22" in text


def test_the_body_goes_on_after_a_picture(read, picture):
    message = mail("Survey", "The roof is sound.")
    message.add_attachment(picture, "image", "jpeg", disposition="inline")
    message.add_attachment("The cellar is flooded.", disposition="inline")
    assert read("a.eml", message.as_bytes()).endswith("roof is sound.\n\nThe cellar is flooded.")


def test_the_page_is_read_rather_than_a_plain_body_that_lacks_its_table(read):
    message = mail("Prices", "Crate 500 750")
    message.add_alternative("<table><tr><td>Crate<td><s>500</s> 750</table>", subtype="html")
    assert read("a.eml", message.as_bytes()).endswith("\n\nCrate | ~~500~~ 750")


async def test_attachments_are_read_and_one_that_cannot_be_is_named():
    message = mail("Stock", "See both.")
    message.add_attachment(b"%PDF-1.7 cut", "application", "pdf", filename="old.pdf")
    message.add_attachment(
        "item;count\ncrate;4107".encode("utf-16"), "text", "csv", filename="s.csv"
    )
    source = await read_source("a.eml", message.as_bytes())

    assert source.text.endswith(
        "See both.\n\n[not read: old.pdf is damaged, or is not what its name says. "
        "Open it and save a new copy.]\n\n[file s.csv]\nitem | count\ncrate | 4107"
    )
    assert source.cell(source.text.count("\n"), 1) == "B2"


async def test_files_inside_files_are_read_to_a_depth_of_three():
    content = b"Subject: 4\n\nLevel 4."
    for level in (3, 2, 1, 0):
        message = mail("Fwd", f"Level {level}.")
        message.add_attachment(content, "application", "octet-stream", filename=f"{level + 1}.eml")
        content = message.as_bytes()
    text = await extract("0.eml", content)
    assert "Level 3." in text and "Level 4." not in text
    assert "[not read: 4.eml is nested inside more than 3 files" in text


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"Content-Type: text/plain; charset=iso-8859-1\n\n\x80 500, \x9618 C", "€ 500, –18 C"),
        (b'Content-Type: multipart/mixed; boundary="zz"\n\nTotal 5555', "Total 5555"),
        (b"From: a@\nTo: <\n\nTotal 5", "From: a@\nTo: <\n\nTotal 5"),
        (
            "Subject: 报价单\nContent-Type: text/plain; charset=gbk\n\n好".encode("gbk"),
            "Subject: 报价单\n\n好",
        ),
    ],
)
def test_a_mail_that_breaks_the_rules_reads_as_a_mail_program_shows_it(read, content, text):
    assert read("a.eml", content) == text


async def test_an_attachment_is_read_in_the_encodings_that_its_part_declares():
    message = mail("Fwd", "See both.")
    message.add_attachment("цена,25", subtype="csv", charset="koi8-r", filename="a.csv")
    message.add_attachment(mail("First", "Total 7731").as_bytes(), "message", "rfc822")
    text = await extract("a.eml", message.as_bytes())
    assert "Subject: First\n\nTotal 7731" in text and text.endswith("[file a.csv]\nцена | 25")
