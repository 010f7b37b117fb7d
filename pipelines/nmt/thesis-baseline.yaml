# The thesis's starting point (section 5.5). What it does not state is OpenNMT's default.
units: words
epochs: 40
peak_rate: 0.001  # The rate at the top of the Noam schedule.
opennmt:
  encoder_type: rnn
  decoder_type: rnn
  rnn_type: LSTM
  layers: 2
  hidden_size: 250
  word_vec_size: 500
  global_attention: general
  share_decoder_embeddings: false
  param_init: 0.1
  optim: adam
  decay_method: noam
  warmup_steps: 4000
  dropout: 0.65
  batch_size: 32
