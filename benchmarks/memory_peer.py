"""mem0's hybrid search, run by benchmarks/memory.py in an environment of its own.

It reads the memories as one line of JSON, then answers each further line, a query, with its time and results.
"""

import json
import os
import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any

ONNX_MINILM = "Xenova/all-MiniLM-L6-v2"


def opened(folder: str, stop_words: list[str]) -> Any:
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=folder, HF_HUB_DISABLE_TELEMETRY="1")
    from fastembed import SparseTextEmbedding, TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType
    from mem0 import Memory

    TextEmbedding.add_custom_model(ONNX_MINILM, PoolingType.MEAN, True, ModelSource(hf=ONNX_MINILM), dim=384)
    store = {"path": f"{folder}/qdrant", "embedding_model_dims": 384}
    memory = Memory.from_config(
        {
            "embedder": {"provider": "fastembed", "config": {"model": ONNX_MINILM}},
            "vector_store": {"provider": "qdrant", "config": store},
            # mem0 wants one, and calls none when it is told not to infer.
            "llm": {"provider": "openai", "config": {"api_key": "unused", "openai_base_url": "http://127.0.0.1:9"}},
        }
    )
    # Its BM25 encoder would download nothing but a list of stop words, so it is given one.
    (Path(folder) / "english.txt").write_text("\n".join(stop_words))
    memory.vector_store._bm25_encoder = SparseTextEmbedding("Qdrant/bm25", specific_model_path=folder)
    return memory


def serve() -> None:
    # By its path, since importing the addon's package would need Odoo.
    stopwatch = runpy.run_path(str(Path(__file__).with_name("stopwatch.py")))["Stopwatch"]
    given = json.loads(input())
    with tempfile.TemporaryDirectory() as folder:
        memory = opened(folder, given["stop_words"])
        for content in given["memories"]:
            memory.add(content, user_id="owner", infer=False)
        if not memory.vector_store.keyword_search(given["memories"][0], filters={"user_id": "owner"}):
            raise RuntimeError("mem0's keyword search is off")
        print("{}", flush=True)
        for line in sys.stdin:
            with stopwatch() as watch:
                rows = memory.search(json.loads(line), top_k=10, filters={"user_id": "owner"})["results"]
            print(json.dumps([watch.seconds, [row["memory"] for row in rows]]), flush=True)


if __name__ == "__main__":
    serve()
