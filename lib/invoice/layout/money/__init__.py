"""An invoice's amounts: the choice of its totals, currency and sign, and then its tax groups and lines.

`money.read_amounts` is the way in. It scores the candidates of `proof`, those of `currencies` and those of `sign`.
`items` then finds the table column that adds up to the chosen totals, and `lines` gives each line its tax rate.
"""
