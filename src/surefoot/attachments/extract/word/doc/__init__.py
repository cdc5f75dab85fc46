"""The binary documents of Word 97 to 2003, in the terms of [MS-DOC]."""
