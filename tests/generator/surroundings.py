"""What stands around the table and must stay out of it."""

import datetime as dt
import math
import random

from tests.generator.marks import Fill, Line, Text, frame, wrapped
from tests.generator.measuring import MARGIN

SIDE_PANEL_WIDTH = 15  # ems


class Surroundings:
    """Each block is drawn from a given height, and returns its marks and the height under it."""

    def __init__(self, measure):
        self.measure, self.style, self.report = measure, measure.style, measure.report
        self.issuer, (self.width, self.height) = self.report.issuer, measure.paper
        self.left, self.right = measure.lefts(0)[0], self.width - MARGIN
        self.layout = random.Random(f"surroundings {self.issuer.seed}").randrange(3)

    def _text(self, x, y, text, bold=False, align=0):
        """`align` is the share of the text that lies left of `x`."""
        return Text(x - align * self.style.width(text, bold), y, text, self.style.size, bold)

    def _lines(self, x, y, lines, align=0):
        pitch = self.style.pitch
        return [self._text(x, y + pitch * n, text, align=align) for n, text in enumerate(lines, 1)]

    def furniture(self, number, count):
        style, issuer, report = self.style, self.issuer, self.report
        title = report.title
        if number > 1 and style.continued:
            title += f" {issuer.say('continued')}"
        grown = 1 if style.font == "line-printer" else 1.5
        centred = self.layout == 1
        x = self.width / 2 if centred else self.left
        title_x = x - centred * grown * style.width(title, True) / 2
        when = issuer.period() if self._is_of_the_month() else issuer.spell(issuer.end)
        under = [when, *filter(None, [report.units])]
        foot = self.height - 26
        folio = issuer.say("page", number, count)
        marks = [
            self._text(self.left, 30, issuer.name),
            self._text(self.right, 30, f"{issuer.spell(issuer.end)} 09:4{number % 10}", align=1),
            Text(title_x, 52, title, grown * style.size, True),
            *self._lines(x, 54, under, align=centred / 2),
            self._text(self.left, foot, f"{issuer.say('street')}   Tel. 0100 555 019"),
            self._text(self.right, 52 if self.layout == 2 else foot, folio, align=1),
        ]
        if number < count and style.continued:
            marks.append(self._text(self.right, foot - 14, issuer.say("overleaf"), align=1))
        if style.margin_note:
            marks.append(Text(22, self.height - 90, f"Form 4471-B {issuer.name}", 6, angle=90))
        if style.watermark >= 0:
            word, angle = issuer.say("copy"), math.radians(style.watermark)
            half = style.width(word, True) * 64 / style.size / 2
            x, y = self.width / 2 - half * math.cos(angle), self.height / 2 + half * math.sin(angle)
            marks.insert(0, Text(x, y, word, 64, True, 0.85, style.watermark))
        return marks

    def _is_of_the_month(self):
        rows, start, end = self.report.rows, self.issuer.start, self.issuer.end
        record = next(row.values for row in rows if row.kind == "data")
        return any(isinstance(value, dt.date) and start <= value <= end for value in record)

    def block(self, name, y):
        marks = [] if name == "nothing" else getattr(self, name.replace("-", "_"))(y)
        feet = (mark.y if isinstance(mark, Text) else mark.y1 for mark in marks)
        return marks, max(feet) + 2 * self.style.pitch if marks else y

    def summary(self, y):
        pairs = [(label, cell.currency + cell.text) for label, cell in self.report.summary]
        if not pairs:
            return []
        labels, figures = zip(*pairs, strict=True)
        span, pitch = 24 * self.style.size, self.style.pitch
        if self.layout == 0:
            spots = [self.left + n * span * 0.7 for n in range(len(pairs))]
            return [
                m for x, pair in zip(spots, pairs, strict=True) for m in self._lines(x, y, pair)
            ]
        marks = self._lines(self.right - span, y, labels) + self._lines(self.right, y, figures, 1)
        box = frame(self.right - span - 4, y, self.right + 4, y + pitch * (len(pairs) + 0.5))
        return marks + box * (self.style.rules != "typed")

    def address(self, y):
        issuer = self.issuer
        lines = [f"Zelmont {issuer.options('firm')[1]}", issuer.say("street"), "40210 Lunaro"]
        labels = [f"{issuer.say(key)}:" for key in ("account", "reference", "date")]
        values = ["0042 7719 03", "AX-20931", issuer.spell(issuer.end)]
        x = self.right - 20 * self.style.size
        keyed = self._lines(x, y, labels) + self._lines(self.right, y, values, 1)
        return self._lines(self.left, y, lines) + keyed

    def _paragraph(self, x, y, room):
        return self._lines(x, y, wrapped(self.issuer.say("prose"), room, self.style.width))

    def prose(self, y):
        return self._paragraph(self.left, y, self.right - self.left)

    def prose_columns(self, y):
        room = (self.right - self.left - 20) / 2
        return self._paragraph(self.left, y, room) + self._paragraph(self.right - room, y, room)

    def chart(self, y):
        x, foot = self.left + 40, y + 70
        marks = []
        for step in range(4):
            level = foot - 20 * step
            label = self.issuer.whole(1500 * step).text
            marks += [Line(x, level, x + 250, level), self._text(x - 4, level + 3, label, align=1)]
        for month, tall in enumerate([22, 48, 35, 57, 41, 30], 1):
            left = x + 40 * month - 28
            name = self.issuer.spell(dt.date(2025, month, 1), "MMM")
            marks.append(Fill(left, foot - tall, left + 22, foot, 0.5))
            marks.append(self._text(left + 11, foot + 12, name, align=0.5))
        return marks

    def table(self, y):
        """Another table, whose figures stand in the report's last columns."""
        issuer, measure, pitch = self.issuer, self.measure, self.style.pitch
        end = measure.lefts(0)[-1] - measure.gutter
        step = max(measure.widths[-1] + measure.gutter, 10 * self.style.size)
        years = [issuer.start.year + int(y // 100) + ahead for ahead in (1, 2, 3)]
        columns = {
            self.left: [issuer.say("due"), *(f"Q{n} {year}" for n, year in enumerate(years, 1))],
            end - step: [issuer.say("rate"), *(issuer.percent(n / 4).text for n in (9, 14, 17))],
            end: [issuer.say("interest"), *(issuer.plain(n / 4).text for n in (451, 702, 4853))],
        }
        marks = [self._text(self.left, y + pitch, issuer.say("loan_schedule"), True)]
        for x, (heading, *texts) in columns.items():
            align = x != self.left
            marks.append(self._text(x, y + 2.6 * pitch, heading, True, align))
            marks += self._lines(x, y + 2.9 * pitch, texts, align)
        rule = Line(self.left, y + 2.95 * pitch, end, y + 2.95 * pitch)
        return marks + [rule] * (self.style.rules not in ("none", "typed"))

    def twin(self, y):
        """Another table, with as many columns as the report's and in the same places."""
        issuer, measure, pitch = self.issuer, self.measure, self.style.pitch
        lefts = measure.lefts(0)
        marks = [self._text(self.left, y + pitch, issuer.say("budget_report"), True)]
        for index, column in enumerate(self.report.columns):
            heading, texts = str(2030 + index), [str(17 * (index + n) + 11) for n in range(4)]
            if index == 0:
                heading, texts = "ISO", ["USD", "GBP", "JPY", "SEK"]
            align = column.align == "right" and index > 0
            x = lefts[index + 1] - measure.gutter if align else lefts[index]
            marks.append(self._text(x, y + 2.6 * pitch, heading, True, align))
            marks += self._lines(x, y + 2.9 * pitch, texts, align)
        return marks

    def side_panel(self, y):
        """A small framed table beside the report's, where there is room for one."""
        issuer, size = self.issuer, self.style.size
        x = self.right - SIDE_PANEL_WIDTH * size
        if x < self.measure.lefts(0)[-1] + 3 * size:
            return []
        rates = {"USD": 1.0861, "GBP": 0.8612, "JPY": 162.45, "SEK": 11.284}
        figures = [issuer.plain(rate).text for rate in rates.values()]
        marks = self._lines(x, y, ["ISO", *rates])
        marks += self._lines(self.right, y, [issuer.say("rate"), *figures], 1)
        return marks + frame(x - 4, y, self.right + 4, y + 5.5 * self.style.pitch)
