"""Where the well-known providers answer. Models and prices change too often to be listed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    name: str
    protocol: str
    base_url: str
    # With the others it depends on the model, so they start without.
    accepts_images: bool = False
    accepts_pdfs: bool = False
    context_tokens: int = 128_000
    max_output_tokens: int = 8_192
    skips_thinking: bool = False


# Each Azure customer has an address of their own.
PLACEHOLDER = "YOUR-RESOURCE"

PRESETS = {
    "openai": Preset("OpenAI", "openai_responses", "https://api.openai.com/v1", True, True),
    "anthropic": Preset("Anthropic", "anthropic", "https://api.anthropic.com/v1", True, True),
    "azure": Preset(
        "Azure OpenAI",
        "openai_responses",
        f"https://{PLACEHOLDER}.openai.azure.com/openai/v1",
        True,
        True,
    ),
    "gemini": Preset("Google Gemini", "openai_chat", "https://generativelanguage.googleapis.com/v1beta/openai", True),
    "mistral": Preset("Mistral", "openai_chat", "https://api.mistral.ai/v1"),
    "openrouter": Preset("OpenRouter", "openai_chat", "https://openrouter.ai/api/v1"),
    # Ollama lets a model think unless told otherwise, which would use up so short an answer.
    "ollama": Preset(
        "Ollama",
        "openai_chat",
        "http://localhost:11434/v1",
        context_tokens=16_384,
        max_output_tokens=2_048,
        skips_thinking=True,
    ),
}
