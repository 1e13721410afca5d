"""Talks to language models over HTTP, with no provider's SDK.

`client.Question` sends one `values.Request` and retries it. An adapter for each of the three wire protocols writes the
request and reads the streamed answer, and `dialects` covers the services that depart from Chat Completions.
`transport` does the HTTP, and `errors` turns a provider's complaint into a `ProviderError` that is safe to show.
"""
