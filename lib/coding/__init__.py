"""Turns an invoice's lines into a bill's lines: each one's account, taxes and price.

`match` follows the vendor's earlier lines, `splits` repeats how they were divided, and `peers` follows other vendors'
lines for something new. `zero_rate` finds the tax for a printed reason for 0%. Where none of these settles a line,
`suggestions` offers a person an account, using the everyday words in `topics`, and `model_choice` asks a model for one.
`amounts` then finds prices that add up to exactly what the invoice states. Accounts and taxes are plain ids here.
"""
