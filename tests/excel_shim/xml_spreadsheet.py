"""A range's formats as Microsoft's XML Spreadsheet Reference describes them, without its values."""

from pyopenvba.apps.excel._styles import Colors, Style

NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"


def as_xml(cells):
    area, names, rows = cells.first, {Style(): "Default"}, []
    for row in range(area.top, area.bottom + 1):
        marks = []
        for column in range(area.left, area.right + 1):
            if (cell := cells.sheet.cells_.get((row, column))) and cell.style:
                name = names.setdefault(cell.style, f"s{len(names)}")
                marks.append(f'<Cell ss:Index="{column - area.left + 1}" ss:StyleID="{name}"/>')
        rows.append(f"<Row>{''.join(marks)}</Row>")
    return (
        f'<?xml version="1.0"?><Workbook xmlns="{NAMESPACE}" xmlns:ss="{NAMESPACE}">'
        f"<Styles>{''.join(_style(*one) for one in names.items())}</Styles>"
        f'<Worksheet><Table ss:ExpandedRowCount="{len(rows)}">{"".join(rows)}</Table></Worksheet>'
        "</Workbook>"
    )


def _style(style, name):
    font, fill, rrggbb = style.font, style.fill, Colors().rrggbb
    filled = f'ss:Color="#{rrggbb(fill.foreground, "FFFFFF")}" ss:Pattern="Solid"'
    return (
        f'<Style ss:ID="{name}"><Font ss:Size="{font.size}" ss:Bold="{font.bold:d}" '
        f'ss:Italic="{font.italic:d}" ss:StrikeThrough="{font.strike:d}" '
        f'ss:Underline="{font.underline.title() or "None"}" '
        f'ss:Color="#{rrggbb(font.color, "000000")}"/>'
        f"<Interior {filled if fill.pattern != 'none' else ''}/></Style>"
    )
