"""New from template."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crossfoot_addin.templates import new_workbook, templates
from crossfoot_addin.verbs import Target
from crossfoot_addin.window.common import dialogs, memory

if TYPE_CHECKING:
    from crossfoot_addin.excel.live_book import LiveBook

OWN_REPORT, SAMPLE, LATER = "Choose my PDF…", "Try a sample", "Not now"


def new_from_template(target: Target) -> None:
    offered = templates()
    options = [f"{template.title}\n{template.description}" for template in offered]
    template = offered[dialogs.pick("Choose a template", options, "Create…")]
    path = memory.last_folder() / f"{template.title}.xlsx"
    while True:
        path = dialogs.choose_new_file("Save the new workbook", path, {".xlsx": "Excel workbook"})
        if not path.exists():
            break
        dialogs.tell(f"{path.name} already exists", "Choose another name.")

    def create() -> LiveBook | None:
        from crossfoot_addin.excel.workbooks import NoExcelError, open_workbook

        try:
            return open_workbook(new_workbook(template, path), target.hwnd)
        except NoExcelError:
            return None

    book = dialogs.wait_for_workbook(f"Opening {path.name}", create)
    if not book:
        dialogs.tell(f"Saved {path.name}", "Open it in Excel, and click Refresh to fill it.")
        return
    from crossfoot_addin.commands.refreshing import refresh_one

    advice = "It holds invented figures. Replace them now, or later with Refresh."
    answer = dialogs.ask(f"{path.name} is ready", [advice], [OWN_REPORT, SAMPLE, LATER])
    if answer != LATER:
        refresh_one(book, template.samples[-1] if answer == SAMPLE else None)
