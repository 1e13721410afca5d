"""Why a model gave no answer, in words for a person."""

from odoo import api
from odoo.exceptions import UserError

from ....lib.llm.values import ContextOverflow, ProviderError


class ProviderFailure(UserError):
    def __init__(self, message: str, is_transient: bool = False) -> None:
        super().__init__(message)
        # The same request may well succeed later.
        self.is_transient = is_transient
        # The same, by the name in the manual.
        self.is_passing = is_transient


class PromptTooLong(ProviderFailure):
    """A shorter request may succeed."""


class LimitReached(ProviderFailure):
    """A limit on tokens or money forbids the call. It is transient if calls under way may yet leave room."""


def failure_from(env: api.Environment, provider: str, error: ProviderError) -> ProviderFailure:
    if isinstance(error, ContextOverflow):
        return PromptTooLong(env._("This is more text than the model at %s can take.", provider))
    sentence = {
        "unreachable": env._("%s can't be reached. Check its address and the network.", provider),
        "timeout": env._("%s took too long to answer.", provider),
        "key": env._("%s refused the API key. An AI Administrator can enter a new one.", provider),
        "redirect": env._("%s points to another address, which is not followed. Check its address.", provider),
        "busy": env._("%s is busy or out of order. Try again shortly.", provider),
        "credit": env._("The account at %s is out of credit, or has reached its spending limit.", provider),
        "workspace": env._("This key of %s needs a workspace. An AI Administrator can enter its ID.", provider),
        "truncated": env._(
            "%s read only a part of the prompt, so its answer was not used. Give the model a longer context on that "
            "server: in Ollama, with OLLAMA_CONTEXT_LENGTH.",
            provider,
        ),
        "refused": env._("%s refused the request.", provider),
        "missing": env._("%s does not know this model or address. An AI Administrator can check both.", provider),
        "declined": env._("%s declined to answer this. Try other words.", provider),
        "broken": env._("The answer from %s broke off.", provider),
        "protocol": env._("The answer from %s is not understood. Check its address and protocol.", provider),
    }[error.cause]
    return ProviderFailure(f"{sentence} ({error.message})" if error.message else sentence, error.is_transient)
