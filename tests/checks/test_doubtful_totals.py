"""Ties that a loss would not disturb, and right totals that were set against the wrong rows."""

import pytest

from tests.checks.tables import check, grid

# Each ties as it stands. Without the line that is marked "?", the rest still adds up.
LOSSES = {
    "a total over nil lines": """
        |2026|2025
        Overdue loans|35,819|11,608 ?
        Restructured loans|0|0
        Total bad loans|35,819|11,608
        Property held|2,764|655
        Total bad assets|38,583|12,263
    """,
    "an unlabelled total under its heading": """
        |2026|2025
        #Fixed assets
        Plant|12,324|12,845 ?
        |12,324|12,845
        #Current assets
        Debtors|2,372|1,805
        Cash|1,669|214
        |4,041|2,019
        Creditors|(1,782)|(656)
        Net current assets|2,259|1,363
        Net assets|14,583|14,208
    """,
    "a total that other rows match": """
        |2026|2025
        Debtors|2,372|1,805
        Cash|1,669|214
        Total assets|4,041|2,019
        #Liabilities
        Creditors|1,251|592
        Loans|262|149
        Total liabilities|1,513|741
        *Total assets less liabilities|2,528|1,278
        #Reserves
        Surplus|2,528|1,278 ?
        Total reserves|2,528|1,278
    """,
    "a result that no longer follows": """
        |2026|2025
        Revenue|12,354|13,388
        Costs|(6,965)|(7,417)
        *Earned before tax|5,389|5,971
        Tax|(752)|(427) ?
        *Earned after tax|4,637|5,544
        Share of associates|124|41
        *Net income|4,761|5,585
    """,
    "a parent over nil lines": """
        |2026|2025
        *Government|3,511|4,129
          Courts|1,204|1,822
          Police|2,307|2,307
        *Welfare|9,932|8,465
          Schools|9,932|8,465 ?
          Housing|0|0
          Health|0|0
        *Total|13,443|12,594
    """,
}
NOT_WRONG = {
    "details in an inner column": """
        In|April|April|Out|April|April
        *Liabilities||9712.34|Liabilities||26350.00
        Duties|1712.34||Creditors|26350.00
        Creditors|8000.00||Expenses||0.34
        Assets||4550.00|Round off|0.34
        Debtors|4550.00
        *Sales||19803.00
        Home|2290.00
        Abroad|9513.00
        Exempt|8000.00
        *Total||34065.34|Total||26350.34
        *Net inflow|7715.00
    """,
    "selected results": """
        |2026|2025
        Sales|19,996|19,939
        Costs|14,824|16,099
        *Earnings before taxes|5,172|3,840
        Taxes|862|613
        *Net earnings|4,310|3,227
        #Adjusted
        Earnings before taxes|7,060|6,482
        *Net earnings|5,938|5,432
    """,
    "a result without its sales": """
        |Reported|Amortization|Litigation|Plants|Devices|Vaccine|Adjusted
        Cost of products|6,172|(958)||(9)|(29)|(102)|5,074
        Marketing|4,975||||(7)||4,968
        Research|3,485||||(42)|(80)|3,363
        Other expense|226||(219)|(18)||(195)|(206)
        Taxes|862|146|(7)|19|15|96|1,131
        Net earnings|4,310|812|226|8|63|281|5,700
    """,
    "points between percentages": """
        |Reported|Hedges|Currency|Adjusted
        North|5%|1|2|8%
        South|11%|3|(17)|(3)%
        Head office|(23)%|46|4|27%
        *Total|20%|(8)|2|14%
    """,
    "the growth of an outflow": """
        |2026|2025|Change
        Interest|26,961|220,226|(193,265)
        Tax|191,722|182,103|9,619
        Operations|1,440,232|102,750|1,337,482
        Investing|97,737|(158,894)|256,631
        Financing|(649,349)|11,250|(660,599)
        Equipment|(100,972)|(90,018)|10,954
    """,
    "a total that takes one line of a subtotal": """
        |2026|2025
        #Listed
        Net loss|471|2,549
        Less: gain on sales|(113)|(167)
        *Unrealized loss|584|2,716
        #Unlisted
        Impairments|26|32
        Affiliates|119|541
        *Total|616|3,122
    """,
    "a balance below a total of other columns": """
        |2026|2026|2025|2025
        #Shares
        Opening balance|2,519||2,512
        Issued|115||7
        *Closing balance|2,634||2,519
        #Deficit
        Opening balance|(91,250)||(87,849)
        Net income|4,073|4,073|(3,401)|(3,401)
        *Closing balance|(87,177)||(91,250)
        #Other reserves
        Opening balance|(4,839)||(489)
        Translation|4,658|4,658|(4,350)|(4,350)
        *Comprehensive income||8,731||(7,751)
        *Closing balance|(181)||(4,839)
        *Total equity|(84,724)||(93,570)
    """,
    "amounts that stand in the next column": """
        |2026|2025|Change|%
        Website|3,642|4,688|-1,046|-22%
        Travel|120|235|-115|-49%
        Fees|900|450|450|100%
        Prizes|10,000|0||10,000
        *Total|14,662|5,373|9,289|173%
    """,
    "money under the next heading": """
        Month|Shares|Price|Shares under plans|Value left
        April|38,121|$165.46|38,121|
        May|21,876|$174.91|21,876|
        June|42,676|$184.34|42,676|
        Total|102,673|||$94,569
    """,
    "charges beside a subtotal": """
        ||||
        Shipping $10.00|Tax|$0.78|Subtotal|$160.00
        Ground|||Total|$170.78
        |||Payments|$0.00
        *|||Balance Due|$170.78
    """,
    "the lower halves of fractions": """
        |Amount
        Indirect rate|870,038
        |639,050
        Fringe rate|352,000
        Other rate|12,000
        *|1,314,000
    """,
    "cents under whole amounts": """
        Fund|Amount
        Roads|578,542
        Parks|1,500
        Total|580,041.59
        #Other
        Halls|10.25
        Pools|12.50
        Paths|14.10
        Total|36.85
    """,
    "a line whose sign only one column shows": """
        |Amortization|Litigation|Plants|Devices|Vaccine
        Cost of products|(3,944)||(62)|(109)|(456)
        Research||||(159)|(304)
        Other expense||(866)|(35)||(714)
        Restructuring|||(275)||
        Taxes|590|(125)|66|56|360
        Net earnings|3,354|991|306|212|1,114
    """,
}


