"""Supplier documents in, checked invoices out.

`bundle` opens one bill's files as documents. It unpacks zips and mails (`containers`), parses XML (`einvoice`), and
gets the words of PDFs and pictures from a child process (`extraction`, `worker`, `ocr`). `read` then makes one invoice
of them: `layout` reads the pages, helped by `learning`, `agreement` compares them with the XML, and `checks` does the
arithmetic. Where they are several invoices, `splitting` says which documents make each bill. `values` holds the types
that all of them share.
"""
