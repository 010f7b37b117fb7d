# A useful model in minutes on one core: a small LSTM over subwords, on windows of a few words.
units: subwords
vocabulary: 2000
window: 10
passes: 12
respaced: 0.15
lexicon: 0.5
synthetic: 0.1
epochs: 100
steps: 4000
peak_rate: 0.005
checkpoints: 5
average: 2
opennmt:
  encoder_type: brnn
  layers: 1
  hidden_size: 256
  word_vec_size: 256
  global_attention: general
  input_feed: 0  # The decoder then runs as one fused call, twice as fast.
  share_embeddings: true
  share_decoder_embeddings: true
  dropout: 0.1
  label_smoothing: 0.1
  optim: adam
  adam_beta2: 0.98
  max_grad_norm: 1
  decay_method: noamwd
  warmup_steps: 300
  start_decay_steps: 2800
  decay_steps: 300
  learning_rate_decay: 0.6
  normalization: tokens
  batch_type: tokens
  batch_size: 1024
