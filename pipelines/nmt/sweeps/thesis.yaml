# The seven searches of the thesis's section 5.5. Each changes one setting of the baseline.
task: ottoman-modern
preset: thesis-baseline
fixed: {epochs: 48}
searches:
  - vary: epochs
    values: [170]
    fixed: {checkpoints: 85}
  - vary: word_vec_size
    values: [100, 200, 300, 400, 500, 600, 700, 800, 900, 1000, 1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900, 2000]
  - vary: hidden_size
    values: [100, 200, 300, 400, 500, 600, 700, 800, 900, 1000]
  - vary: global_attention
    values: [dot, general, mlp]
  - vary: encoder_type
    values: [rnn, brnn]
  - vary: share_decoder_embeddings
    values: [false, true]
    fixed: {hidden_size: 500}  # Tied embeddings must be as wide as the cells.
  - vary: vectors
    values: [none, frozen, tuned]
