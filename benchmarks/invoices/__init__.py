"""Invoices with known answers, for benchmarks, tests and the demo.

To generate one, `content` draws a true invoice, `voice` its wording and `families` its layout, and `engines` print it.
`samples` puts these together, and `answers` judges a reading or writes the documents to a folder.

`labelled` loads such a folder, generated or real. `scoring` judges the reader on it, and `examples` turns it into what
the reader's weights are fitted to.
"""
