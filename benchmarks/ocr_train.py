"""Trains the second reader and writes its weights: `python -m benchmarks.ocr_train [STEPS]`. Needs PyTorch."""

import random
import sys
import time

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from benchmarks.ocr_lines import sample
from corpus_forge.ocr.network import ALPHABET, LAYERS, SCRIPTS, WEIGHTS

STEPS = 14_000
BATCH = 24


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        inputs = [1, *(layer.channels for layer in LAYERS)]
        self.layers = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(
                    given, layer.channels, layer.size, layer.stride, layer.padding, (1, layer.dilation), bias=False
                ),
                nn.BatchNorm2d(layer.channels),
                nn.ReLU(inplace=True),
            )
            for given, layer in zip(inputs, LAYERS, strict=False)
        )
        self.output = nn.Linear(inputs[-1], len(ALPHABET) + len(SCRIPTS))

    def forward(self, features):
        for layer in self.layers:
            found = layer(features)
            features = found + features if found.shape == features.shape else found
        return self.output(features[:, :, 0].transpose(1, 2))

    def save(self):
        """In the order and shape in which `read_frames` multiplies them."""
        arrays = []
        for convolution, norm, _ in self.eval().layers:
            fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
            arrays += [fused.weight.permute(2, 3, 1, 0).flatten(0, 2), fused.bias]
        arrays += [self.output.weight.T, self.output.bias]
        np.savez(WEIGHTS, *(array.detach().half().contiguous().numpy() for array in arrays))


def batch_loss(model):
    images, texts, scripts = zip(*(sample() for _ in range(BATCH)), strict=True)
    with torch.autocast("cpu", torch.bfloat16):
        scores = model(torch.from_numpy(np.stack(images))[:, None].contiguous(memory_format=torch.channels_last))
    scores, scripts = scores.float(), torch.tensor(scripts)
    frames = scores.shape[1]
    texts = [text for text, script in zip(texts, scripts, strict=True) if script == 0]
    letters = scores[scripts == 0, :, : len(ALPHABET)].log_softmax(2).transpose(0, 1)
    targets = torch.tensor([ALPHABET.index(letter) for text in texts for letter in text])
    lengths = [frames] * len(texts), [len(text) for text in texts]
    reading = functional.ctc_loss(letters, targets, *lengths, reduction="sum", zero_infinity=True) / len(targets)
    script = functional.cross_entropy(
        scores[:, :, len(ALPHABET) :].transpose(1, 2), scripts[:, None].expand(-1, frames)
    )
    return reading + 0.2 * script


def main(steps=STEPS):
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    model = Network().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, steps, pct_start=0.06, anneal_strategy="linear")
    losses = []
    for step in range(1, steps + 1):
        loss = batch_loss(model)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0 or step == steps:
            print(f"step {step}: loss {np.mean(losses[-500:]):.4f}, {time.process_time():.0f} s of CPU", flush=True)
            model.save()
            model.train()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
