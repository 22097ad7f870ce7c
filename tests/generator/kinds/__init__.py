"""Each kind of report is a function from an Issuer to a Report."""

from tests.generator.kinds import banking, bookkeeping, operations, statements

_IN_ANY_LANGUAGE = [
    banking.bank_statement,
    banking.loan_schedule,
    bookkeeping.account_ledger,
    bookkeeping.journal,
    bookkeeping.account_balances,
    bookkeeping.open_items,
    bookkeeping.tax_register,
    operations.sales_invoice,
    operations.stock_valuation,
    operations.price_list,
    operations.monthly_sales,
    statements.balance_sheet,
    statements.profit_and_loss,
    statements.budget_report,
]
IN_ENGLISH = [
    banking.broker_trades,
    banking.card_settlements,
    bookkeeping.fixed_assets,
    operations.payroll,
    operations.expense_claims,
    operations.remittance_advice,
    statements.cash_flow,
]
KINDS = {kind.__name__: kind for kind in _IN_ANY_LANGUAGE + IN_ENGLISH}
