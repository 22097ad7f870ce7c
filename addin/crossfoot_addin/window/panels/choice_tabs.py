"""The tabs for a table's rows and headings, and for the choices that few reports need."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLayout, QWidget

from crossfoot.recipe import WIDEST_SPACING, Recipe, Treatment
from crossfoot_addin.window.common.inputs import Lines, Number, Options, Text, Tick, form
from crossfoot_addin.window.common.look import across, button, down, label, scrolling
from crossfoot_addin.window.line_menu import KINDS
from crossfoot_addin.window.panels.preview import Preview
from crossfoot_addin.window.state import edits
from crossfoot_addin.window.state.session import Session

LAYOUTS = {
    "records": "Records: data rows only, for sums and pivots",
    "printed": "As printed: with headings and subtotals",
    "long": "Long: one row for each figure, for pivot tables",
}
# One for each usual way of writing numbers and dates.
LOCALES = (
    "en_US en_GB en_CA en_AU en_IN en_ZA de_DE de_CH fr_FR fr_CA fr_CH es_ES es_MX it_IT nl_NL "
    "pt_PT pt_BR sv_SE da_DK nb_NO fi_FI pl_PL cs_CZ tr_TR ru_RU ja_JP zh_CN ko_KR he_IL ar_EG"
)
OCR = {"auto": "Automatic", "always": "Always", "never": "Never"}
OUTPUTS = {"tables": "Cells", "lines": "One line of text"}
DISTANCES = {
    "word_spacing": ("Gap between words", "in character widths", WIDEST_SPACING),
    "line_spacing": ("Gap between lines", "in character heights", WIDEST_SPACING),
    "paragraph_spacing": ("Gap between paragraphs", "in character heights", WIDEST_SPACING),
    "tolerance": ("Tolerance", "gaps of this ratio count as equal", 1.0),
}


def _languages() -> dict[str | None, str]:
    def name(locale: QLocale) -> str:
        language, place = locale.language(), locale.territory()
        return f"{QLocale.languageToString(language)} ({QLocale.territoryToString(place)})"

    names = {code: name(QLocale(code)) for code in LOCALES.split()}
    return {None: "Automatic", **dict(sorted(names.items(), key=lambda pair: pair[1]))}


def _ruling(treatment: Treatment) -> str:
    words = "A line" if treatment.sealed_words else f"“{treatment.text}”"
    return f"{words}: {KINDS[treatment.kind].lower()}"


def _own_choices(session: Session) -> Recipe:
    """As the user gave them, even where they could not be applied."""
    return session.entry.mending.recipe if session.entry else Recipe()


class RowsTab(QWidget):
    def __init__(self, session: Session, preview: Preview) -> None:
        super().__init__()
        self._session, self._preview = session, preview
        self.sheet_layout: Options[str] = Options(LAYOUTS, lambda to: session.choose(layout=to))
        self.rows = Text("All. 2:-2 omits the first and last", lambda to: session.choose(rows=to))
        self.rows.setToolTip("The headings are row 1, and -1 is the last row, totals included.")
        self.rows.setAccessibleName("Rows")
        self.key_column: Options[str | None] = Options({}, lambda to: session.choose(key_column=to))
        self.leave_out = button("Leave out selected", self._leave_out)
        self.rulings: Options[Treatment | None] = Options({}, lambda _: None)
        self.rulings.setAccessibleName("Your rulings")
        self._forget = button("Take back", self._forget_ruling)
        rows: dict[str, QWidget | QLayout] = {
            "Layout": self.sheet_layout,
            "Rows": across(self.rows, self.leave_out),
            "One row for each": self.key_column,
            "Your rulings": across(self.rulings, self._forget),
        }
        self.key_column.setToolTip(
            "If records run together or fall apart, choose a column that each fills exactly once."
        )
        self.setLayout(form(rows))
        session.result_changed.connect(self._follow)
        session.state_changed.connect(self._enable)
        preview.selection_changed.connect(self._enable)

    def _follow(self) -> None:
        entry = self._session.entry
        self.setEnabled(bool(entry and entry.names))
        if entry:
            columns = {
                edits.column_key(entry, index): name or f"Column {index + 1}"
                for index, name in enumerate(entry.names)
            }
            self.key_column.offer({None: "Automatic"} | columns)
            self.key_column.put(entry.mending.recipe.key_column)
        self.rows.put(_own_choices(self._session).rows)
        self.sheet_layout.put(self._session.result.layout)
        made = _own_choices(self._session).treatments
        none: dict[Treatment | None, str] = {None: "None. Right-click a row to say what it is"}
        self.rulings.offer({one: _ruling(one) for one in made} or none)
        self._forget.setEnabled(bool(made))

    def _forget_ruling(self) -> None:
        made = _own_choices(self._session).treatments
        self._session.choose(treatments=tuple(one for one in made if one != self.rulings.value))

    def _enable(self) -> None:
        self.leave_out.setEnabled(self._session.is_complete and self._preview.has_selection)

    def _leave_out(self) -> None:
        session = self._session
        if session.entry:
            rows = self._preview.selected_rows()
            session.edit(edits.leave_out_rows(session.draft, session.entry, rows))


class HeadingsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.headers = Lines("Such as Paid out", lambda to: session.choose(headers=to))
        self.patterns = Lines(
            "Such as Balance at .*", lambda to: session.choose(header_patterns=to)
        )
        self.headers.setAccessibleName("Headings")
        self.patterns.setAccessibleName("Heading patterns")
        typed = down(label("Headings, one to a line"), self.headers)
        patterns = down(label("Or patterns (regular expressions)"), self.patterns)
        advice = "Only these columns are imported. Or use Pick headings, above the page."
        self.setLayout(down(across(typed, patterns), label(advice, quiet=True)))
        session.result_changed.connect(self._follow)

    def _follow(self) -> None:
        self.headers.put(_own_choices(self._session).headers)
        self.patterns.put(_own_choices(self._session).header_patterns)


class MoreTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.pages = Text("All. Or type 1-3, 7", partial(self._set_shared, "pages"))
        self.country: Options[str | None] = Options(
            _languages(), partial(self._set_shared, "locale")
        )
        self.ocr: Options[str] = Options(OCR, partial(self._set_shared, "ocr"))
        self.merge = Tick("Run a table on from page to page", partial(self._set_shared, "merge"))
        self.join_lists = Tick(
            "Make one table of an account's lists", partial(self._set_shared, "join_lists")
        )
        self.formulas = Tick(
            "Write proved subtotals as formulas",
            lambda is_on: session.choose(values_only=not is_on),
        )
        self.skip = Tick(
            "Leave out rows that do not fit the columns' types",
            lambda is_on: session.choose(skip_unparseable=is_on),
        )
        self.output: Options[str] = Options(OUTPUTS, lambda to: session.choose(output=to))
        self.identify_by = Text("Its codes, dates and text. Or type Invoice; Date", self._identify)
        self.identify_by.setToolTip(
            "On refresh, your notes follow the record that they are beside."
        )
        self.distances = {
            field: Number(most, partial(self._set_shared, field))
            for field, (_, _, most) in DISTANCES.items()
        }
        layout = form(
            {
                "Pages": self.pages,
                "Long tables": self.merge,
                "Deposits, cheques, fees": self.join_lists,
                "Subtotals": self.formulas,
                "Odd rows": self.skip,
                "Numbers and dates as in": self.country,
                "Read pages as scans (OCR)": self.ocr,
                "Import each row as": self.output,
                "Recognise a record by": self.identify_by,
            }
        )
        for field, (name, unit, _) in DISTANCES.items():
            self.distances[field].setAccessibleName(name)
            with_unit = across(self.distances[field], label(unit, wrap=False), None)
            layout.addRow(label(name, wrap=False), with_unit)
        self.setLayout(down(scrolling(layout)))
        session.result_changed.connect(self._follow)

    def _follow(self) -> None:
        shared, own = self._session.draft.shared, _own_choices(self._session)
        self.pages.put(shared.pages)
        self.country.put(shared.locale)
        self.ocr.put(shared.ocr)
        self.merge.setChecked(shared.merge)
        self.join_lists.setChecked(shared.join_lists)
        self.formulas.setChecked(not own.values_only)
        self.skip.setChecked(own.skip_unparseable)
        self.output.put(own.output)
        self.identify_by.put("; ".join(own.identify_by))
        for field in (self.formulas, self.skip, self.output, self.identify_by):
            field.setEnabled(self._session.entry is not None)
        for name, number in self.distances.items():
            number.put(getattr(shared, name))

    def _set_shared(self, field: str, value: object) -> None:
        self._session.edit(self._session.draft.with_shared(**{field: value}))

    def _identify(self, typed: str | None) -> None:
        columns = filter(None, map(str.strip, (typed or "").split(";")))
        self._session.choose(identify_by=tuple(columns))
