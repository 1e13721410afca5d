"""The child process that does all PDFium, Pillow and OCR work, so that a crash or a hang costs one file.

`pool` starts the processes and hands them a `wire.Job` with a file. In the child, `serve` sets the limits on memory
and time, and passes each job to `pdf` or `picture`. OCR is one job a page, so that no job is long.
"""
