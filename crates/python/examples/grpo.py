"""Trains a model on generated puzzles with TRL: first on worked answers, then by GRPO.

    pip install trl
    python grpo.py                # a tiny new model, on a CPU, with nothing to download
    python grpo.py --model NAME   # a chat model from a hub or a folder

The puzzles have two small cards, so that the tiny model earns some reward.
"""

import argparse
import functools
import tempfile
from typing import Any

import transformers
from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

import make24
from make24.rewards import trl_reward


def tiny_model() -> tuple[Any, Any]:
    """An untrained model that reads and writes bytes, and its tokenizer."""
    tokenizer = transformers.ByT5Tokenizer(extra_ids=0)
    tokenizer.chat_template = (
        "{% for it in messages %}{{ it.content }}"
        "{{ eos_token if it.role == 'assistant' else '\n' }}{% endfor %}"
    )
    config = transformers.LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        bos_token_id=None,
        eos_token_id=tokenizer.eos_token_id,
        pad_token_id=tokenizer.pad_token_id,
    )
    return transformers.LlamaForCausalLM(config), tokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--sft-steps", type=int, default=150)
    parser.add_argument("--grpo-steps", type=int, default=4)
    args = parser.parse_args()

    transformers.set_seed(24)
    if args.model:
        model = transformers.AutoModelForCausalLM.from_pretrained(args.model)
        tokenizer = transformers.AutoTokenizer.from_pretrained(args.model)
    else:
        model, tokenizer = tiny_model()
    rows = make24.generate(
        48, size=2, values="1..6", targets="1..12", format="chat", prompt="{cards} -> {target}"
    )
    puzzles = Dataset.from_list(list(rows))

    with tempfile.TemporaryDirectory() as folder:
        common = {
            "output_dir": folder,
            "per_device_train_batch_size": 16,
            "bf16": False,
            "gradient_checkpointing": False,
            "report_to": "none",
            "save_strategy": "no",
        }
        rate = 2e-5 if args.model else 5e-3
        SFTTrainer(
            model,
            args=SFTConfig(max_steps=args.sft_steps, learning_rate=rate, **common),
            train_dataset=puzzles,
            processing_class=tokenizer,
        ).train()
        GRPOTrainer(
            model,
            # It reads the cards, the target and the rules from the columns of each row.
            reward_funcs=functools.partial(trl_reward, format_score=0.1, strict=True),
            args=GRPOConfig(
                max_steps=args.grpo_steps,
                learning_rate=rate / 50,
                num_generations=8,
                max_completion_length=64,
                logging_steps=1,
                **common,
            ),
            train_dataset=puzzles,
            processing_class=tokenizer,
        ).train()


if __name__ == "__main__":
    main()
