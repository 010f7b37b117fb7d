# Seconds of training, to try the commands. It reads a word at a time, and learns the letters and little more.
base: cpu
units: characters
window: 1
passes: 30
lexicon: 3
steps: 400
checkpoints: 1
average: 1
peak_rate: 0.01
beam: 2
opennmt:
  hidden_size: 96
  word_vec_size: 96
  share_decoder_embeddings: false
  param_init: 0.2
  dropout: 0
  decay_method: noam
  warmup_steps: 50
  batch_size: 384
