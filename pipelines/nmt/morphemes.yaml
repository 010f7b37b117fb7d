# The cpu preset on stems and suffixes, with the content-word and reversed-order copies of the train split.
base: cpu
morphemes: true
augment: [content-words, reversed]
passes: 6
