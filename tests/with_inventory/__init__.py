"""Tests that need Inventory. `./dev test` gives them a database of their own."""