def status(text):
    return check(grid(text)).status


@pytest.mark.parametrize("name", LOSSES)
def test_a_lost_row_does_not_leave_a_tie(name):
    text = LOSSES[name]
    assert status(text.replace(" ?", "")) == "tied"
    assert status("\n".join(line for line in text.split("\n") if "?" not in line)) != "tied"


def test_a_lone_deduction_must_be_signed_as_the_others_are():
    text = """
        |2026
        Sales|70,310
        Cost of sales|{}
        *Gross profit|25,190
        Overhead|{}
        *Net profit|13,685
    """
    assert status(text.format("(45,120)", "(11,505)")) == "tied"
    assert status(text.format("45,120", "11,505")) == "tied"
    table = check(grid(text.format("45,120", "(11,505)")))
    assert table.status == "unchecked"
    assert '"Cost of sales" is taken away' in table.verdict


def test_a_share_with_its_sign_reversed_does_not_tie():
    text = "Loan|Amount|%\nHomes|6,120|61.2\nCars|2,750|{}\nOther|1,130|11.3\nTotal|10,000|100.0"
    assert status(text.format("27.5")) == "tied"
    assert status(text.format("-27.5")) != "tied"


def test_equal_instalments_are_not_totals_of_each_other():
    part = "*Part {}|65,067.13\nReceived|-\n#Accounts\nDue|-\n"
    table = check(grid("|Amount\n" + "".join(map(part.format, "ABC"))))
    assert {row.kind for row in table.rows} == {"data", "section"}


@pytest.mark.parametrize("name", NOT_WRONG)
def test_a_total_that_is_not_understood_does_not_differ(name):
    assert status(NOT_WRONG[name]) != "differs"


def test_a_parent_whose_last_rows_lost_their_indent_does_not_differ():
    text = """
        |In|Out
        *Taxes|3,511|4,129
          Land|1,204|1,822
          Trade|2,307|2,307
        *Deposits|9,932|8,465
          Wages|5,120|6,214
          Rents|3,301|2,251
        Bonds|1,511|
        *Fees|1,207|2,316
          Permits|1,100|2,105
          Fines|107|211
    """
    assert status(text) != "differs"
    assert status(text.replace("1,511", "1,711")) == "differs"


def test_a_heading_may_name_a_column_that_is_printed_elsewhere():
    rows = [f"State {n}|{n * 310 + 75}.50|{n * 200 + 50}.25|{n * 110 + 25}.25" for n in range(1, 9)]
    text = "\n".join(["State 1|Total 2 = {}|Loans 3|Bonds 4", *rows, "Last|407.50|300.25|100.25"])
    assert status(text.format("3 + 4")) == "differs"
    assert status(text.format("3 + 4 + 14")) == "unchecked"
