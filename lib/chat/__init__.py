"""The parts of a chat that need no database.

`intent` judges a message by its words, so that plain requests need no model. `transcript` turns stored entries into
messages that a provider accepts and that fit the model's context. `toolset` keeps a request short.
`live_text` streams an answer to the screen.
"""
