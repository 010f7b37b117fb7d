# A row for each pair of the parallel corpus. docs/validation.md lists the columns.
name: pairs
expectations:
  - id: complete
    description: No cell is missing.
    notes: Build again.
    type: expect_column_values_to_be_in_set
    kwargs: {column: incomplete, value_set: [false]}

  - id: no-empty-side
    description: Each side has a word.
    notes: Correct or reject the pair (`corpus-forge review`), or mend the source.
    type: expect_column_values_to_be_null
    kwargs: {column: empty_side}

  - id: ottoman-script
    description: The Ottoman side is in Arabic script alone.
    notes: Check that no columns are swapped. Correct or reject the pair (`corpus-forge review`), or mend the source.
    type: expect_column_values_to_be_null
    kwargs: {column: not_ottoman}

  - id: latin-script
    description: Latin text has no Arabic letters, and no look-alikes from other scripts.
    notes: Check that no columns are swapped. Correct or reject the pair (`corpus-forge review`), or mend the source.
    type: expect_column_values_to_be_null
    kwargs: {column: not_latin}

  - id: other-scripts
    description: Latin text quotes no Greek, Cyrillic or other script.
    notes: Correct or reject the pair (`corpus-forge review`), or mend the source.
    severity: warning
    type: expect_column_values_to_be_null
    kwargs: {column: other_script}

  - id: no-control-characters
    description: There are no control, direction or replacement characters.
    notes: Correct or reject the pair (`corpus-forge review`), or mend the source.
    type: expect_column_values_to_be_null
    kwargs: {column: not_text}

  - id: unicode-form
    description: Text is in Unicode form NFC, with no ligatures or presentation forms.
    notes: Normalise the text to NFC, and presentation forms to plain letters.
    type: expect_column_values_to_be_null
    kwargs: {column: not_composed}

  - id: decoding
    description: No text was read in the wrong encoding.
    notes: Save the source again as UTF-8, from a copy that is still sound.
    type: expect_column_values_to_be_null
    kwargs: {column: misdecoded}

  - id: no-lost-letters
    description: Few rows have a question mark inside a word, as a lossy encoding leaves.
    notes: Save the source again as UTF-8, from a copy that is still sound.
    type: expect_column_values_to_be_in_set
    kwargs: {column: lost_letters, value_set: [false], mostly: 0.98}
    meta: {forgive: 2}

  - id: ottoman-matches
    description: The Ottoman side has the consonants of the old side.
    notes: Check that no side is shifted, cut or swapped.
    type: expect_column_values_to_be_between
    kwargs: {column: ottoman_mismatch, max_value: 0.15}

  - id: ottoman-words
    description: The Ottoman side has a word for each word of the old side.
    notes: Build again.
    type: expect_column_values_to_be_between
    kwargs: {column: ottoman_words_lost, max_value: 0}

  - id: ottoman-numbers
    description: The Ottoman side has the numbers of the old side.
    notes: Correct or reject the pair (`corpus-forge review`), or mend the source.
    type: expect_column_values_to_be_null
    kwargs: {column: ottoman_numbers}

  - id: guessed-range
    description: The share of guessed words is from 0 to 1.
    notes: Build again.
    type: expect_column_values_to_be_between
    kwargs: {column: guessed, min_value: 0, max_value: 1}

  - id: max-guessed
    description: No pair has more guessed words than the recipe allows.
    notes: Build again.
    type: expect_column_values_to_be_in_set
    kwargs: {column: over_max_guessed, value_set: [false]}

  - id: known-split
    description: Each pair is in train, valid or test.
    notes: Build again.
    type: expect_column_values_to_be_in_set
    kwargs: {column: split, value_set: [train, valid, test]}

  - id: unique-ids
    description: Each pair has an id of its own.
    notes: Build again.
    type: expect_column_values_to_be_unique
    kwargs: {column: id}

  - id: score-range
    description: Alignment scores are from 0 to 1.
    notes: Build again.
    type: expect_column_values_to_be_between
    kwargs: {column: score, min_value: 0, max_value: 1}

  - id: score-threshold
    description: No pair is under the recipe's min_score, unless it was reviewed.
    notes: Build again.
    type: expect_column_values_to_be_in_set
    kwargs: {column: under_threshold, value_set: [false]}

  - id: confident-scores
    description: Nine pairs in ten have an alignment score of 0.8 or more.
    notes: Raise align.min_score in the recipe, or use `corpus-forge review`.
    severity: warning
    type: expect_column_values_to_be_between
    kwargs: {column: score, min_value: 0.8, mostly: 0.9}
    meta: {forgive: 2}

  - id: no-shift
    description: No run of four lines fits the modern lines before or after it better than its own.
    notes: Find the line that one side lost or gained, at or just before the first example.
    type: expect_column_values_to_be_between
    kwargs: {column: shifted, max_value: 0.1}

  - id: sides-related
    description: Each run of twenty lines is more like its own modern lines than chance would have it.
    notes: Find the line that one side lost or gained, at or just before the first example.
    type: expect_column_values_to_be_between
    kwargs: {column: relatedness, min_value: 0.03}

  - id: in-place
    description: No line fits a neighbour's modern line far better than its own.
    notes: Correct or reject the pair (`corpus-forge review`), or mend the source.
    severity: warning
    type: expect_column_values_to_be_between
    kwargs: {column: misplaced, max_value: 0.25}

  - id: two-wordings
    description: In one pair of five at least, the modern wording differs from the old.
    notes: Check that one edition was not given twice.
    type: expect_column_values_to_be_in_set
    kwargs: {column: same_wording, value_set: [false], mostly: 0.2}
    meta: {forgive: 10}

  - id: length-ratio
    description: In 19 pairs of 20, one side has at most twice the characters of the other.
    notes: Check that no side is cut or shifted.
    type: expect_column_values_to_be_between
    kwargs: {column: length_ratio, min_value: 0.5, max_value: 2, mostly: 0.95}
    meta: {forgive: 2}

  - id: word-ratio
    description: In 19 pairs of 20, one side has at most twice the words of the other.
    notes: Check that no side has lost its spaces, or has spaces between its letters.
    type: expect_column_values_to_be_between
    kwargs: {column: word_ratio, min_value: 0.5, max_value: 2, mostly: 0.95}
    meta: {forgive: 2}

  - id: length-outliers
    description: No side has three times the characters of the other.
    notes: Correct or reject the pair (`corpus-forge review`), or mend the source.
    severity: warning
    type: expect_column_values_to_be_between
    kwargs: {column: length_ratio, min_value: 0.33, max_value: 3}

  - id: numbers-mostly-agree
    description: Of the pairs with numbers on both sides, four in five agree. Rumi 1336 or 336 is 1920.
    notes: Check that no side is shifted, and that digits were read well.
    type: expect_column_values_to_be_in_set
    kwargs: {column: numbers, value_set: [agree], mostly: 0.8}
    meta: {forgive: 3}

  - id: numbers-agree
    description: The two editions have the same numbers. Rumi 1336 or 336 is 1920.
    notes: One edition may have a misprint. Correct or reject the pair (`corpus-forge review`), or mend the source.
    severity: warning
    type: expect_column_values_to_be_in_set
    kwargs: {column: numbers, value_set: [agree]}

  - id: mostly-distinct
    description: Fewer than a third of the pairs repeat an earlier one.
    notes: Check that no file was given twice.
    type: expect_column_values_to_be_in_set
    kwargs: {column: repeat, value_set: [false], mostly: 0.67}
    meta: {forgive: 10}

  - id: few-repeats
    description: At most a tenth of the pairs repeat an earlier one.
    notes: Check that no chapter stands twice in the sources.
    severity: warning
    type: expect_column_values_to_be_in_set
    kwargs: {column: repeat, value_set: [false], mostly: 0.9}
    meta: {forgive: 2}

  - id: no-repeats-held-out
    description: No pair of valid or test is a repeat.
    notes: Move repeated pairs to train.
    type: expect_column_values_to_be_in_set
    kwargs: {column: repeat_held_out, value_set: [false]}

  - id: no-leakage
    description: No sentence of valid or test, nor a near copy, stands in another split.
    notes: Move the pair to train; `corpus-forge build` does so by itself.
    type: expect_column_values_to_be_null
    kwargs: {column: leak}

  - id: clauses-stay-together
    description: The clauses of one pair are in one split.
    notes: Build again.
    type: expect_column_values_to_be_between
    kwargs: {column: splits_of_whole, max_value: 1}
