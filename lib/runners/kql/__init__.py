"""Read-only KQL queries on Azure Data Explorer and Log Analytics.

`language` checks that a query only reads, `tables` parses a pasted schema, and `service` sends the query.
"""
