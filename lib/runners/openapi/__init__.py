"""Calls one operation of an OpenAPI specification.

`document` reads the specification, and `swagger` converts version 2. `operations` picks the operation, `inputs` and
`schemas` turn its parameters and body into a skill's inputs, and `request` turns their values into an HTTP request.
"""
