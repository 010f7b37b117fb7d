# The thesis's final model (section 5.5.8). It needs word vectors of size 500 from `corpus-forge embed`.
base: thesis-baseline
epochs: 48
checkpoints: 12
vectors: tuned
opennmt:
  encoder_type: brnn
  hidden_size: 500
  word_vec_size: 500
  global_attention: dot
  share_decoder_embeddings: true
