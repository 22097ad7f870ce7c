"""Tables that tie, one for each way in which reports print their totals and balances."""

TOTALS = {
    "lines numbered as an outline, the total too": """
        |Item|2026
        11.1|Salaries|1,217
        11.3|Overtime|314
        11.5|Bonuses|295
        11.9|Total|1,826 <total
    """,
    "a listing with its totals in a column of their own": """
        Date|Details|Amount|Total
        03/03/2026|Grocer|52.17|
        05/03/2026|Fuel|31.40|
        09/03/2026|Books|12.95|
        |Total purchases||96.52 <total
    """,
    "hours that add up beside the total": """
        Date|Duration|Cost
        03/03/2026|00:02:10|12.17
        05/03/2026|00:12:01|31.40
        09/03/2026|00:00:45|2.95
        Total|00:14:56|46.52 <total
    """,
    "nested subtotals": """
        Account|Amount
        #Assets
        #Cash
        Till|120.50
        Bank|4,310.25
        Total Cash|4,430.75 <subtotal
        #Stock
        Parts|918.11
        Total Stock|918.11 <subtotal
        Land|70,000.00
        Total Assets|75,348.86 <total
    """,
    "unlabelled totals": """
        Account|Debit|Credit
        #Entry 1
        Rent|900.00|
        Bank||900.00
        |900.00|900.00 <subtotal
        #Entry 2
        Bank|250.00|
        Sales||250.00
        |250.00|250.00 <subtotal
    """,
    "payees named like totals": """
        Date|Payee|Amount
        02/03/2026|Alder Ltd|120.10
        03/03/2026|Birch Ltd|310.25
        14/03/2026|Total Energy Ltd|430.35
        15/03/2026|Balance Dental|55.00
        16/03/2026|New Balance Store|89.95
        |Total|1,005.65 <total
    """,
    "a record named like a total, without a key": """
        Supplier|Amount
        Alder Ltd|120.10
        Total Energy Ltd|431.35
        Birch Ltd|310.25
        Total|861.70 <total
    """,
    "a holding named TOTAL": """
        Valeur|Devise|Quantité|Valeur actuelle
        #FRANCE
        SEB|EUR|5 500|819 500,00
        TOTAL|EUR|1 200|42 360,50
        IPSOS|EUR|56 200|1 551 120,00
        TOTAL FRANCE|||2 412 980,50 <total
    """,
    "differences": """
        |2026|2025
        Revenue|12,354|13,388
        Cost of sales|6,965|7,417
        Gross profit|5,389|5,971 <subtotal
        Marketing|1,122|1,114
        Overhead|2,883|3,032
        Total expenses|4,005|4,146 <subtotal
        Interest expense (income)|(124)|(222)
        Income before taxes|1,508|2,047 <subtotal
        Income tax|253|344
        Net income|1,255|1,703 <total
    """,
    "one line less many": """
        |Amount
        Fees|90,412.10
        Rent|1,200.50
        Power|310.20
        Water|88.15
        Wages|41,377.00
        Travel|912.33
        Post|77.70
        Phones|640.25
        Repairs|1,919.19
        Insurance|2,005.60
        Net profit|41,881.18 <total
    """,
    "totals above their rows": """
        |2026|2025
        *Income|9,150.50|8,020.20 <subtotal
          Sales|8,000.25|7,000.10
          Other|1,150.25|1,020.10 <subtotal
            Rent|1,000.00|900.00
            Fees|150.25|120.10
        *Costs|4,400.40|3,300.30 <subtotal
          Wages|4,000.10|3,000.10
          Power|400.30|300.20
        *Surplus|4,750.10|4,719.90 <total
    """,
    "the total comes first": """
        Region|Sales
        Total|1,861.70 <total
        North|120.10
        South|431.35
        East|1,310.25
    """,
    "a total that opens the next page": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|120.10
        14/03/2026|Birch Ltd|310.25
        ---
        |Total|430.35 <total
    """,
    "a total of only the last rows": """
        Account|Amount
        Bank|5,640.12
        Input tax A|450.10
        Input tax B|457.15
        Total input tax|907.25 <subtotal
        Till|231.07
        Total|6,778.44 <total
    """,
    "of which": """
        |Amount
        Receivables|1,557.50
        of which related parties|389.30 <memo
        Stock|1,074.05
        #of which:
          Parts|74.05 <memo
          Goods|600.00 <memo
        Cash|332.20
        Total|2,963.75 <total
    """,
    "a total with a breakdown under it": """
        |2026|2025
        Taxes|1,354.00|958.71
        Duties|724.70|354.12
        Total receipts|2,078.70|1,312.83 <total
          On budget|2,000.00|1,300.00 <memo
          Off budget|78.70|12.83 <memo
    """,
    "rates and averages in the total row": """
        Security|Coupon|Term|Par|Share
        Note A|3.40|120|6,452.00|12.9%
        Note B|4.45|360|18,385.00|36.9%
        Note C|4.60|90|25,000.00|50.2%
        Total|4.39|190|49,837.00|100.0% <total
        Average|4.15|190|16,612.33| <total
    """,
    "page totals": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|120.10
        14/03/2026|Birch Ltd|310.25
        |Page total|430.35 <dropped
        ---
        15/03/2026|Cedar Ltd|77.07
        16/03/2026|Damson Ltd|15.50
        |Page total|92.57 <subtotal
        |Grand total|522.92 <total
    """,
    "page totals called subtotals": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|120.10
        14/03/2026|Birch Ltd|310.25
        |Subtotal|430.35 <dropped
        ---
        15/03/2026|Cedar Ltd|77.07
        16/03/2026|Damson Ltd|15.50
        |Subtotal|92.57 <subtotal
        |Total|522.92 <total
    """,
    "sums carried forward": """
        Datum|Text|Soll|Haben
        13.03.2026|Miete|1.200,10|
        14.03.2026|Erlös||310,25
        |Zwischensumme|1.200,10|310,25 <dropped
        ---
        |Übertrag|1.200,10|310,25 <dropped
        15.03.2026|Porto|7,07|
        16.03.2026|Erlös||15,50
        |Summe|1.207,17|325,75 <total
    """,
    "sums carried in an unknown language": """
        Päivä|Saaja|Määrä
        13.03.2026|Vuokra|1 200,10
        13.03.2026|Posti|310,25
        |Siirto|1 510,35 <dropped
        ---
        |Siirto|1 510,35 <dropped
        15.03.2026|Sähkö|7,07
        |Yhteensä|1 517,42 <total
    """,
    "numbered page totals": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|120.10
        14/03/2026|Birch Ltd|310.25
        |Page 1 total|430.35 <dropped
        ---
        15/03/2026|Cedar Ltd|77.07
        |Page 2 total|77.07 <subtotal
    """,
    "a total that disregards a column of marks": """
        Date|Payee|Amount|Type
        13/03/2026|Alder Ltd|120.10|Debit
        14/03/2026|Birch Ltd|310.25|Credit
        15/03/2026|Cedar Ltd|77.07|Debit
        |Total|507.42| <total
    """,
    "the same total at the foot of each page": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|120.10
        14/03/2026|Birch Ltd|310.25
        |Total|522.92 <dropped
        ---
        15/03/2026|Cedar Ltd|77.07
        16/03/2026|Damson Ltd|15.50
        |Total|522.92 <total
    """,
    "an invoice's closing block": """
        Item|Qty|Price|Amount
        Bolts|12|11.57|138.84
        Delivery van hire|2|94.82|189.64
        ||Subtotal|328.48 <total
        ||Discount|16.42 <total
        ||VAT 20%|62.41 <total
        ||Total|374.47 <total
        ||Paid|100.00 <total
        ||Amount due|274.47 <total
    """,
    "tax with no subtotal": """
        Item|Qty|Price|Amount
        Bolts|12|11.57|138.84
        Nuts|2|94.82|189.64
        Sales tax|||26.28 <total
        Total|||354.76 <total
    """,
    "tax that is included": """
        Artikel|Menge|Preis|Betrag
        Schrauben|12|11,57|138,84
        Muttern|2|94,82|189,64
        Gesamtbetrag|||328,48 <total
        MwSt. 19 %|||52,45 <total
    """,
    "details in one column and totals in the next": """
        |£|£
        Sales||90,412.10
        #Expenses
        Rent|1,200.50|
        Wages|41,377.00|
        ||42,577.50 <subtotal
        Net profit||47,834.60 <total
    """,
    "totals of each side": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|-120.10
        14/03/2026|Birch Ltd|310.25
        15/03/2026|Cedar Ltd|-77.07
        16/03/2026|Damson Ltd|15.50
        |Total debits|197.17 <total
        |Total credits|325.75 <total
    """,
    "a total with the other sign": """
        Date|Payee|Amount
        #Withdrawals
        13/03/2026|Alder Ltd|120.10
        14/03/2026|Birch Ltd|310.25
        |Total withdrawals|-430.35 <subtotal
        #Deposits
        15/03/2026|Cedar Ltd|77.07
        16/03/2026|Damson Ltd|15.50
        |Total deposits|92.57 <subtotal
    """,
    "totals by status": """
        Check|Status|Amount
        00101|Cleared|120.10
        00102|Open|310.25
        00103|Cleared|77.07
        00104|Open|15.50
        |Total|522.92 <total
        |Total cleared|197.17 <total
        |Total open|325.75 <total
    """,
    "a net movement under the sides": """
        Date|Text|Debit|Credit
        13/03/2026|Rent|1,200.10|
        14/03/2026|Refund||310.25
        15/03/2026|Post|7.07|
        |Total|1,207.17|310.25 <total
        |Net movement|896.92| <total
    """,
    "totals that repeat their key": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|120.10
        13/03/2026|Birch Ltd|310.25
        13/03/2026|Daily total|430.35 <subtotal
        14/03/2026|Cedar Ltd|77.07
        14/03/2026|Daily total|77.07 <subtotal
    """,
    "net and tax totals under the gross column": """
        Item|Qty|Net|Tax|Gross
        Bolts|12|138.84|27.77|166.61
        Nuts|2|189.64|37.93|227.57
        Nails|1|10.00|2.00|12.00
        Pins|4|20.50|4.10|24.60
        Tacks|9|31.00|6.20|37.20
        |||Subtotal|389.98 <total
        |||VAT|78.00 <total
        |||Total|467.98 <total
    """,
    "accounts with sub-accounts": """
        |Total
        #Income
          Design|2,250.10
          Landscaping|0.00
            Plants|1,477.50
          Total Landscaping|1,477.50 <subtotal
        Total Income|3,727.60 <subtotal
        GROSS PROFIT|3,727.60 <subtotal
        Gross margin|100.0% <memo
        #Other Expenses
          Miscellaneous|916.07
        Total Other Expenses|916.07 <subtotal
        NET OTHER INCOME|-916.07 <subtotal
        NET INCOME|2,811.53 <total
    """,
    "subtotals that only count their rows": """
        Date|Payee|Amount
        #Alder Ltd
        13/03/2026|Bolts|120.10
        14/03/2026|Nuts|310.25
        |2 invoices|430.35 <subtotal
        #Birch Ltd
        14/03/2026|Hire|77.07
        |1 invoice|77.07 <subtotal
    """,
    "changes in equity": """
        |Capital|Reserves
        Balance at 1 January 2025|1,000.00|6,776.40 <balance
        Profit for the year||2,751.30
        Revaluation||332.40
        Balance at 31 December 2025|1,000.00|9,860.10 <balance
        Shares issued|250.50|100.00
        Profit for the year||1,443.25
        Balance at 31 December 2026|1,250.50|11,403.35 <balance
        Balance at 1 July 2026|1,000.00|10,000.10 <balance
        Shares issued|250.50|1,403.25
        Balance at 31 December 2026|1,250.50|11,403.35 <balance
    """,
    "a long sum less its last line": """
        |2026|2025
        North|1,371|1,526
        South|831|927
        East|375|514
        West|460|521
        Brands|(1,133)|(1,168)
        Shoes|153|115
        Corporate|(565)|(535)
        Interest expense|224|122
        Total income before tax|1,268|1,778 <total
    """,
    "a payslip": """
        |Amount
        #Earnings
        Salary|3,200.00
        Overtime|214.55
        Gross pay|3,414.55 <subtotal
        #Deductions
        Tax|512.18
        Pension|170.73
        Total deductions|682.91 <subtotal
        Net pay|2,731.64 <total
    """,
    "a roll-forward": """
        |2026|2025
        Opening balance|9,860.10|7,441.20 <balance
        Additions|1,443.25|2,751.30
        Disposals|(3,070.40)|(332.40)
        Closing balance|8,232.95|9,860.10 <balance
    """,
}

BALANCES = {
    "a running balance": """
        Date|Details|Paid out|Paid in|Balance
        |Opening balance|||100.00 <balance
        13/03/2026|Alder Ltd|120.10||20.10 OD
        14/03/2026|Birch Ltd||310.25|290.15
        |Balance carried forward|||290.15 <dropped
        ---
        |Balance brought forward|||290.15 <dropped
        |NEW BALANCE HAULAGE|7.07||283.08
        15/03/2026|Cedar Ltd|70.00||213.08
        |Closing balance|||213.08 <balance
    """,
    "a balance once a day": """
        Date|Details|Paid out|Paid in|Balance
        12/03/2026|BALANCE BROUGHT FORWARD|||1,000.00 <balance
        13/03/2026|Alder Ltd|120.10||
        |Total Dental|45.45||
        |Balance Logistics||310.25|1,144.70
        15/03/2026|Cedar Ltd|70.07||
        |Damson Ltd|7.00||
        |Total Motors|10.00||1,057.63
        15/03/2026|BALANCE CARRIED FORWARD|||1,057.63 <balance
    """,
    "a previous balance on every page": """
        Fecha|Concepto|Importe|Saldo
        |Saldo anterior||1.000,00 <balance
        13/03/2026|Alquiler|-120,10|879,90
        14/03/2026|Venta|310,25|1.190,15
        ---
        |Saldo anterior||1.190,15 <dropped
        15/03/2026|Correos|-77,07|1.113,08
        |Saldo final||1.113,08 <balance
    """,
    "newest first": """
        Date|Details|Amount|Balance
        |Closing balance||1,113.08 <balance
        15/03/2026|Cedar Ltd|-77.07|1,113.08
        14/03/2026|Birch Ltd|310.25|1,190.15
        13/03/2026|Alder Ltd|-120.10|879.90
        |Opening balance||1,000.00 <balance
    """,
    "balances among the amounts": """
        Datum|Text|Betrag
        |Kontostand am 12.03.2026|1.000,00 H <balance
        13.03.2026|Miete|1.200,10 S
        14.03.2026|Erlös|31,25 H
        |Kontostand am 14.03.2026|168,85 S <balance
    """,
    "balances among the debits and credits": """
        Date|Libellé|Débit|Crédit
        |Solde au 12/03/2026||1 000,00 <balance
        13/03/2026|Loyer|1 200,10|
        14/03/2026|Virement||31,25
        15/03/2026|Frais|4,40|
        |Total des opérations|1 204,50|31,25 <total
        |Solde au 15/03/2026|173,25| <balance
    """,
    "marks in a column of their own": """
        Date|Narration|Amount|Dr/Cr|Balance
        |Opening balance|||1,000.00 <balance
        13/03/2026|Alder Ltd|120.10|DR|879.90
        14/03/2026|Birch Ltd|310.25|CR|1,190.15
        15/03/2026|Cedar Ltd|77.07|DR|1,113.08
        |Closing balance|||1,113.08 <balance
    """,
    "sides in words": """
        Datum|Omschrijving|Af Bij|Bedrag
        |Beginsaldo||1.000,00 <balance
        13-03-2026|Huur|Af|120,10
        14-03-2026|Verkoop|Bij|310,25
        15-03-2026|Porto|Af|77,07
        |Eindsaldo||1.113,08 <balance
    """,
    "a balance on a row of its own each day": """
        Data|Histórico|Valor
        12/03/2026|Saldo anterior|1.000,00 <balance
        13/03/2026|Aluguel|-120,10
        13/03/2026|Venda|310,25
        13/03/2026|Saldo do dia|1.190,15 <balance
        14/03/2026|Tarifa|-7,07
        14/03/2026|Saldo do dia|1.183,08 <balance
    """,
    "accounts that run different ways": """
        Date|Memo|Debit|Credit|Balance
        #Bank
        |Beginning balance|||500.00 <balance
        13/03/2026|Sale|120.10||620.10
        14/03/2026|Rent||310.25|309.85
        15/03/2026|Sale|9.15||319.00
        |Total Bank|129.25|310.25|319.00 <subtotal
        #Payables
        |Beginning balance|||80.00 <balance
        13/03/2026|Bill||44.44|124.44
        16/03/2026|Payment|12.12||112.32
        |Total Payables|12.12|44.44|112.32 <subtotal
    """,
    "a ledger ruled off": """
        Date|Details|Debit|Credit
        01/03/2026|Balance b/d|500.00| <balance
        13/03/2026|Sales|120.10|
        14/03/2026|Rent||310.25
        31/03/2026|Balance c/d||309.85 <balance
        |Total|620.10|620.10 <total
    """,
    "a closing row with the sums of both sides": """
        Date|Details|Debit|Credit|Balance
        |Opening balance|||1,000.00 <balance
        13/03/2026|Alder Ltd|120.10||879.90
        14/03/2026|Birch Ltd||310.25|1,190.15
        15/03/2026|Cedar Ltd|77.07||1,113.08
        |Closing balance|197.17|310.25|1,113.08 <balance
    """,
    "a card's total that takes in last month": """
        Date|Details|Amount
        |Previous balance|412.16 <balance
        13/03/2026|Payment|(400.00)
        14/03/2026|Cafe|4.20
        15/03/2026|Books|38.15
        |Total|54.51 <total
    """,
}
