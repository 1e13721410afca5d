"""What tests and benchmarks have in place of NAV: a server on loopback, and its invoices."""
