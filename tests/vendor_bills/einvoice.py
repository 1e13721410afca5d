"""The e-invoice that these tests use."""

from ...benchmarks.invoices.ubl import ubl

__all__ = ["ubl"]
