"""What each button of the ribbon does. A module is imported only when its button is clicked."""

from __future__ import annotations

from pathlib import Path

from crossfoot.errors import CancelledError
from crossfoot_addin.verbs import Target, Verb
from crossfoot_addin.window.common import dialogs
from crossfoot_addin.window.common.application import application


def run(verb: Verb, target: Target, pdf: Path | None = None) -> int:
    """Return the exit code once the user is done. There is no console, so errors are shown."""
    with application():
        try:
            _perform(verb, target, pdf)
        except CancelledError:
            pass
        except Exception as error:
            dialogs.tell_failure(error)
            return 1
    return 0


def _perform(verb: Verb, target: Target, pdf: Path | None) -> None:
    if verb == Verb.IMPORT:
        from crossfoot_addin.commands.importing import import_table

        import_table(target, pdf)
    elif verb == Verb.PICTURE:
        from crossfoot_addin.commands.picture import insert_as_picture

        insert_as_picture(target)
    elif verb == Verb.TEMPLATE:
        from crossfoot_addin.commands.template import new_from_template

        new_from_template(target)
    elif verb == Verb.CHECK:
        from crossfoot_addin.commands.check import check_set_up

        check_set_up(target)
    elif verb == Verb.HELP:
        from crossfoot_addin.window.manual import Manual

        dialogs.run(Manual())
    else:
        _perform_on_an_import(verb, target)


def _perform_on_an_import(verb: Verb, target: Target) -> None:
    from crossfoot_addin.commands.connecting import connect

    book = connect(target)

    from crossfoot_addin.commands import refreshing, revisiting

    actions = {
        Verb.REFRESH: refreshing.refresh_one,
        Verb.REFRESH_ALL: refreshing.refresh_all,
        Verb.APPEND: refreshing.append_reports,
        Verb.BESIDE: refreshing.add_periods,
        Verb.UNDO: refreshing.undo_last,
        Verb.EDIT: revisiting.edit_import,
        Verb.SHOW: revisiting.show_in_pdf,
    }
    actions[verb](book)
