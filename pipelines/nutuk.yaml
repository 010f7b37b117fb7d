# The default recipe: two editions of a book, given with --old and --modern. Every value here is the default.
# A recipe of your own needs only the keys that differ; docs/build.md lists them all.
split:
  by: sentence
  valid: 0.031  # About 300 pairs of Nutuk, once near copies have gone to train.
  test: 0.031
pairs:
  cut: true
  max_guessed: 1.0
ottoman:
  unknown: guess
  plain_kaf: false
