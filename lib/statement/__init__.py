"""Reads a bank statement from the rows of a CSV file or a spreadsheet, as banks save them.

`table` finds the table under the title, and `headings` what each column holds. `cells` reads a column of dates or of
amounts, and `transactions` puts them together and gives each amount its sign. `repeats` tells which of them the books
already have. Where a file can be read in two ways, `StatementError` says why, and nothing is guessed.
"""
