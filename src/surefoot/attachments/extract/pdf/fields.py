"""What has been filled into a form. PDFium finds the field of a widget, and what it inherits."""

from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from surefoot.attachments import marks
from surefoot.attachments.extract.pdf.annotations import Annotation
from surefoot.attachments.extract.pdf.calls import wide_text

UNKNOWN_TICK = "[?]"
SIGNED = "[signed]"


class Fields:
    """Most files have none, so the form is loaded for the first page that has."""

    def __init__(self, document: pdfium.PdfDocument) -> None:
        self._document = document
        self._callbacks = raw.FPDF_FORMFILLINFO(version=1)
        self._form: Any = None

    @property
    def were_found(self) -> bool:
        return bool(self._form)

    def close(self) -> None:
        if self._form:
            raw.FPDFDOC_ExitFormFillEnvironment(self._form)

    def values(self, page: pdfium.PdfPage, widgets: list[Annotation]) -> dict[int, str]:
        """By the index of each widget."""
        if not widgets:
            return {}
        if not self._form:
            self._form = raw.FPDFDOC_InitFormFillEnvironment(self._document, self._callbacks)
        # Loading the page finds the widgets that the form does not list, as after files were
        # merged. It also unticks each button that has no appearance, so ticks are read first.
        ticks = [(widget, _tick(widget)) for widget in widgets]
        raw.FORM_OnAfterLoadPage(page, self._form)
        values = {widget.index: self._value(widget, tick) for widget, tick in ticks}
        raw.FORM_OnBeforeClosePage(page, self._form)
        return values

    def _value(self, widget: Annotation, tick: str) -> str:
        value = wide_text(raw.FPDFAnnot_GetFormFieldValue, self._form, widget.handle)
        flags = raw.FPDFAnnot_GetFormFieldFlags(self._form, widget.handle)
        match raw.FPDFAnnot_GetFormFieldType(self._form, widget.handle):
            case raw.FPDF_FORMFIELD_CHECKBOX | raw.FPDF_FORMFIELD_RADIOBUTTON:
                return tick
            case raw.FPDF_FORMFIELD_COMBOBOX | raw.FPDF_FORMFIELD_LISTBOX:
                return ", ".join(self._chosen(widget)) or value
            case raw.FPDF_FORMFIELD_TEXTFIELD:
                return "*" * len(value) if flags & raw.FPDF_FORMFLAG_TEXT_PASSWORD else value
            case raw.FPDF_FORMFIELD_SIGNATURE:
                return SIGNED if "V" in widget else ""
            case raw.FPDF_FORMFIELD_PUSHBUTTON:
                return ""
            case _:  # it has no name, and so no field
                return tick if widget["FT"] == "Btn" else widget["V"]

    def _chosen(self, widget: Annotation) -> Iterator[str]:
        for at in range(raw.FPDFAnnot_GetOptionCount(self._form, widget.handle)):
            if raw.FPDFAnnot_IsOptionSelected(self._form, widget.handle, at):
                yield wide_text(raw.FPDFAnnot_GetOptionLabel, self._form, widget.handle, at)


def _tick(widget: Annotation) -> str:
    if "AS" in widget or "V" in widget:
        return marks.tick((widget["AS"] or widget["V"]) not in ("", "Off"))
    if "AP" not in widget:
        return UNKNOWN_TICK if "Parent" in widget else marks.tick(False)
    # PDFium does not give a button's inherited value, but chooses its appearance by it.
    by_value = widget.appearance
    widget.set("AS", "Off")
    return marks.tick(by_value != widget.appearance)
