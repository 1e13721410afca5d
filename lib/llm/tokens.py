"""A cheap estimate of tokens, which errs on the high side."""

import json
import math
import re

from .values import PDF_TYPE, File, Message, Request

# English prose has about four bytes a token. JSON, numbers and other languages have fewer.
BYTES_PER_TOKEN = 3
MESSAGE_TOKENS = 8
IMAGE_TOKENS = 1_600
# No server cuts a prompt shorter than this.
MIN_CONTEXT = 1_024
# A PDF is read as text and as a picture of each page, and its size is the only cheap hint at their number.
PDF_PAGE_TOKENS = 2_500
PDF_PAGE_CHARACTERS = 100_000


def text_tokens(text: str) -> int:
    return -(-len(text.encode(errors="replace")) // BYTES_PER_TOKEN)


def message_tokens(message: Message) -> int:
    calls = (call.name + json.dumps(call.arguments, ensure_ascii=False) for call in message.tool_calls)
    texts = [message.text, *calls, *(result.content for result in message.results)]
    return sum(text_tokens(text) + MESSAGE_TOKENS for text in texts) + sum(map(_file_tokens, message.files))


def request_tokens(request: Request) -> int:
    """The tokens of the prompt, without those of the answer."""
    return text_tokens(_fixed_text(request)) + sum(map(message_tokens, request.messages))


def was_truncated(request: Request, reported: int) -> bool:
    """Whether a server that reports this many tokens of the prompt has dropped a part of it.

    It has if it reports fewer tokens than the prompt has words. Ollama also leaves a mark: it cuts a prompt to exactly
    its context, a power of two, or in later versions to half of that and two or three tokens.
    """
    if reported < MIN_CONTEXT - 1:
        return False
    results = (result.content for message in request.messages for result in message.results)
    text = " ".join([_fixed_text(request), *(message.text for message in request.messages), *results])
    power = 2 ** round(math.log2(reported))
    context = {0: power, -1: power, 2: 2 * power, 3: 2 * power}.get(reported - power, math.inf)
    return reported < len(re.findall(r"[^\W_]+", text)) or context < request_tokens(request)


def _fixed_text(request: Request) -> str:
    shapes = [[tool.name, tool.description, tool.schema] for tool in request.tools]
    return request.system + json.dumps([shapes, request.output_schema], ensure_ascii=False)


def _file_tokens(file: File) -> int:
    if file.mimetype == PDF_TYPE:
        return PDF_PAGE_TOKENS * (1 + len(file.base64) // PDF_PAGE_CHARACTERS)
    return IMAGE_TOKENS
