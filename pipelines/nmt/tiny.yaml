# Half a minute of training, to try the commands. It learns the letters and little more.
base: cpu
units: characters
window: 2
passes: 10
lexicon: 10
steps: 300
checkpoints: 2
average: 1
peak_rate: 0.015
beam: 2
opennmt:
  hidden_size: 64
  word_vec_size: 64
  dropout: 0
  decay_method: noam
  warmup_steps: 50
  batch_size: 512
